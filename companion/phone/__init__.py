"""The page for phones, and its server. All but this file and `aside` loads once the page is on."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.daemon.box import Box
from companion.phone.aside import aside

if TYPE_CHECKING:
    from companion.phone.host import Host

_LAST_TURNS = 50  # of the loop, for the connections to end in


class Door:
    def __init__(self, box: Box, mock: bool, show_address: Callable[[str], None]) -> None:
        self._box = box
        self._mock = mock
        self._show_address = show_address
        self._serving: asyncio.Task[None] | None = None

    def open(self) -> None:
        """On the loop, after the first frame."""
        self._loop = asyncio.get_running_loop()
        self._box.watch(self._look)
        self._look()

    def close(self) -> None:
        """Once the loop has stopped. It waits for no phone."""
        if self._serving is None:
            return
        for _ in range(_LAST_TURNS):
            tasks = asyncio.all_tasks(self._loop)
            for task in tasks:
                task.cancel()
            self._loop.stop()  # so that it runs what is ready, and no more
            self._loop.run_forever()
            if not tasks:
                break

    def _look(self) -> None:
        if self._serving is None and (self._mock or self._box.settings.phones.enabled):
            self._serving = self._loop.create_task(self._serve())

    async def _serve(self) -> None:
        try:
            host = await aside(_load)
            await host(self._box, self._mock, self._show_address).run()
        except Exception as error:  # it costs the page, not the game
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            self._box.log.say(
                f"The page for phones has stopped: {cause!r}. Restart to get it back."
            )
            self._box.invite(None, "restart the box")


def _load() -> "type[Host]":
    from companion.phone.host import Host

    return Host
