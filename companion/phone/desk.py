"""What a page may ask of the game and of the settings."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from companion.daemon.box import TOO_LATE, Box
from companion.files.errors import BadInput
from companion.files.game_keys import RULE_KEYS
from companion.phone.guest import Guest
from companion.phone.state import Json
from companion.rules.house import RuleError, clean_name, name_key
from companion.rules.night import Seat
from companion.rules.race import Roll
from companion.table import actions
from companion.table.actions import Refused
from companion.table.inputs import Input, Tick
from companion.table.preferences import Preferences

_Value = TypeVar("_Value")

# The wiring and the way in are for whoever can reach the settings file.
_CHANGEABLE = {"table": set(Preferences._fields) - {"players", "rules"}, "rules": set(RULE_KEYS)}
_ACTIONS: dict[str, Callable[[Json], actions.Action]] = {
    "roll": lambda _: actions.Throw(),
    "dice": lambda asked: actions.Throw(Roll(field(asked, "total", int))),
    "answer": lambda asked: actions.Answer(field(asked, "number", int)),
    "open": lambda _: actions.OpenRace(),
    "undo": lambda _: actions.Undo(),
    "turn": lambda asked: actions.HandTo(field(asked, "seat", int)),
    "abandon": lambda _: actions.Abandon(),
    "newNight": lambda _: actions.NewNight(),
}


def field(asked: Json, name: str, kind: type[_Value]) -> _Value:
    value: Any = asked.get(name)
    if type(value) is not kind:
        raise Refused(f"The request has no proper {name}. Load the page again")
    return value


class Desk:
    def __init__(self, box: Box, boot: str) -> None:
        self._box = box
        self._boot = boot  # moments count from the start, so they mean nothing without it
        self._seating = asyncio.Lock()

    async def take(self, guest: Guest, asked: Json) -> None:
        """Raises Refused."""
        what = field(asked, "do", str)
        try:
            if what in _ACTIONS:
                await self._play(guest, _ACTIONS[what](asked), asked)
            elif what == "set":
                self._set(field(asked, "section", str), field(asked, "values", dict))
            else:
                # A whole table types its names at once: each change starts from the one before.
                async with self._seating:
                    await self._send(Tick())
                    await self._reseat(what, asked)
        except (BadInput, RuleError) as error:
            words = error.problem if isinstance(error, BadInput) else str(error)
            raise Refused(words[0].upper() + words[1:]) from None

    async def _play(self, guest: Guest, action: actions.Action, asked: Json) -> None:
        def keep_host() -> None:
            if isinstance(action, actions.NewNight):
                guest.hand(self._box.table.game.night.secret)

        if asked.get("boot") != self._boot:
            raise Refused(TOO_LATE)
        await self._send(action, field(asked, "moment", int), keep_host)

    def _set(self, section: str, values: Json) -> None:
        if not values or not values.keys() <= _CHANGEABLE.get(section, set()):
            raise Refused("That can be changed only in the settings file")
        self._box.change({section: values})

    async def _reseat(self, what: str, asked: Json) -> None:
        if what == "add":
            name = clean_name(field(asked, "name", str))
            if gone := self._who_left(name):
                await self._set_status(gone, "playing")
            else:
                self._list([*(seat.name for seat in self._here()), name])
        elif what == "rename":
            seat, name = self._seat(asked), clean_name(field(asked, "name", str))
            if self._who_left(name):
                raise Refused("A player of that name has left tonight. Bring them back instead")
            self._list([name if s == seat else s.name for s in self._here()], (seat.id, name))
        elif what == "move":
            seat = self._seat(asked)
            names = [other.name for other in self._here() if other != seat]
            names.insert(min(max(0, field(asked, "to", int)), len(names)), seat.name)
            self._list(names)
        elif what == "status":
            await self._set_status(self._seat(asked, left_too=True), field(asked, "status", str))
        else:
            raise Refused("The box doesn't know that request. Load the page again")

    async def _set_status(self, seat: Seat, status: Any) -> None:
        if status not in ("playing", "out", "left"):
            raise Refused("A player is playing, out or left")
        await self._send(actions.SetStatus(seat.id, status))
        if self._box.settings.table.players and "left" in (status, seat.status):
            self._list([each.name for each in self._here()])

    def _list(self, names: list[str], *renames: tuple[int, str]) -> None:
        self._box.change({"table": {"players": names}}, renames)

    def _here(self) -> list[Seat]:
        return [seat for seat in self._box.table.game.night.seats if seat.status != "left"]

    def _who_left(self, name: str) -> Seat | None:
        gone = (seat for seat in self._box.table.game.night.seats if seat.status == "left")
        return next((seat for seat in gone if name_key(seat.name) == name_key(name)), None)

    def _seat(self, asked: Json, *, left_too: bool = False) -> Seat:
        wanted = field(asked, "seat", int)
        for seat in self._box.table.game.night.seats if left_too else self._here():
            if seat.id == wanted:
                return seat
        raise Refused("There is no such seat")

    async def _send(
        self, given: Input, moment: int | None = None, then: Callable[[], None] | None = None
    ) -> None:
        """`then` is called the moment it is done, before any page hears of it."""
        refusal: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

        def reply(words: str | None) -> None:
            if then and not words:
                then()
            if not refusal.done():
                refusal.set_result(words)

        self._box.clock.soon(lambda: self._box.send(given, reply, moment))
        if words := await refusal:
            raise Refused(words)
