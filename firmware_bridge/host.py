"""The host's half of the protocol on one open port, free of I/O and clocks.

One state is in flight at a time, and a ping follows it. Bytes keep their order, so the answer to
that ping tells whether the state arrived: a damaged one is sent again at once, and a slow board
is never sent more than it can take.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from firmware_bridge import messages
from firmware_bridge.board_clock import BoardClock
from firmware_bridge.framing import Parser, frame
from firmware_bridge.messages import NUMBER_MASK
from firmware_bridge.scene import Scene

if TYPE_CHECKING:
    from hardware.devices import ButtonListener

_HANDSHAKE = 1.0  # seconds, like the rest
_SILENCE = 2.0
_PRESS_SILENCE = 0.6  # shorter than any hold, so that a dead link can't turn a tap into one
_HEARTBEAT = 0.5
_PRESS_HEARTBEAT = 0.1
_RETRY = 0.05
_STATE_GAP = 0.02


class Silence(Exception):
    """The board did not answer in time."""


class OtherVersion(Exception):
    def __init__(self, version: int) -> None:
        super().__init__(version)
        self.version = version


class Host:
    """Set `scene`, pass in what arrives, and `poll` after either and by `deadline`."""

    def __init__(self, listener: ButtonListener, session: int, now: float) -> None:
        self.scene = Scene()
        self._listener = listener
        self._parser = Parser()
        self._session = session
        self._greet(now)

    def _greet(self, now: float) -> None:
        self._session = self._session % 0xFFFFFFFF + 1  # never NO_SESSION
        self._boot_id: int | None = None
        self._clock: BoardClock | None = None
        self._sent: Scene | None = None
        self._sent_at = float("-inf")
        self._heard_at = self._ask_at = now
        self._number = self._next_edge = 0
        self._in_flight = self._down = False

    @property
    def connected(self) -> bool:
        return self._boot_id is not None

    @property
    def settled(self) -> bool:
        """Whether the board has said that it shows `scene`."""
        return not self._in_flight and self._sent == self.scene

    def receive(self, data: bytes, now: float) -> None:
        """Raises OtherVersion."""
        for message in self._parser.feed(data):
            if messages.WELCOME.opens(message):
                self._welcome(message, now)
            elif messages.REPORT.opens(message) and self.connected:
                self._report(message, now)

    def poll(self, now: float) -> bytes:
        """What is to be sent. Raises Silence."""
        if now >= self._give_up_at():
            raise Silence
        if self._down and now >= self._heard_at + _PRESS_SILENCE:
            self.lose_press()
        out = b""
        if self._state_wanted() and now >= self._sent_at + _STATE_GAP:
            self._number = self._number % NUMBER_MASK + 1  # 0 is a board that holds none
            self._sent, self._sent_at, self._in_flight = self.scene, now, True
            out = frame(self.scene.message(self._number))
        if out or now >= self._ask_at:
            self._ask_at = now + _RETRY
            if self.connected:
                out += frame(messages.PING.pack(self._number, self._next_edge))
            else:
                out += frame(messages.HELLO.pack(messages.VERSION, self._session))
        return out

    def deadline(self) -> float:
        deadline = min(self._ask_at, self._give_up_at())
        return min(deadline, self._sent_at + _STATE_GAP) if self._state_wanted() else deadline

    def lose_press(self) -> None:
        """Call off the press under way, if there is one."""
        if self._down:
            self._down = False
            self._listener.lost()

    def _give_up_at(self) -> float:
        return self._heard_at + (_SILENCE if self.connected else _HANDSHAKE)

    def _state_wanted(self) -> bool:
        return self.connected and not self._in_flight and self._sent != self.scene

    def _welcome(self, message: bytes, now: float) -> None:
        version, session, boot_id = messages.WELCOME.unpack(message)
        if version != messages.VERSION:
            raise OtherVersion(version)
        if not self.connected:
            if session == self._session:  # any other is left over in a buffer
                self._boot_id = boot_id
                self._heard_at = now
        elif (session, boot_id) != (self._session, self._boot_id):
            self.lose_press()
            self._greet(now)

    def _report(self, message: bytes, now: float) -> None:
        asked, held, ticks, number = messages.REPORT.unpack(message)
        # A report that sat in a buffer while the host was stopped must not set the clock.
        if self._clock is None and now >= self._heard_at + _SILENCE:
            return
        self._heard_at = now
        self._clock = self._clock or BoardClock(ticks, now)
        self._clock.observe(ticks, now)
        if self._in_flight and asked == self._number:
            self._in_flight = False
            if held != self._number:
                self._sent = None

        if self._ahead(number) > 0:  # the board gave up on some edges
            self._next_edge = number
            self.lose_press()
        step = messages.EDGE.size
        offsets = range(messages.REPORT.size, len(message) - step + 1, step)
        for index, offset in enumerate(offsets):
            if self._ahead(number + index) == 0:
                self._next_edge = (self._next_edge + 1) & NUMBER_MASK
                down, ticks = messages.EDGE.unpack(message, offset)
                self._edge(bool(down), self._clock.edge_time(ticks, bool(down), now), now)

        if offsets:
            self._ask_at = now  # the ping is the acknowledgement
        elif not self._in_flight:
            self._ask_at = now + (_PRESS_HEARTBEAT if self._down else _HEARTBEAT)

    def _ahead(self, number: int) -> int:
        """How far an edge's number is past the one wanted; negative for a repeat."""
        return ((number - self._next_edge + 0x8000) & NUMBER_MASK) - 0x8000

    def _edge(self, down: bool, at: float, now: float) -> None:
        if now - at >= messages.EDGE_LIFE_MS / 1000:
            self.lose_press()
        elif down != self._down:  # a release whose press was dropped is dropped too
            self._down = down
            self._listener.edge(down, at)
