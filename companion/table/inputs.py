"""What reaches the table besides the game's actions, and what it asks of the daemon in return."""

from typing import NamedTuple

from companion.table.actions import Action
from companion.table.calls import Call
from companion.table.preferences import Changes


class Edge(NamedTuple):
    button: str
    down: bool
    at: float


class Lost(NamedTuple):
    """A button has gone out of reach."""

    button: str


class Tap: ...


class Hold: ...


class ToggleMenu: ...


class Step:
    """Move the game on, whatever that takes, and mind no pause."""


class Typed(NamedTuple):
    """Real dice, or the answer if the box is asking."""

    number: int


class Notice(NamedTuple):
    """Something for the table to read for a while."""

    words: str
    seconds: float


class Tick:
    """Time has passed."""


Input = Action | Edge | Lost | Tap | Hold | ToggleMenu | Step | Typed | Notice | Tick


class Change(NamedTuple):
    """Save these settings, and come back with `Prefer`."""

    changes: Changes


class ShutDown: ...


class Refusal(NamedTuple):
    words: str


Effect = Call | Change | ShutDown | Refusal
