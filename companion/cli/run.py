"""`homestretch run`: put the box together, play until told to stop, and take it apart."""

from argparse import Namespace
from contextlib import ExitStack
from random import Random, SystemRandom

from companion.daemon import service
from companion.daemon.box import Box, Parts
from companion.daemon.clock import loop_clock
from companion.daemon.console import keyboard
from companion.daemon.console.lines import Lines
from companion.daemon.rig import mock_rig, real_rig
from companion.daemon.settings_keeper import flagged, stamp
from companion.files import places
from companion.files.errors import BadInput, Failure
from companion.files.settings import (
    Settings,
    last_good_wiring,
    load_settings,
    players_from,
    remember_wiring,
)
from companion.files.store import NoStore, Store, in_use
from companion.phone import Door
from companion.table.game import Luck
from companion.table.preferences import Changes

_SECRET_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 16 of these 32 are 80 bits


def main(args: Namespace) -> int:
    flags = _flags(args)
    folder = places.state_dir(args.state_dir, args.mock)
    path = places.settings_path(args.config, folder)
    make_rig = mock_rig if args.mock else real_rig
    unattended = service.unattended() or keyboard.in_background()
    piped = args.mock and not keyboard.is_interactive() and not unattended
    keeps = not piped or args.state_dir is not None
    reads = keeps or args.config is not None
    while True:
        seen = stamp(path)
        try:
            settings = load_settings(path, must_exist=bool(args.config)) if reads else Settings()
            rig = make_rig(flagged(settings, flags))
            store = Store(folder) if keeps else NoStore()
            break
        except (BadInput, Failure) as error:
            if not service.unattended() or in_use(folder):
                raise
            from companion.daemon.standby import stand_by

            if not stand_by(error, make_rig(last_good_wiring(folder)), path, seen, folder):
                return 0
    if keeps:
        remember_wiring(folder, settings)
    luck = Luck(SystemRandom() if args.seed is None else Random(args.seed), _secret)
    power_off = service.power_off if service.under_systemd() and not args.mock else None
    log = Lines(must_be_heard=piped)
    parts = Parts(rig, store, settings, path if keeps else None, flags, luck, log, power_off)
    _play(parts, mock=args.mock, piped=piped)
    return 0


def _play(parts: Parts, *, mock: bool, piped: bool) -> None:
    with loop_clock() as clock, ExitStack() as stack:
        terminal = None
        if keyboard.is_interactive():
            from companion.daemon.console.terminal import Terminal

            terminal = Terminal()
            parts = parts._replace(log=terminal, has_screen=True)
            stack.enter_context(keyboard.taken_over())
            stack.callback(terminal.close)
            clock.on_signal("SIGWINCH", terminal.redraw)
        box = Box(clock, parts)
        stack.callback(box.close)
        door = Door(box, mock, terminal.show_address if terminal else parts.log.say)
        stack.callback(door.close)

        def after_first_frame() -> None:
            service.notify("READY=1")
            door.open()

        box.start(after_first_frame)
        if terminal:
            terminal.attach(box)
        elif piped:
            from companion.daemon.console.piped import read_pipe

            read_pipe(box, 0)
        clock.run()
        service.notify("STOPPING=1")


def _flags(args: Namespace) -> Changes:
    flags: Changes = {}
    if args.deal:
        flags["table"] = {"deal": True}
    if args.players is not None:
        flags.setdefault("table", {})["players"] = list(players_from(args.players, "--players"))
    if args.bridge is not None:
        flags["bridge"] = {"port": args.bridge}
        try:
            flagged(Settings(), flags)
        except BadInput as error:
            raise BadInput("--bridge", error.problem) from None
    return flags


def _secret() -> str:
    return "".join(SystemRandom().choices(_SECRET_LETTERS, k=16))
