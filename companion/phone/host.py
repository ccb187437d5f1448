"""Listening where the settings say, and telling the table how to get in or why it can't."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from typing import Any, NamedTuple

from websockets.asyncio.server import Server, serve

from companion.daemon.box import Box
from companion.files.settings import PhoneSettings
from companion.phone import address, limits, site
from companion.phone.aside import aside
from companion.phone.guest import SWITCHED_OFF
from companion.phone.party import Party
from companion.table.view import Invitation

LOOPBACK, ANYWHERE = "127.0.0.1", "0.0.0.0"
RETRY = 3.0  # seconds between looks at the network, and at a busy port
HEAD_START = 0.008  # seconds in which the box shows a change before the phones are told
LONGEST_LINE = 76
STARTING = "starting…"


class _Spot(NamedTuple):
    address: str
    port: int


class Host:
    def __init__(self, box: Box, mock: bool, show_address: Callable[[str], None]) -> None:
        self._box = box
        self._mock = mock
        self._show_address = show_address
        self._loop = asyncio.get_running_loop()
        self._party = Party(box, mock)
        self._lobby = limits.Lobby()
        self._server: Server | None = None
        self._spot: _Spot | None = None  # as asked for, once it is being listened on
        self._port = 0  # as it came out
        self._acted_on: object = None
        self._changed = asyncio.Event()
        self._due = False
        self._invited: object = None
        self._said = self._shown = ""

    async def run(self) -> None:
        self._box.watch(self._watch)
        try:
            async with asyncio.TaskGroup() as tasks:
                for feed in self._party.feeds:
                    tasks.create_task(feed.run())
                while True:
                    self._changed.clear()
                    unsettled = await self._adjust()
                    with suppress(TimeoutError):
                        async with asyncio.timeout(RETRY if unsettled else None):
                            await self._changed.wait()
        finally:
            self._stop_listening()
            self._party.cut()

    def _watch(self) -> None:
        if not self._due:
            self._due = True
            self._loop.call_later(HEAD_START, self._follow)

    def _follow(self) -> None:
        self._due = False
        if self._wishes() != self._acted_on:
            self._changed.set()
        self._party.follow()

    def _wishes(self) -> tuple[PhoneSettings, str]:
        return self._box.settings.phones, self._box.table.game.night.secret

    async def _adjust(self) -> bool:
        """Returns whether to look again by and by."""
        phones, secret = self._acted_on = self._wishes()
        named = "" if ip_address(phones.address or 0).is_unspecified else phones.address
        spot = _Spot(LOOPBACK, phones.port) if self._mock else None
        if phones.enabled:
            spot = _Spot(phones.address or ANYWHERE, phones.port)
        else:
            self._party.show_out(SWITCHED_OFF, stays=lambda line: self._mock and line.is_local)
        try:
            await self._listen(spot)
        except OSError as error:
            assert spot is not None
            words, sentence = _trouble(error, spot)
            self._say(sentence)
            await self._invite(None, secret, words)
            return True
        if self._mock:
            near = address.place((phones.enabled and named) or LOOPBACK, self._port)
            self._show(address.link(near, secret))
        if not phones.enabled:
            self._said = ""
            await self._invite(None, secret, STARTING)
            return False
        found: str | None = named or await aside(address.lan_address)
        where = found and address.place(found, self._port)
        self._say(
            f"Phones join at {where}, with the code on the display."
            if where
            else "Phones can't join: there is no network. Connect the box to the Wi-Fi."
        )
        await self._invite(where, secret, "no network")
        return not named

    async def _listen(self, spot: _Spot | None) -> None:
        if spot == self._spot:
            return
        # A port that was free by chance is kept, for the pages that are open.
        same_port = spot and self._spot and spot.port == self._spot.port
        self._stop_listening()
        if spot is None:
            return
        try:
            plug = _bound(spot.address, self._port if same_port else spot.port)
        except OSError:
            if not (self._mock and spot.port == PhoneSettings().port):
                raise
            plug = _bound(spot.address, 0)  # so that two mock runs both work
        quiet = logging.getLogger(__name__)
        quiet.disabled = True  # a stranger's bad request is nothing for the table's log
        line: Any = partial(limits.Line, lobby=self._lobby)
        self._server = await serve(
            self._party.receive,
            sock=plug,
            create_connection=line,
            process_request=site.answer,
            compression=None,
            server_header=None,
            open_timeout=limits.PATIENCE,
            close_timeout=limits.PATIENCE,
            max_size=limits.LONGEST_MESSAGE,
            logger=quiet,
        )
        self._spot, self._port = spot, plug.getsockname()[1]

    def _stop_listening(self) -> None:
        if self._server:
            self._server.server.close()  # at once, and with the pages left connected
        self._server = self._spot = None
        self._lobby.clear()

    async def _invite(self, where: str | None, secret: str, why_not: str) -> None:
        if (where, secret, why_not) == self._invited:
            return
        self._invited = where, secret, why_not
        code: Invitation | None = None
        if where:
            self._post(None, STARTING)  # the old code lets nobody in
            code = await aside(partial(address.invitation, where, secret))
        self._post(code, why_not)

    def _post(self, code: Invitation | None, why_not: str) -> None:
        self._party.invitation = code
        self._box.invite(code, why_not)
        self._watch()

    def _say(self, sentence: str) -> None:
        if sentence != self._said:
            self._said = sentence
            self._box.log.say(sentence)

    def _show(self, link: str) -> None:
        if link != self._shown:
            self._shown, line = link, f"Virtual table: {link}"
            self._show_address(line if len(line) <= LONGEST_LINE else link)


def _bound(where: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in where else socket.AF_INET
    both = where == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((where, port), family=family, dualstack_ipv6=both)


def _trouble(error: OSError, spot: _Spot) -> tuple[str, str]:
    """A few words for the display, and a sentence for the log."""
    other_port = "Give [phones] another port."
    if error.errno == errno.EADDRINUSE:
        words, cause = f"port {spot.port} is busy", f"another program has the port. {other_port}"
    elif error.errno == errno.EACCES:
        words, cause = f"port {spot.port} is barred", f"the system keeps that port. {other_port}"
    elif error.errno == errno.EADDRNOTAVAIL:
        words = "no network"
        cause = 'this machine has no such address now. Connect it, or set [phones] address = "".'
    else:
        words, cause = "can't listen", f"{error.strerror}. Check the address and port in [phones]."
    return words, f"The page for phones can't open at {address.place(*spot)}: {cause}"
