"""The game as it stands: a night, its current race, and the call that is up."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Literal, NamedTuple

from companion.rules.night import Night, Record
from companion.rules.race import Held, Race
from companion.table.calls import Call, call_for
from companion.table.preferences import Preferences

# count: how many play?  ready: no race is open.  ask: how many slips are held?
Phase = Literal["count", "ready", "roll", "ask", "finish"]


class Luck(NamedTuple):
    """The table's only sources of chance. A seed for the dice must not give the secret away."""

    dice: Random
    secret: Callable[[], str]


class Game(NamedTuple):
    night: Night
    preferences: Preferences
    race: Race | None = None  # the fold of the night's current record, unless that is abandoned
    call: Call | None = None
    moment: int = 0  # counts changes, so that a press or a tap meant for one can't land on the next

    @property
    def phase(self) -> Phase:
        if not self.night.seats:
            return "count"
        if self.race is None:
            return "ready"
        if self.race.question:
            return "ask"
        return "finish" if self.race.winner else "roll"

    @property
    def record(self) -> Record:
        record = self.night.current
        assert record is not None
        return record

    def at(self, night: Night, race: Race | None = None) -> Game:
        """The game once the night is this one. `race` spares folding its current record."""
        record = night.current
        if record is None or record.abandoned:
            return Game(night, self.preferences, moment=self.moment + 1)
        race = race or record.race()
        latest = record.events[-1] if record.events else None
        cause = f"{latest.slips} held" if isinstance(latest, Held) else ""
        call = call_for(race, self.preferences.currency, record.number, record.payout, cause)
        return Game(night, self.preferences, race, call, self.moment + 1)


class Played(NamedTuple):
    game: Game
    said: tuple[Call, ...] = ()
