"""Pushing one subject to the pages that want it, in steps that a press can come between."""

import asyncio
from collections.abc import Awaitable, Callable, Generator
from typing import TypeVar

from companion.daemon.box import Box
from companion.phone.guest import Guest, encoded

FIRST_FRAME = 0.03  # seconds from a press in which the track has the machine to itself
_Result = TypeVar("_Result")


async def give_way(box: Box) -> None:
    await asyncio.sleep(0)
    for press in box.table.presses:
        await asyncio.sleep(press.contact.began + FIRST_FRAME - box.clock.now())


async def in_slices(box: Box, work: Generator[None, None, _Result]) -> _Result:
    """Long work rests for as long as the dice tumble."""
    while True:
        await give_way(box)
        while box.view.tumbling is not None:
            await asyncio.sleep(FIRST_FRAME)
        try:
            next(work)
        except StopIteration as end:
            result: _Result = end.value
            return result


class Feed:
    def __init__(
        self,
        box: Box,
        name: str,
        basis: Callable[[], object],
        build: Callable[[], Awaitable[object]],
    ) -> None:
        """`build` is called only when `basis` has changed. It may return JSON as bytes."""
        self.name = name
        self.readers: dict[Guest, bytes] = {}  # with what each was last given
        self._box = box
        self._basis = basis
        self._build = build
        self._bell = asyncio.Event()

    def add(self, guest: Guest) -> None:
        self.readers.setdefault(guest, b"")
        self.ring()

    def remove(self, guest: Guest) -> None:
        self.readers.pop(guest, None)

    def ring(self) -> None:
        if self.readers:
            self._bell.set()

    async def run(self) -> None:
        built_on, message = object(), b""
        while True:
            await self._bell.wait()
            await give_way(self._box)
            self._bell.clear()
            if (basis := self._basis()) != built_on:
                built_on, news = basis, await self._build()
                body = news if isinstance(news, bytes) else encoded(news)
                message = b'{"%s":%s}' % (self.name.encode(), body)
            for guest, last in list(self.readers.items()):
                invited = guest.secret == self._box.table.game.night.secret
                if last != message and invited and guest in self.readers:
                    self.readers[guest] = message
                    guest.post(self.name, message)
                    await give_way(self._box)
