"""The page for phones, and its server."""

from collections.abc import Callable

from companion.daemon.box import Box


class Door:
    def __init__(self, box: Box, mock: bool, show_address: Callable[[str], None]) -> None: ...

    def open(self) -> None: ...

    def close(self) -> None: ...
