"""The table at one moment: the game, and everything about it that is not worth storing."""

from __future__ import annotations

from typing import NamedTuple

from companion.table.game import Game
from companion.table.gestures import Contact
from companion.table.inputs import Effect
from companion.table.menu import Menu
from companion.table.view import Cue

IDLE = 600.0  # seconds until the displays sleep


class Press(NamedTuple):
    button: str
    contact: Contact
    moment: int  # the game's, when it began
    in_menu: bool  # when it began
    counts: bool  # not in a pause, and not the press that woke the box


class Table(NamedTuple):
    game: Game
    touched: float  # when somebody last did something
    since: float  # when the words on the display came up
    presses: tuple[Press, ...] = ()
    menu: Menu | None = None
    dial: int | None = None  # the answer so far, once it has been tapped
    paused_until: float = float("-inf")  # forgotten once it has passed
    cue: Cue | None = None
    notice: str = ""
    notice_until: float = 0.0
    asleep: bool = False

    @property
    def awaits_roll(self) -> bool:
        """Whether a press, now, would roll."""
        game = self.game
        busy = self.menu or self.asleep or self.paused_until > float("-inf")
        return game.phase == "roll" and game.preferences.button_rolls and not busy

    def delayed(self, seconds: float) -> Table:
        """A roll that is shown late, after a slow disk, keeps all its animation and its pause."""
        cue = self.cue and self.cue._replace(at=self.cue.at + seconds)
        pause = self.paused_until + seconds
        return self._replace(cue=cue, since=self.since + seconds, paused_until=pause)

    def live(self, press: Press) -> bool:
        """Whether letting go would still do what it was pressed for."""
        same = press.moment == self.game.moment and press.in_menu == (self.menu is not None)
        return press.counts and same


class Stepped(NamedTuple):
    table: Table
    effects: tuple[Effect, ...] = ()
