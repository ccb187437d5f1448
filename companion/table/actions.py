"""What can be asked of the game, by the button, the keyboard or a phone alike."""

from typing import NamedTuple

from companion.rules.night import Status
from companion.rules.race import Roll
from companion.table.preferences import Preferences


class Refused(Exception):
    """The action doesn't fit the moment, and nothing has changed. The message says what does."""


class Throw(NamedTuple):
    real: Roll | None = None  # None: the box rolls


class Answer(NamedTuple):
    """How many play, or how many slips are held."""

    number: int


class OpenRace: ...


class Undo: ...


class HandTo(NamedTuple):
    seat: int  # a seat's id


class Join: ...


class SetStatus(NamedTuple):
    seat: int
    status: Status


class Abandon: ...


class NewNight: ...


class Prefer(NamedTuple):
    """The settings have changed. A renamed seat keeps its balance."""

    preferences: Preferences
    renames: tuple[tuple[int, str], ...] = ()


Action = Throw | Answer | OpenRace | Undo | HandTo | Join | SetStatus | Abandon | NewNight | Prefer
