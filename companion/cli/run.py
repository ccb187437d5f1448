"""`homestretch run`: put the box together, play until told to stop, and take it apart."""

import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from random import Random, SystemRandom

from companion.daemon import service
from companion.daemon.box import Box, Parts
from companion.daemon.clock import LoopClock
from companion.daemon.console import keyboard
from companion.daemon.console.lines import Lines
from companion.daemon.rig import Rig, bridge_rig, mock_rig, real_rig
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
from companion.table.view import View
from hardware.devices import DeviceError
from hardware.pins import NoPins, open_pins

CLOSING = 2.0  # seconds that the devices and the store get to finish
FIRST_FRAME = 2.0  # seconds after which a hung bus no longer holds up the rest of the start
_SECRET_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 16 of these 32 are 80 bits


def main(args: Namespace) -> int:
    flags = _flags(args)
    folder = places.state_dir(args.state_dir, args.mock)
    path = places.settings_path(args.config, folder)
    make_rig = mock_rig if args.mock else real_devices
    piped = args.mock and not keyboard.is_interactive() and not _unattended()
    keeps = not piped or args.state_dir is not None
    while True:
        seen = stamp(path)
        try:
            reads = keeps or args.config is not None
            settings = load_settings(path, must_exist=bool(args.config)) if reads else Settings()
            rig = make_rig(flagged(settings, flags))
            store = Store(folder) if keeps else NoStore()
            break
        except (BadInput, Failure) as error:
            if not _unattended() or in_use(folder):
                raise
            if not _stand_by(error, make_rig(last_good_wiring(folder)), path, seen, folder):
                return 0
    luck = Luck(SystemRandom() if args.seed is None else Random(args.seed), _secret)
    power_off = service.power_off if service.under_systemd() and not args.mock else None
    log = Lines(must_be_heard=piped)
    parts = Parts(rig, store, settings, path if keeps else None, flags, luck, log, power_off)
    _play(parts, mock=args.mock, piped=piped, folder=folder if keeps else None)
    return 0


def _play(parts: Parts, *, mock: bool, piped: bool, folder: Path | None) -> None:
    with ExitStack() as stack:
        clock = _clock(stack)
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
        started = False

        def after_first_frame() -> None:
            nonlocal started
            if not started:
                started = True
                service.notify("READY=1")
                door.open()
                if folder and service.under_systemd():
                    remember_wiring(folder, parts.settings)

        box.outputs.after_first_frame(after_first_frame)
        clock.at(clock.now() + FIRST_FRAME, after_first_frame)
        box.start()
        if terminal:
            terminal.attach(box)
        elif piped:
            from companion.daemon.console.piped import read_pipe

            read_pipe(box, 0)
        clock.run()
        service.notify("STOPPING=1")


def _stand_by(error: Exception, rig: Rig, path: Path, seen: object, folder: Path) -> bool:
    """Show the error until a file has changed (True), or the service is stopped."""
    from companion.daemon.standby import Standby

    log = Lines().say
    log(str(error))
    words = str(error).replace(f"{path.parent}{os.sep}", "").replace(f"{folder}{os.sep}", "")
    view = View("", "Check settings" if isinstance(error, BadInput) else "Can't start", (words,))
    before = seen, stamp(folder)
    with ExitStack() as stack:
        clock = _clock(stack)
        standby = Standby(clock, rig, view, lambda: (stamp(path), stamp(folder)) != before, log)
        stack.callback(standby.close)
        service.notify(f"READY=1\nSTATUS={' '.join(words.split())}")
        clock.run()
    service.notify("STATUS=")
    return standby.is_mended


def _clock(stack: ExitStack) -> LoopClock:
    clock = LoopClock()
    stack.callback(clock.close, CLOSING)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        clock.on_signal(name, clock.stop)
    return clock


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


def _unattended() -> bool:
    """Whether this is the service, with nobody at its input."""
    if not service.under_systemd():
        return False
    return sys.stdin is None or os.path.samestat(os.fstat(0), os.stat(os.devnull))


def real_devices(settings: Settings) -> Rig:
    bridged = settings.bridge.port != "none"
    try:
        open_pins()
    except NoPins as error:
        if not bridged:
            raise DeviceError(error.problem, f"{error.fix} With a Pico, add --bridge.") from None
        Lines().say(f"{error.problem}: playing with the bridge alone.")
        return bridge_rig(settings)
    except DeviceError as error:
        # At boot the pins can come after the service, which keeps trying.
        if not (bridged or service.under_systemd()):
            also = "" if "--mock" in error.fix else " Or add --mock to use virtual devices."
            raise DeviceError(error.problem, error.fix + also) from None
    return real_rig(settings)


def _secret() -> str:
    return "".join(SystemRandom().choices(_SECRET_LETTERS, k=16))
