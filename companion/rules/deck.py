"""The betting slips, and how they go round."""

from random import Random

from companion.rules.board import HORSES
from companion.rules.house import Rules

Hand = tuple[int, ...]  # the horse of each slip


def set_aside(rules: Rules, players: int) -> int:
    """How many slips are dealt to nobody."""
    if rules.leftovers == "deal":
        return 0
    return len(HORSES) * rules.slips_per_horse % players


def deal(rules: Rules, players: int, chance: Random) -> tuple[Hand, ...]:
    """Shuffle, and deal clockwise from the first player."""
    slips = list(HORSES * rules.slips_per_horse)
    chance.shuffle(slips)
    dealt = slips[set_aside(rules, players) :]
    return tuple(tuple(sorted(dealt[seat::players])) for seat in range(players))
