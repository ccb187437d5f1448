"""`homestretch flash`: put the bridge's firmware on a Pico."""

from argparse import Namespace

from firmware_bridge.flash import flash


def main(args: Namespace) -> int:
    flash(args.port, lambda step: print(step, flush=True))
    return 0
