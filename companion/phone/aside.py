"""Work that can't be cut into slices, such as an import, on a thread that gives way quickly."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

# A busy thread keeps the interpreter for 5 ms at a time, and a press changes threads many times.
_SHORT_TURN = 0.0001
_Result = TypeVar("_Result")


async def aside(work: Callable[[], _Result]) -> _Result:
    """One at a time. Unlike an executor's, the thread doesn't hold up the daemon's exit."""
    loop = asyncio.get_running_loop()
    done: asyncio.Future[_Result] = loop.create_future()

    def run() -> None:
        try:
            finish = partial(done.set_result, work())
        except Exception as error:
            finish = partial(done.set_exception, error)
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: done.cancelled() or finish())

    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SHORT_TURN)
    try:
        threading.Thread(target=run, name="phones", daemon=True).start()
        return await done
    finally:
        sys.setswitchinterval(usual)
