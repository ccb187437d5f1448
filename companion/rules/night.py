"""A night: who sits where, and race after race with the carry-over.

Invariants:
- Only the last race can be unfinished.
- A race holds the balances that it opened with, so it never needs the races before it.
- With dealt cards, the balances plus the carry are zero at every finish.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from companion.rules.deck import deal
from companion.rules.house import MOST_PLAYERS, Rules, name_key
from companion.rules.payout import Payout, payout
from companion.rules.race import Event, Race, Roll, Setup, play

# Races of a night that are kept at hand, and so how far back undo reaches without a restart.
RECENT_RACES = 20

Status = Literal["playing", "out", "left"]
Balances = dict[int, int]  # by seat id, for those who have raced


class Seat(NamedTuple):
    id: int  # stays through a change of name or place
    name: str
    status: Status = "playing"


class Record(NamedTuple):
    """One race of a night, as it is stored."""

    place: int  # among the night's races from 1, abandoned ones too
    number: int  # as the table counts: an abandoned race's number is used again
    seats: tuple[int, ...]  # the id of each of the setup's players
    setup: Setup
    opening: Balances
    events: tuple[Event, ...] = ()
    payout: Payout | None = None  # kept, so that no later fix rewrites history
    abandoned: bool = False

    @property
    def over(self) -> bool:
        return self.abandoned or self.payout is not None

    @property
    def rolled(self) -> bool:
        return any(isinstance(event, Roll) for event in self.events)

    @property
    def carry(self) -> int:
        """What the last finish, this one or an earlier, left in the pot."""
        return self.payout.carry if self.payout else self.setup.carried

    def race(self) -> Race:
        return play(self.setup, self.events)

    def with_events(self, events: tuple[Event, ...], race: Race) -> Record:
        """The record once `events` have made `race`."""
        return self._replace(events=events, payout=None if race.question else payout(race))

    def closing(self) -> Balances:
        """The balances at the last finish, this one or an earlier."""
        balances = dict(self.opening)
        if self.payout and self.payout.won is not None:
            for seat, paid, won in zip(self.seats, self.race().paid, self.payout.won, strict=True):
                balances[seat] = balances.get(seat, 0) + won - paid
        return balances


class Night(NamedTuple):
    number: int
    dealt: bool
    secret: str  # lets phones in
    seats: tuple[Seat, ...] = ()  # clockwise; none until the table has been counted
    listed: tuple[str, ...] = ()  # the players that the settings or flags last named
    races: tuple[Record, ...] = ()  # the most recent ones

    @property
    def current(self) -> Record | None:
        return self.races[-1] if self.races else None

    @property
    def next_number(self) -> int:
        last = self.current
        return last.number + (not last.abandoned) if last else 1

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.status == "playing")

    @property
    def begun(self) -> bool:
        """Whether anything has been rolled, after which the night keeps its kind of cards."""
        return any(record.rolled for record in self.races)

    def seat(self, seat_id: int) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def with_current(self, record: Record) -> Night:
        return self._replace(races=(*self.races[:-1], record))

    def without_current(self) -> Night:
        return self._replace(races=self.races[:-1])

    def with_next_race(self, rules: Rules, chance: Random) -> Night:
        last = self.current
        order = self._clockwise_from_starter()
        hands = deal(rules, len(order), chance) if self.dealt else None
        record = Record(
            place=last.place + 1 if last else 1,
            number=self.next_number,
            seats=tuple(seat.id for seat in order),
            setup=Setup(tuple(s.name for s in order), rules, last.carry if last else 0, hands),
            opening=last.closing() if last else {},
        )
        return self._replace(races=(*self.races, record)[-RECENT_RACES:])

    def _clockwise_from_starter(self) -> list[Seat]:
        start, last = 0, self.current
        if last:
            start = self.seats.index(self.seat(last.seats[0])) + (not last.abandoned)
        return [s for s in self.seats[start:] + self.seats[:start] if s.status == "playing"]

    def with_status(self, seat_id: int, status: Status) -> Night:
        seats = (s._replace(status=status) if s.id == seat_id else s for s in self.seats)
        return self._replace(seats=tuple(seats))

    def with_newcomer(self) -> Night:
        """One more seat, the last clockwise, under the first "Player N" that is free."""
        taken = {name_key(seat.name) for seat in self.seats}
        first = len(self.seats) + 1
        names = (f"Player {n}" for n in range(first, 2 * first + MOST_PLAYERS))
        name = next(name for name in names if name_key(name) not in taken)
        return self._replace(seats=(*self.seats, Seat(self._next_id(), name)))

    def with_players(self, names: Sequence[str]) -> Night:
        """Seat these, in this order. Whoever is missing has left, and keeps their balance."""
        known = {name_key(seat.name): seat for seat in self.seats}
        seats, next_id = [], self._next_id()
        for name in names:
            seat = known.pop(name_key(name), None)
            if seat is None:
                seat, next_id = Seat(next_id, name), next_id + 1
            seats.append(Seat(seat.id, name, "out" if seat.status == "out" else "playing"))
        for gone in known.values():
            # They keep their place, so that the start still moves on from it.
            if self.races:
                before = [s.id for s in self.seats[: self.seats.index(gone)]]
                places = [i for i, seat in enumerate(seats) if before and seat.id == before[-1]]
                seats.insert(places[0] + 1 if places else 0, gone._replace(status="left"))
        return self._replace(seats=tuple(seats))

    def _next_id(self) -> int:
        return max((seat.id for seat in self.seats), default=0) + 1


def numbered_players(count: int) -> tuple[str, ...]:
    return tuple(f"Player {n}" for n in range(1, count + 1))
