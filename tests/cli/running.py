"""The daemon as a process of its own, as people and systemd start it."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-X", "utf8", "-m", "companion"]


def environment(home, **more):
    """Nothing of the user's own is read or written."""
    dropped = ("NOTIFY_SOCKET", "GPIOZERO_PIN_FACTORY", "NO_COLOR", "COLUMNS", "LINES")
    kept = {key: value for key, value in os.environ.items() if key not in dropped}
    return kept | {"HOME": str(home), "XDG_STATE_HOME": str(home / "state")} | more


def homestretch(home, *args, given=b""):
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=given,
        capture_output=True,
        env=environment(home),
        timeout=60,
    )
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()
