"""Host and board on a fake clock, joined by a cable that can be noisy or cut."""

import random

from firmware_bridge.host import Host
from firmware_bridge.messages import TICKS_MASK
from firmware_bridge.pico.board import Board
from firmware_bridge.scene import scene_of
from firmware_bridge.virtual import panel_picture
from tests.firmware_bridge.support import AMPLE, Listener

STEP_MS = 2


class Line:
    """One direction. Each of drop, flip, double and split befalls a `noise` share of the bytes."""

    def __init__(self, seed, noise):
        self.cut = False  # what is sent is lost
        self.stalled = False  # what is sent waits
        self.sent = self.damaged = 0
        self._dice = random.Random(seed)
        self._noise = noise
        self._pieces = []

    def send(self, data):
        self.sent += len(data)
        if self.cut or not data:
            return
        if not self._pieces:
            self._pieces.append(bytearray())
        for byte in data:
            fate = int(self._dice.random() / self._noise) if self._noise else None
            dropped, flipped, doubled, split = (fate == kind for kind in range(4))
            self.damaged += dropped or flipped or doubled
            if flipped:
                byte ^= 1 << self._dice.randrange(8)
            self._pieces[-1] += bytes([byte]) * (1 - dropped + doubled)
            if split:
                self._pieces.append(bytearray())

    def arrived(self):
        return bytes(self._pieces.pop(0)) if self._pieces and not self.stalled else b""


class Simulation:
    """It starts connected. `rate` is how fast the board's clock runs."""

    def __init__(self, *, seed=0, noise=0, ticks=0, rate=1):
        self.ms = 0
        self.down = False
        self.listener = Listener()
        self.host = Host(self.listener, 7, self.now)
        self.board = Board(1)
        self.to_board, self.to_host = Line(f"{seed} out", noise), Line(f"{seed} in", noise)
        self._ticks, self._rate = ticks, rate
        self.run(200)
        assert self.host.connected

    @property
    def now(self):
        return 5000 + self.ms / 1000

    def run(self, ms, host_runs=True):
        for _ in range(ms // STEP_MS):
            ticks = (self._ticks + int(self.ms * self._rate)) & TICKS_MASK
            if data := self.to_board.arrived():
                self.board.receive(data, ticks)
            self.board.button(self.down, ticks)
            self.to_host.send(self.board.poll(ticks))
            if host_runs:
                self._run_host()
            self.ms += STEP_MS

    def _run_host(self):
        if data := self.to_host.arrived():
            self.host.receive(data, self.now)
        if data or self.now >= self.host.deadline():  # as in life, it sleeps until then
            self.to_board.send(self.host.poll(self.now))

    def tap(self, down_ms=60, up_ms=60, host_runs=True):
        for self.down, ms in (True, down_ms), (False, up_ms):
            self.run(ms, host_runs)

    def show(self, picture, **flags):
        self.host.scene = scene_of(picture, 1, AMPLE)._replace(**flags)

    def shows(self, picture):
        return panel_picture(self.board.leds, AMPLE) == picture
