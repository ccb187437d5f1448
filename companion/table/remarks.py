"""What is worth saying about a move."""

from __future__ import annotations

from typing import NamedTuple

from companion.rules.race import Race

TIE = 1e-12  # chances closer than this differ by rounding alone
CONTENDER = 0.3  # below this the lead changes all the time, and is no news
CLEAR_LEAD = 0.05
LONG_ODDS = 0.035  # up to what is shown as 3%
QUIET_MOVES = 3  # between remarks, unless a horse is about to win


class Remark(NamedTuple):
    horses: tuple[int, ...]
    words: str


class Story(NamedTuple):
    """What the caller remembers of the race so far."""

    lowest: tuple[tuple[int, float], ...] = ()  # each horse's worst chance since the gate
    tipped: int | None = None  # the favourite that the table last heard of
    level: tuple[int, ...] = ()  # the pair last called neck and neck
    quiet: int = 0  # moves since the gate or the last remark

    @staticmethod
    def at_the_gate(win: dict[int, float]) -> Story:
        best = favourites(win)
        return Story(tuple(win.items()), best[0] if len(best) == 1 else None)

    def after_move(
        self, race: Race, horse: int, win: dict[int, float]
    ) -> tuple[Story, Remark | None]:
        if race.winner:
            worst = dict(self.lowest)[horse]
            comeback = Remark((horse,), f"came back from {percent(worst)}")
            return self, comeback if worst < LONG_ODDS else None

        lowest = tuple((each, min(worst, win[each])) for each, worst in self.lowest)
        story = self._replace(lowest=lowest, quiet=self.quiet + 1)
        rested = self.quiet >= QUIET_MOVES
        first, second, third = sorted(win, key=win.__getitem__, reverse=True)[:3]
        clear = win[first] - win[second] >= CLEAR_LEAD

        # In a lane of two, every first move would be news.
        if race.to_go(horse) == 1 and (rested or race.rules.lane(horse) > 2):
            tipped = horse if horse == first and clear else self.tipped
            return story._replace(quiet=0, tipped=tipped), Remark((horse,), "is one from home")
        if not rested:
            return story, None
        if clear and horse == first != self.tipped and win[horse] >= CONTENDER:
            return story._replace(quiet=0, tipped=horse), Remark((horse,), "is now favourite")
        pair = tuple(sorted((first, second)))
        two_horse_race = win[second] >= CONTENDER and win[second] - win[third] >= CLEAR_LEAD
        if two_horse_race and not clear and horse in pair and pair != self.level:
            return story._replace(quiet=0, tipped=None, level=pair), Remark(pair, "neck and neck")
        return story, None


def favourites(win: dict[int, float]) -> tuple[int, ...]:
    best = max(win.values())
    return tuple(horse for horse, chance in win.items() if best - chance < TIE)


def percent(chance: float, decimals: int = 0) -> str:
    """The chance of a horse that can still win and still lose: so never 0% or 100%."""
    step = 10.0**-decimals
    shown = round(100 * chance, decimals)
    if shown <= 0:
        return f"<{step:.{decimals}f}%"
    if shown >= 100:
        return f">{100 - step:.{decimals}f}%"
    return f"{shown:.{decimals}f}%"
