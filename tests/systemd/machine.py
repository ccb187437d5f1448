"""Debian with real systemd as PID 1, in systemd-nspawn, on a network of its own."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

BASE_PACKAGES = "systemd-sysv,libpam-systemd,dbus,udev,sudo,ca-certificates"
# What apt and pip need to reach their servers the way that the host does.
FROM_THE_HOST = ("etc/resolv.conf", "etc/pip.conf", "etc/ssl/certs/ca-certificates.crt")
ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_for(what, condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)
    return result


def base_system(folder, suite):
    """Made once, from the mirror that the host's apt uses."""
    base = folder / suite
    if not base.exists():
        draft = folder / f"{suite}.new"
        shutil.rmtree(draft, ignore_errors=True)
        mirror = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
        flags = "--variant=minbase", f"--include={BASE_PACKAGES}"
        output("debootstrap", *flags, suite, draft, *mirror.split()[:1])
        draft.rename(base)
    return base


def _sub_cgroups(name):
    """systemd takes over the cgroup that it starts in, so it gets new ones, below ours."""
    mounts = {"": ("unified", ""), "name=systemd": ("systemd",)}
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, ours = line.split(":", 2)
        for mount in mounts.get(controllers, ()):
            parent = Path(f"/sys/fs/cgroup/{mount}{ours}")
            if (parent / "cgroup.procs").exists():
                yield parent / name


class Machine:
    def __init__(self, base):
        self.root = base.with_name(f"{base.name}-box")
        self._nspawn = None
        self._init = None
        self._cgroups = list(_sub_cgroups(f"homestretch-{base.name}"))
        shutil.rmtree(self.root, ignore_errors=True)
        output("cp", "--archive", base, self.root)
        for name in FROM_THE_HOST:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"/{name}", self.root / name)

    def path(self, inside):
        return self.root / inside.lstrip("/")

    def write(self, inside, text):
        self.path(inside).parent.mkdir(parents=True, exist_ok=True)
        self.path(inside).write_text(text)

    def boot(self):
        def join():
            for cgroup in self._cgroups:
                cgroup.mkdir(exist_ok=True)
                (cgroup / "cgroup.procs").write_text("0")

        flags = (
            "--boot --register=no --keep-unit --private-network --link-journal=no "
            "--resolv-conf=off --console=pipe --system-call-filter=bpf"  # bpf: for DeviceAllow=
        )
        with self.root.with_suffix(".log").open("w") as log:
            self._nspawn = subprocess.Popen(
                ["systemd-nspawn", "--directory", self.root, *flags.split()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=ENVIRONMENT | {"SYSTEMD_NSPAWN_UNIFIED_HIERARCHY": "1"},
                preexec_fn=join,
            )
        self._init = wait_for(f"systemd (see {log.name})", self._find_init)
        wait_for("the boot", lambda: self.succeeds("systemctl is-active multi-user.target"))

    def _find_init(self):
        pid = self._nspawn.pid
        with suppress(FileNotFoundError):
            for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
                if Path(f"/proc/{child}/comm").read_text() == "systemd\n":
                    return child
        return None

    @property
    def is_on(self):
        return self._nspawn is not None and self._nspawn.poll() is None

    def start(self, line, user="root", online=False):
        """Run a shell line inside. `online` lends it the host's network."""
        assert self.is_on
        spaces = "--mount --pid --ipc --uts --cgroup --root --wd" + ("" if online else " --net")
        become = f"setpriv --reuid {user} --regid {user} --init-groups"
        return subprocess.Popen(
            ["nsenter", "-t", self._init, *spaces.split(), *become.split(), "sh", "-ec", line],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=ENVIRONMENT,
            start_new_session=True,
        )

    def attempt(self, line, **how):
        process = self.start(line, **how)
        said, _ = process.communicate(timeout=900)
        return process.returncode, said

    def succeeds(self, line, **how):
        return self.attempt(line, **how)[0] == 0

    def run(self, line, **how):
        status, said = self.attempt(line, **how)
        assert status == 0, f"`{line}` gave {status}:\n{said}"
        return said

    def on_its_network(self, *command):
        """Run one of the host's programs there."""
        return output("nsenter", "-t", self._init, "--net", *command)

    def close(self):
        if self.is_on:
            self._nspawn.send_signal(signal.SIGTERM)
            self._nspawn.wait(timeout=120)
        for cgroup in self._cgroups:
            for folder, _, _ in os.walk(cgroup, topdown=False):
                os.rmdir(folder)
