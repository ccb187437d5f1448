"""The pages at the table: letting them in, hearing them, and keeping them up to date."""

import asyncio
import hmac
import json
import os
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from companion.daemon.box import Box
from companion.phone import limits, site, state
from companion.phone.desk import Desk, field
from companion.phone.feed import Feed, give_way, in_slices
from companion.phone.guest import BAD_MANNERS, FULL, WRONG_SECRET, Guest, encoded
from companion.phone.ledger import Ledger
from companion.phone.limits import Allowance, Line
from companion.phone.state import Json
from companion.rules.board import Lanes
from companion.rules.odds import board_in_slices
from companion.table.actions import Refused
from companion.table.view import Invitation


class Party:
    def __init__(self, box: Box, mock: bool) -> None:
        self.invitation: Invitation | None = None
        self._box = box
        self._mock = mock
        self._guests: set[Guest] = set()
        boot = os.urandom(8).hex()
        self._desk = Desk(box, boot)
        self._ledger = Ledger(box)
        self.feeds = [
            Feed(box, "state", lambda: state.basis(box), self._state),
            Feed(box, "standings", self._ledger.basis, self._ledger.standings),
            Feed(box, "board", self._board, self._board_figures),
            Feed(box, "invitation", lambda: self.invitation, self._code),
        ]
        self._virtual = None
        if mock and box.rig.bench:
            from companion.phone.virtual import VirtualTable

            self._virtual = VirtualTable(box, box.rig.bench)
            self.feeds.append(self._virtual.feed)
        hello = {"boot": boot, "edition": site.EDITION, "virtual": self._virtual is not None}
        self._hello = encoded({"hello": hello | state.FIXTURES})

    def follow(self) -> None:
        """Something may have changed."""
        secret = self._box.table.game.night.secret
        for guest in self._guests:
            if guest.secret == secret:
                continue
            if self._mock and guest.line.is_local:  # whoever runs it has the address anyway
                guest.hand(secret)
            else:
                guest.show_out(WRONG_SECRET)
        self._ledger.follow()
        for feed in self.feeds:
            feed.ring()

    def show_out(self, why: int, stays: Callable[[Line], bool]) -> None:
        for guest in self._guests:
            if not stays(guest.line):
                guest.show_out(why)

    def cut(self) -> None:
        for guest in self._guests:
            guest.line.cut()

    async def receive(self, line: ServerConnection) -> None:
        """One WebSocket, from its first message to its end."""
        assert isinstance(line, Line)
        try:
            with suppress(ConnectionClosed, TimeoutError):
                if guest := await self._admitted(line):
                    await self._entertain(guest)
        except Exception as error:
            self._box.log.say(f"A phone was cut off by a fault in the page's server: {error!r}.")
        finally:
            line.cut()

    async def _admitted(self, line: Line) -> Guest | None:
        async with asyncio.timeout(limits.PATIENCE):
            shown = (_parsed(await line.recv()) or {}).get("secret")
            secret = self._box.table.game.night.secret
            if not (isinstance(shown, str) and shown.isascii()) or not hmac.compare_digest(
                shown.encode(), secret.encode()
            ):
                await line.close(WRONG_SECRET)
            elif len(self._guests) >= limits.MOST_GUESTS:
                await line.close(FULL)
            else:
                line.lobby.leave(line)
                return Guest(line, secret)
        return None

    async def _entertain(self, guest: Guest) -> None:
        self._guests.add(guest)
        delivery = asyncio.create_task(guest.deliver())
        try:
            guest.post("hello", self._hello)
            self._subscribe(guest, [])
            allowance = Allowance(*limits.MESSAGES)
            async for text in guest.line:
                await give_way(self._box)
                asked = _parsed(text)
                if asked is None or not allowance.covers():
                    guest.show_out(BAD_MANNERS)
                elif not guest.shown_out and guest.secret == self._box.table.game.night.secret:
                    await self._answer(guest, asked)
        finally:
            delivery.cancel()
            self._guests.remove(guest)
            for feed in self.feeds:
                feed.remove(guest)
            if self._virtual:
                self._virtual.slip(guest)

    async def _answer(self, guest: Guest, asked: Json) -> None:
        reply: Json = {}
        try:
            match asked.get("do"):
                case "ping":
                    pass
                case "want":
                    self._subscribe(guest, field(asked, "feeds", list))
                case "sheet":
                    reply["sheet"] = await self._ledger.sheet(field(asked, "number", int))
                case "button" if self._virtual:
                    await self._virtual.touch(guest, field(asked, "gesture", str))
                case _:
                    await self._desk.take(guest, asked)
        except Refused as refusal:
            reply["refused"] = str(refusal)
        if type(number := asked.get("id")) is int:
            guest.post(number, encoded({"reply": reply | {"id": number}}))

    def _subscribe(self, guest: Guest, names: list[object]) -> None:
        for feed in self.feeds:
            (feed.add if feed.name in ("state", *names) else feed.remove)(guest)

    async def _state(self) -> Json:
        return state.state(self._box)

    def _board(self) -> tuple[Lanes, int]:
        rules = self._box.settings.table.rules
        return rules.lanes, len(rules.scratch_fees)

    async def _board_figures(self) -> Json:
        lanes, scratches = self._board()
        rolls, unevenness = await in_slices(self._box, board_in_slices(lanes, scratches))
        return {"lanes": lanes, "scratches": scratches, "rolls": rolls, "unevenness": unevenness}

    async def _code(self) -> Json | None:
        if self.invitation is None:
            return None
        rows = ["".join(map(str, row)) for row in self.invitation.code]
        return {"address": self.invitation.address, "code": rows}


def _parsed(text: str | bytes) -> Json | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
