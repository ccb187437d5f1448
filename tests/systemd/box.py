"""The rehearsal's machine, as its owner and its service see it."""

import os
from contextlib import contextmanager

from tests.systemd import stand_ins
from tests.systemd.machine import Machine, wait_for

CHECKOUT = "/home/north/my checkout"
INSTALL = f"sudo '{CHECKOUT}/systemd/install.sh'"
STATE = "/var/lib/homestretch"


class Box(Machine):
    def service(self, name):
        return self.run(f"systemctl show --value -p {name} homestretch").strip()

    def log(self):
        """Of the service's present run."""
        return self.run(f"journalctl -qo cat _SYSTEMD_INVOCATION_ID={self.service('InvocationID')}")

    def restart(self, stand_in):
        stand_ins.drop_in(self, stand_in)
        self.run("systemctl restart homestretch")

    def is_playing(self):
        return self.service("SubState") == "running" and not self.service("StatusText")

    def sheet(self):
        return self.attempt("homestretch export", user="north")[1]

    def step(self, times):
        for _ in range(times):
            before = self.sheet()
            self.run(f"echo > {stand_ins.STEPS}")
            wait_for("a step", lambda before=before: self.sheet() != before)

    def install(self, online=True):
        return self.attempt(INSTALL, user="north", online=online)

    def release(self):
        return os.readlink(self.path("/opt/homestretch/current"))

    def start_in_the_sandbox(self, code):
        """Run Python in a copy of the installed unit. Returns its name in the journal."""
        name = f"probe-{os.urandom(4).hex()}"
        unit = self.path("/etc/systemd/system/homestretch.service").read_text()
        self.write("/srv/probe.py", code)
        self.write(
            "/etc/systemd/system/probe.service",
            f"{unit}[Service]\nType=oneshot\nRestart=no\nWatchdogSec=0\nExecStart=\n"
            "ExecStart=/opt/homestretch/current/bin/python /srv/probe.py\n"
            f"RuntimeDirectoryPreserve=yes\nSyslogIdentifier={name}\n",
        )
        self.attempt("systemctl daemon-reload; systemctl start probe")
        return name

    def in_the_sandbox(self, code):
        """Returns what it logged."""
        name = self.start_in_the_sandbox(code)
        return self.run(f"journalctl --sync; journalctl -qo cat -t {name}")

    @contextmanager
    def changed(self, name, old, new):
        """A checkout in which one file differs."""
        path = self.path(f"{CHECKOUT}/{name}")
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new, 1))
        yield
        path.write_text(text)

    @contextmanager
    def untouched(self):
        def look():
            unit = self.run("systemctl cat homestretch")
            return self.release(), unit, self.sheet(), self.run(f"cat {STATE}/settings.toml")

        before = look()
        yield
        assert look() == before
        assert self.is_playing()
