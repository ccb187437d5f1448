"""Nights and races as rows of format 1.

A row carries its own key, checksum and age, so that it can be found and trusted among the bytes
of a file that SQLite no longer opens.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from companion.rules.house import Rules
from companion.rules.night import Night, Record, Seat
from companion.rules.payout import Payout
from companion.rules.race import Event, Held, Roll, Setup, Turn

FORMAT = 1
HEAD = 0  # the place of a night's own row, before its first race

Key = tuple[int, int]  # night, place

_BODY = re.compile(rb"\x1e([0-9a-f]{8}) ((\d+) (\d+) (\d+) (\{[ -~]*))\n")


class Head(NamedTuple):
    """What a night's own row holds."""

    night: Night  # without its races
    last: int  # the place of its last race


class Row(NamedTuple):
    serial: int  # of the commit that wrote it
    night: int
    place: int
    text: bytes  # JSON

    @property
    def key(self) -> Key:
        return self.night, self.place

    @property
    def body(self) -> bytes:
        checked = b"%d %d %d %s" % self
        return b"\x1e%08x %s\n" % (crc32(checked), checked)

    def head(self) -> Head:
        kept = json.loads(self.text)
        seats = tuple(Seat(*seat) for seat in kept["seats"])
        night = Night(self.night, kept["dealt"], kept["secret"], seats, tuple(kept["listed"]))
        return Head(night, kept["last"])

    def record(self) -> Record:
        kept = json.loads(self.text)
        hands, payout = kept["hands"], kept["payout"]
        return Record(
            place=self.place,
            number=kept["number"],
            seats=tuple(kept["seats"]),
            setup=Setup(
                tuple(kept["players"]),
                Rules(**_frozen(kept["rules"])),
                kept["carried"],
                None if hands is None else tuple(map(tuple, hands)),
            ),
            opening=dict(kept["opening"]),
            events=tuple(map(_event, kept["events"])),
            payout=None if payout is None else Payout(**_frozen(payout)),
            abandoned=kept["abandoned"],
        )


def row_of(serial: int, night: int, value: Head | Record) -> Row:
    if isinstance(value, Head):
        place, kept = HEAD, _head_json(value)
    else:
        place, kept = value.place, _record_json(value)
    return Row(serial, night, place, json.dumps(kept, separators=(",", ":")).encode())


def rows_in(data: bytes) -> Iterator[Row]:
    """Every intact row among these bytes."""
    for found in _BODY.finditer(data):
        if int(found[1], 16) == crc32(found[2]):
            yield Row(int(found[3]), int(found[4]), int(found[5]), found[6])


def _head_json(head: Head) -> dict[str, object]:
    night = head.night
    return {
        "dealt": night.dealt,
        "secret": night.secret,
        "seats": night.seats,
        "listed": night.listed,
        "last": head.last,
    }


def _record_json(record: Record) -> dict[str, object]:
    setup = record.setup
    return {
        "number": record.number,
        "seats": record.seats,
        "players": setup.players,
        "rules": setup.rules._asdict(),
        "carried": setup.carried,
        "hands": setup.hands,
        "opening": list(record.opening.items()),
        "events": [_event_json(event) for event in record.events],
        "payout": record.payout._asdict() if record.payout else None,
        "abandoned": record.abandoned,
    }


def _event_json(event: Event) -> object:
    if isinstance(event, Roll):
        return event.dice or event.total
    return {"turn": event.player} if isinstance(event, Turn) else {"held": event}


def _event(kept: Any) -> Event:
    if isinstance(kept, int):
        return Roll(kept)
    if isinstance(kept, list):
        return Roll(sum(kept), (kept[0], kept[1]))
    return Turn(kept["turn"]) if "turn" in kept else Held(*kept["held"])


def _frozen(kept: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in kept.items()}
