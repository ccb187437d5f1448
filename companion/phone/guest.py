"""A page that has shown the secret. One that reads slowly gets the newest of each thing, only."""

import asyncio
import json
import socket
from collections.abc import Hashable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from companion.phone.limits import Line

DEAF = 20.0  # seconds for which a page may take nothing
_SEND_BUFFER = 32_768  # or the system would queue minutes of old news for a phone out of range

# Why a page is shown out, as WebSocket close codes. page/link.js has them too.
WRONG_SECRET, FULL, SWITCHED_OFF, BAD_MANNERS = 4001, 4002, 4003, 1008


def encoded(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class Guest:
    def __init__(self, line: Line, secret: str) -> None:
        self.line = line
        self.secret = secret
        self.shown_out: int | None = None
        self._outbox: dict[Hashable, bytes] = {}
        self._bell = asyncio.Event()
        with suppress(OSError):
            plug = line.transport.get_extra_info("socket")
            plug.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
            # asyncio leaves Nagle on here, and a roll would wait for its reply to be acknowledged.
            plug.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def post(self, subject: Hashable, message: bytes) -> None:
        """It replaces whatever is still unsent on that subject."""
        self._outbox[subject] = message
        self._bell.set()

    def hand(self, secret: str) -> None:
        self.secret = secret
        self.post("secret", encoded({"secret": secret}))

    def show_out(self, why: int) -> None:
        self.shown_out = why
        self._bell.set()

    async def deliver(self) -> None:
        """Until the page is gone."""
        try:
            while self.shown_out is None:
                await self._bell.wait()
                self._bell.clear()
                while self._outbox and self.shown_out is None:
                    message = self._outbox.pop(next(iter(self._outbox)))
                    async with asyncio.timeout(DEAF):
                        await self.line.send(message, text=True)
            async with asyncio.timeout(DEAF):
                await self.line.close(self.shown_out)
        except (ConnectionClosed, TimeoutError):
            self.line.cut()
