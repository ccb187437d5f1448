"""Boxes that serve the page on loopback: one in this process, and the real daemon in its own."""

import queue
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from itertools import count
from random import Random

from companion.daemon.box import Box, Parts
from companion.daemon.clock import LoopClock
from companion.daemon.rig import mock_rig
from companion.files.settings import load_settings
from companion.files.store import Store
from companion.files.toml_text import section
from companion.phone import Door
from companion.rules.race import Roll
from companion.table.actions import OpenRace, Throw
from companion.table.game import Luck
from companion.table.inputs import Step
from tests.daemon.party import Log

PATIENCE = 15  # seconds: only a test that fails waits this long
FOUR = ["North", "East", "South", "West"]
ON = {"enabled": True, "address": "127.0.0.1"}


def until(condition):
    """What it returns, once that is true."""
    give_up = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return result


def write_settings(folder, **sections):
    """A free port and no pauses, unless the sections say otherwise."""
    usual = {"table": {"pause_after_move": 0, "pause_after_payment": 0}, "phones": {"port": 0}}
    text = "".join(
        section(name, usual.get(name, {}) | sections.get(name, {})) for name in usual | sections
    )
    (folder / "settings.toml").write_text(text, encoding="utf-8")


class ThreadBox:
    """On virtual devices whether or not the page is told that it is a mock."""

    def __init__(self, folder, *, mock=True, flags=None, seed=7, **sections):
        self.path = folder / "settings.toml"
        if sections or not self.path.exists():
            write_settings(folder, **sections)
        settings, secrets = load_settings(self.path), (f"secret{n:010}" for n in count())
        self.log, self.shown, self._clock = Log(), [], LoopClock()
        luck = Luck(Random(seed), lambda: next(secrets))
        rig = mock_rig(settings)
        parts = Parts(rig, Store(folder), settings, self.path, flags or {}, luck, self.log)
        self.box, self.bench = Box(self._clock, parts), rig.bench
        self.door = Door(self.box, mock, self.shown.append)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        self.do(self.box.start)
        self.do(self.door.open)

    def _run(self):
        self._clock.run()
        self.door.close()
        self.box.close()
        self._clock.close(PATIENCE)

    def close(self):
        self._clock.stop()
        self._thread.join(PATIENCE)

    @property
    def game(self):
        return self.box.table.game

    @property
    def place(self):
        """Host and port, as last shown or logged."""
        lines = self.shown or self.log.said
        return until(
            lambda: re.findall(r"(?://|join at )([\d.]+:\d+)", " ".join(lines + self.shown))
        )[-1]

    @property
    def url(self):
        return f"http://{self.place}/#{self.game.night.secret}"

    def do(self, call):
        done = Future()
        self._clock.soon(lambda: done.set_result(call()))
        return done.result(PATIENCE)

    def change(self, **sections):
        self.do(lambda: self.box.change(sections))

    def send(self, *inputs):
        """A number is a roll of real dice. Nothing may be refused."""
        for given in inputs:
            reply, action = Future(), Throw(Roll(given)) if isinstance(given, int) else given
            self.do(lambda a=action, r=reply: self.box.send(a, r.set_result))
            assert reply.result(PATIENCE) is None

    def run_races(self, races):
        for _ in range(races):
            self.send(OpenRace())
            while self.game.phase != "finish":
                self.send(Step())


class Daemon:
    """`homestretch run --mock`, with its input held open."""

    def __init__(self, folder, *flags):
        command = [
            sys.executable,
            "-m",
            "companion",
            "run",
            "--mock",
            "--state-dir",
            folder,
            *flags,
        ]
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said, lines = [], queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, args=(lines,), daemon=True)
        self._reader.start()
        while not (found := re.search(r"http://\S+", lines.get(timeout=PATIENCE))):
            pass
        self.url = found[0]

    def _read(self, lines):
        for line in self.process.stderr:
            self.said.append(line)
            lines.put(line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.ended()

    def step(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def ended(self):
        """Its exit status, once the input has been closed."""
        self.process.stdin.close()
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        self.process.stderr.close()
        return status
