"""`homestretch run`, whole, on buses that take the time of real wires, with a probe inside."""

import sys
import threading
import time

from companion import cli
from companion.cli import run
from companion.daemon import outputs
from companion.daemon.rig import mock_rig
from companion.table.actions import Undo
from companion.table.inputs import Step, ToggleMenu, Typed
from tests.benchmark.probe import Probe


class DaemonProbe(Probe):
    box = opened_at = None
    track_view = display_view = awaited = None  # the views that are being drawn

    def __init__(self, bench):
        super().__init__(bench)
        self._result = threading.Event()
        self._result_at = 0.0

    def is_the_press(self):
        return self.track_view.tumbling is not None  # not a late frame of the last roll

    def listening(self):
        """When the button was opened."""
        while not self.opened_at:
            time.sleep(0.02)
        return [self.opened_at]

    def bus(self, hertz):
        """0 hangs it."""
        self.bench.i2c.hertz = hertz or self.bench.i2c.hertz
        self.bench.i2c.resume() if hertz else self.bench.i2c.hang()

    def prepare(self):
        """Get to where a press rolls."""
        while self.box.table.game.phase != "roll":
            self._send(Step())

    def land(self):
        """Seconds from letting go to the last byte of the result on the display; and when."""
        self._result.clear()
        self.awaited = start = time.monotonic()
        self.bench.release()
        if not self._result.wait(5):
            raise RuntimeError("no result came")
        return [self._result_at - start, start]

    def roll_and_undo(self):
        self.prepare()
        return [self._send(Step()), self._send(Undo())]

    def dice(self, *totals):
        for total in totals:
            self._send(Typed(int(total)))

    def rolls(self, count):
        for _ in range(int(count)):
            self.prepare()
            self._send(Step())

    def reconnects(self, count):
        parts = self.bench.spi, self.bench.i2c, self.box.rig.pico
        for _ in range(int(count)):
            for change, warnings in (("unplug", 3), ("plug", 0)):
                for part in parts:
                    getattr(part, change)()
                while len(self.box.view.warnings) != warnings:
                    self._send(ToggleMenu())  # a new picture, so that the panels are tried
                    time.sleep(0.002)

    def _send(self, given):
        """Seconds until it is stored and called. Returns once the odds are in too."""
        box, done, called = self.box, threading.Event(), []

        def send():
            box.send(given, lambda _: called.append(time.monotonic()))
            box.when_settled(done.set)

        start = time.monotonic()
        box.clock.soon(send)
        done.wait()
        return called[0] - start

    def _display_changed(self):
        now, cue = time.monotonic(), self.display_view and self.display_view.cue
        if self.awaited and cue and cue.at > self.awaited:
            self.awaited, self._result_at = None, now
            self._result.set()
        super()._display_changed()


def probed_rig(settings):
    rig = mock_rig(settings, wire_time=True)
    if rig.pico:
        from firmware_bridge.link import Bridge

        # Half a second between tries would make 1,000 reconnects take ten minutes.
        rig = rig._replace(bridge=Bridge(None, settings.bridge.layout, ports=rig.pico, retry=0.005))
    probe = DaemonProbe(rig.bench)

    def noting(name, draw):
        def noted(view, *args, **options):
            setattr(probe, name, view)
            return draw(view, *args, **options)

        return noted

    def boxed(*args, make=run.Box):
        probe.box = make(*args)
        threading.Thread(target=probe.serve, daemon=True).start()
        return probe.box

    def opened(listener, open_it=rig.button.open):
        open_it(listener)
        probe.opened_at = time.monotonic()

    rig.button.open = opened
    outputs.track_frame = noting("track_view", outputs.track_frame)
    outputs.display_frame = noting("display_view", outputs.display_frame)
    run.Box = boxed
    return rig


run.real_rig = probed_rig
sys.exit(cli.main(["run", *sys.argv[1:]]))
