"""The night so far, for the standings. The store is read only for races that are not at hand."""

import asyncio
from collections.abc import Generator, Iterable
from typing import NamedTuple

from companion.daemon.box import Box
from companion.files.sheet import sheet_text
from companion.phone.feed import in_slices
from companion.phone.guest import encoded
from companion.rules.night import Balances, Night, Record
from companion.rules.payout import Payout
from companion.rules.settle import standings, with_pot_shared
from companion.table.actions import Refused


class _Result(NamedTuple):
    place: int
    number: int
    seats: tuple[int, ...]
    payout: Payout
    closing: Balances


class Ledger:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._night = box.table.game.night
        self._older: dict[int, _Result] | None = None  # by place; None until they have been read

    def follow(self) -> None:
        """Keep the race that has just dropped out of the night's recent ones."""
        before, self._night = self._night, self._box.table.game.night
        moved = _first_place(self._night) - _first_place(before)
        if self._older is None or before.number != self._night.number or moved not in (0, 1):
            self._older = None
        elif moved:
            self._older |= {result.place: result for result in _results(before.races[:1])}

    def basis(self) -> object:
        night = self._box.table.game.night
        return night.number, night.dealt, night.seats, [r for r in night.races if r.payout]

    async def standings(self) -> bytes:
        self.follow()
        while self._older is None and _first_place(night := self._night) > 1:
            records = [r for r in await self._stored() if r.place < _first_place(night)]
            older = await in_slices(self._box, _collected(records))
            self.follow()
            if (self._night.number, _first_place(self._night)) == (
                night.number,
                _first_place(night),
            ):
                self._older = {result.place: result for result in older}
        night, older = self._night, list((self._older or {}).values())
        recent = await in_slices(self._box, _collected(night.races))
        return await in_slices(self._box, _written(night, older + recent))

    async def sheet(self, number: int) -> str:
        """Raises Refused."""
        night = self._box.table.game.night
        at_hand = not night.races or number >= night.races[0].number
        for record in night.races if at_hand else await self._stored():
            if record.number == number and not record.abandoned:
                return sheet_text(record.setup, record.events)
        raise Refused(f"This night has no race {number}")

    async def _stored(self) -> list[Record]:
        read: asyncio.Future[list[Record]] = asyncio.get_running_loop().create_future()
        self._box.races(lambda records: None if read.done() else read.set_result(records))
        return await read


def _first_place(night: Night) -> int:
    return night.races[0].place if night.races else 1


def _results(records: Iterable[Record]) -> Iterable[_Result]:
    for record in records:
        if record.payout and not record.abandoned:
            yield _Result(
                record.place, record.number, record.seats, record.payout, record.closing()
            )


def _collected(records: Iterable[Record]) -> Generator[None, None, list[_Result]]:
    results = []
    for result in _results(records):
        results.append(result)
        yield
    return results


def _written(night: Night, results: list[_Result]) -> Generator[None, None, bytes]:
    races = []
    for _, number, seats, paid, closing in results:
        race = {
            "number": number,
            "winner": paid.winner,
            "pot": paid.pot,
            "perSlip": paid.per_slip,
            "takers": [seat for seat, won in zip(seats, paid.won or (), strict=False) if won],
            # As if the night had ended there, so that the chart ends on the balances.
            "balances": with_pot_shared(night, closing, paid.carry),
        }
        races.append(encoded(race))
        yield
    carry, _, payments = standings(night)
    owed = encoded([payment._asdict() for payment in payments])
    return b'{"carry":%d,"payments":%s,"races":[%s]}' % (carry, owed, b",".join(races))
