"""Kill the daemon at random moments: `python -m tests.durability.kills [--kills N] [--seed N]`.

After each kill the store must hold what it held before, then exactly what was shown since, then at
most one step that was saved but not yet shown. The next daemon must go on from there.
"""

import re
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from random import Random

from companion.files.store import read_night
from companion.rules.settle import standings

MOST_STEPS = 70  # in one life: enough to meet finishes and checkpoints
_OPENING = re.compile(r"Race (\d+): Ante")
_ROLL = re.compile(r"(?:Scratch roll|(Player \d) rolls) \d+ \((\d)\+(\d)\)")


def stored_steps(night):
    """Each race's number, and after it who rolled what."""
    steps = []
    for record in night.races if night else ():
        steps.append(record.number)
        race = record._replace(events=()).race()
        for roll in record.events:
            roller = None if race.roller is None else record.setup.players[race.roller]
            steps.append((roller, *roll.dice))
            race = race.after(roll)
    return steps


def shown_steps(lines):
    steps = []
    for line in lines:
        if opening := _OPENING.match(line):
            steps.append(int(opening[1]))
        elif roll := _ROLL.match(line):
            steps.append((roll[1], int(roll[2]), int(roll[3])))
    return steps


def one_life(folder, chance, *, starting):
    """The lines that a daemon printed before it was killed, in play or while `starting`."""
    flags = ["--mock", "--deal", "--players", "4", "--seed", str(chance.randrange(10**9))]
    command = [sys.executable, "-X", "utf8", "-m", "companion", "run", *flags]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*command, "--state-dir", folder], encoding="utf-8", **pipes) as daemon:
        try:
            daemon.stdin.write("\n" * 10 * MOST_STEPS)
            daemon.stdin.flush()
            if starting:
                lines = []
                time.sleep(chance.uniform(0, 0.4))
            else:
                lines = [daemon.stdout.readline() for _ in range(chance.randint(2, MOST_STEPS))]
                time.sleep(chance.uniform(0, 0.01))
            ended = daemon.poll()
        finally:
            daemon.kill()
        lines += daemon.stdout.readlines()
        log = daemon.stderr.read()
    assert ended is None, f"the daemon stopped by itself: {log}"
    assert not list(folder.glob("*damaged*")), f"a kill was taken for damage: {log}"
    return lines


def run(folder, kills, seed):
    """Raises AssertionError at the first roll that is lost or repeated."""
    chance, night, counts = Random(seed), None, Counter()
    for kill in range(kills):
        lines = one_life(folder, chance, starting=kill % 5 == 3)
        if night and night.current and lines:
            resumed = f"Resumed · race {night.current.number} · pot {night.current.race().pot}"
            assert lines[0].startswith(resumed), f"kill {kill}: {lines[0]!r} is not {resumed!r}"
        shown = shown_steps(lines)
        expected = stored_steps(night) + shown
        night = read_night(folder)
        stored = stored_steps(night)
        assert stored[: len(expected)] == expected, f"kill {kill}: a shown step is not stored"
        assert len(stored) - len(expected) <= 1, f"kill {kill}: steps are stored twice, or unseen"
        counts["steps shown"] += len(shown)
        counts["kills between a commit and its call"] += len(stored) - len(expected)
        counts["kills before the first call"] += not lines
    assert sum(standings(night).balances.values()) == 0
    counts["races"] = len(night.races)
    return counts


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts = run(Path(folder), args.kills, args.seed)
    print(f"{args.kills} kills: no shown roll was lost, and none was repeated.")
    for what, count in counts.items():
        print(f"{count:>7} {what}")


if __name__ == "__main__":
    main()
