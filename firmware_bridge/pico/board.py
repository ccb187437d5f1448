"""What the board does, free of pins, ports and clocks. `now` is always its ticks in ms."""

from firmware_bridge import messages
from firmware_bridge.framing import Parser, frame
from firmware_bridge.messages import NO_SESSION, NUMBER_MASK, TICKS_MASK
from firmware_bridge.pico.leds import DARK, HOST_GONE, paint

HOST_GONE_MS = 3000
_RESEND_MS = 40
_QUEUE = 64  # edges awaiting the host's word
_BLINK_BIT = 512


class Board:
    """Feed it bytes and the button; then `poll`, and make the outputs match `leds` and `lamp`."""

    def __init__(self, boot_id: int, button_down: bool = False) -> None:
        self.leds = DARK
        self.lamp = False
        self.leaving = False  # the host wants the MicroPython prompt
        self._boot_id = boot_id
        self._parser = Parser()
        self._down = button_down
        self._heard_at = self._reported_at = 0
        self._welcome_due = False
        self._start(NO_SESSION)

    def receive(self, data: bytes, now: int) -> None:
        for message in self._parser.feed(data):
            if message == messages.LEAVE:
                self.leaving = True
            elif messages.HELLO.opens(message):
                self._hello(message, now)
            elif messages.PING.opens(message):
                self._ping(message, now)
            elif messages.STATE.opens(message) and self._session != NO_SESSION:
                self._state(message)

    def button(self, down: bool, now: int) -> None:
        if down == self._down:
            return
        self._down = down
        if self._session != NO_SESSION:
            self._edges.append((down, now))
            self._forget(max(0, len(self._edges) - _QUEUE))
            self._report_due = True

    def poll(self, now: int) -> bytes:
        """Let time pass, and return what is to be sent. Sending it may fail without harm."""
        if self._session != NO_SESSION and (now - self._heard_at) & TICKS_MASK >= HOST_GONE_MS:
            self._start(NO_SESSION, self._parted)
        if self._session == NO_SESSION:
            self.lamp = False
            self.leds = HOST_GONE if now & _BLINK_BIT and not self._parted else DARK
        while self._edges and (now - self._edges[0][1]) & TICKS_MASK >= messages.EDGE_LIFE_MS:
            self._forget(1)

        out = b""
        if self._welcome_due:
            self._welcome_due = False
            out = frame(messages.WELCOME.pack(messages.VERSION, self._session, self._boot_id))
        resend = self._edges and (now - self._reported_at) & TICKS_MASK >= _RESEND_MS
        if self._report_due or resend:
            out += self._report(now)
        return out

    def _start(self, session: int, parted: bool = False) -> None:
        # Edges don't outlive a session: an earlier host may have counted them already.
        self._session = session
        self._parted = parted
        self._edges: list[tuple[bool, int]] = []
        self._first_edge = self._asked = self._held = 0
        self._report_due = False

    def _hello(self, message: bytes, now: int) -> None:
        version, session = messages.HELLO.unpack(message)
        if version != messages.VERSION:
            session = NO_SESSION
        if session != self._session:
            self._start(session)
        self._heard_at = now
        self._welcome_due = True

    def _ping(self, message: bytes, now: int) -> None:
        if self._session == NO_SESSION:
            self._welcome_due = True  # tells the host to shake hands again
            return
        self._asked, wanted = messages.PING.unpack(message)
        acknowledged = (wanted - self._first_edge) & NUMBER_MASK
        if acknowledged <= len(self._edges):
            self._forget(acknowledged)
        self._heard_at = now
        self._report_due = True

    def _state(self, message: bytes) -> None:
        number, flags, brightness, milliamps, colours = messages.STATE.unpack(message)
        start = messages.STATE.size
        runs = start + 3 * colours
        leds = paint(message[start:runs], message[runs:], brightness, milliamps)
        if leds is not None:
            self.leds = leds
            self.lamp = bool(flags & messages.LAMP_ON)
            self._parted = bool(flags & messages.PARTING)
            self._held = number

    def _forget(self, count: int) -> None:
        self._edges = self._edges[count:]
        self._first_edge = (self._first_edge + count) & NUMBER_MASK

    def _report(self, now: int) -> bytes:
        self._report_due = False
        self._reported_at = now
        report = messages.REPORT.pack(self._asked, self._held, now, self._first_edge)
        for down, at in self._edges[: messages.MAX_EDGES]:
            report += messages.EDGE.pack(down, at)
        return frame(report)
