"""All that can be done to the game, whoever asks for it."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.night import Status
from companion.rules.race import Roll
from companion.table.game.preferences import Preferences
from companion.words.values import Words

# made: paid.  later: put off.  void: overtaken by play, and never paid.  unmade: ticked by mistake.
Mark = Literal["made", "later", "void", "unmade"]


class Refused(Exception):
    """The input doesn't fit the moment, and nothing has changed. Its words say what does."""

    def __init__(self, words: Words) -> None:
        super().__init__(str(words))
        self.words = words


@dataclass
class Throw:
    real: Roll | None = None  # None: the box rolls


@dataclass
class AnswerNumber:
    number: int  # how many play, or how many cards


@dataclass
class NameHolders:
    horse: int | None  # None: the losers' cards
    seats: tuple[int, ...]  # one for each card
    race: int | None = None  # an earlier one's number
    losers: tuple[int, ...] | None = None  # with other winners, a seat for each losing card


@dataclass
class Claim:
    """A player holds so many real cards of a horse."""

    seat: int
    horse: int
    cards: int


class OpenRace:
    """Or end the night, if it has no further race."""


class Undo: ...


@dataclass
class HandTo:
    seat: int  # a seat's id


class Abandon: ...


class EndNight: ...


class PlayOn: ...


@dataclass
class NewNight:
    same_players: bool = False
    after_break: bool = False  # the old night's coins have gone home, so none are ordered


@dataclass
class TickOff:
    """The coins of these lines have moved."""

    ids: tuple[str, ...]


@dataclass
class MarkPayments:
    """The table's word on payments of one night. It passes over those that it doesn't fit."""

    ids: tuple[str, ...]
    mark: Mark


class RecallPayments:
    """Put the payments that the table has put off back on the list."""


@dataclass
class Join:
    name: str | None = None  # None: the next "Player N"


@dataclass
class SitDown:
    """The phone that sends this takes a seat: the one given, or else one for that name."""

    name: str = ""  # with a seat, its new name
    seat: int | None = None
    by_guest: bool = False  # at a hosted table, a guest's arrival waits for the next race


@dataclass
class FreeSeat:
    seat: int


@dataclass
class AddHost:
    phone: str


@dataclass
class RemoveHost:
    phone: str


@dataclass
class SetStatus:
    seat: int
    status: Status
    by_guest: bool = False  # at a hosted table, a guest's change waits for the next race


@dataclass
class BuyStacks:
    """A player who is broke comes back in, with what they have agreed to."""

    seat: int
    stacks: int
    price: int


@dataclass
class Rename:
    seat: int
    name: str


@dataclass
class MoveSeat:
    seat: int
    to: int  # its place among those who have not left, from 0


@dataclass
class Prefer:
    """The settings in force. Only those that somebody has `asked` for can be refused."""

    preferences: Preferences
    asked: bool = False


Action = (
    Throw | AnswerNumber | NameHolders | Claim | OpenRace | Undo | HandTo | Abandon
    | EndNight | PlayOn | NewNight | TickOff | MarkPayments | RecallPayments
    | Join | SitDown | FreeSeat | AddHost | RemoveHost | SetStatus | BuyStacks | Rename
    | MoveSeat | Prefer
)  # fmt: skip
