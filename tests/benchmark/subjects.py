"""Starting the floor and the daemon, and giving orders to the probes inside them."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random

from companion.files.store import Store
from companion.rules.house import house_rules
from companion.rules.night import Night, numbered_players
from companion.rules.race import Roll

ROOT = Path(__file__).parents[2]
# No pauses, so that a press may also fall into the last roll's animation.
SETTINGS = "[table]\nplayers = 4\ndeal = true\npause_after_move = 0\npause_after_payment = 0\n"


class Subject:
    def __init__(self, module, *flags):
        self.started = time.monotonic()
        self._process = subprocess.Popen(
            [sys.executable, "-m", f"tests.benchmark.{module}", *map(str, flags)],
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.start_time = self.ask("first_frame")[0] - self.started

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.communicate()

    def ask(self, *order):
        print(*order, file=self._process.stdin, flush=True)
        said = []
        for line in self._process.stderr:
            if line.startswith("="):
                return [float(figure) for figure in line.split()[1:]]
            said = [*said[-30:], line]
            if line.startswith("RuntimeError"):
                break
        raise RuntimeError(f"no answer to {order}:\n{''.join(said)}")


def floor():
    return Subject("floor")


def daemon(folder, settings=""):
    folder.mkdir(exist_ok=True)
    (folder / "settings.toml").write_text(SETTINGS + settings)
    box = Subject("daemon", "--state-dir", folder, "--seed", 1)
    box.button_time = box.ask("listening")[0] - box.started
    return box


def store_races(folder, count):
    """One night of whole races, the last of them under way."""
    chance, store, players = Random(1), Store(folder), numbered_players(4)
    night = Night(1, True, "a" * 16, listed=players).with_players(players)
    for number in range(1, count + 1):
        night = night.with_next_race(house_rules(), chance)
        race, rolls = night.current.race(), []
        while not race.winner and (number < count or len(rolls) < 10):
            dice = chance.randint(1, 6), chance.randint(1, 6)
            rolls.append(Roll(sum(dice), dice))
            race = race.after(rolls[-1])
        night = night.with_current(night.current.with_events(tuple(rolls), race))
        store.stage(night)
    store.flush()
    store.close()
