"""Working out the odds on the loop, a slice at a time. A thread would hold up the button."""

from collections.abc import Callable, Generator

from companion.daemon.clock import Clock
from companion.rules.race import Event, Setup
from companion.table.caller import Caller, Form
from companion.table.game import Game

STAND_BACK = 0.05  # seconds between slices while the button is down

Subject = tuple[Setup, tuple[Event, ...]]


class Oddsmaker:
    def __init__(self, clock: Clock, pressed: Callable[[], bool], done: Callable[[], None]) -> None:
        self._clock = clock
        self._pressed = pressed
        self._done = done
        self._caller = Caller()
        self._subject: Subject | None = None
        self._work: Generator[None, None, Form] | None = None
        self._form: Form | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def follow(self, game: Game) -> None:
        subject = _subject(game)
        if subject != self._subject:
            self._subject, self._form = subject, None
            work = self._work = subject and self._caller.form(*subject)
            if work:
                self._clock.soon(lambda: self._slice(work))

    def form(self, game: Game) -> Form | None:
        """None until it is ready, and never that of another roll."""
        return self._form if _subject(game) == self._subject else None

    def _slice(self, work: Generator[None, None, Form]) -> None:
        if work is not self._work:
            return
        if self._pressed():
            self._clock.at(self._clock.now() + STAND_BACK, lambda: self._slice(work))
            return
        try:
            next(work)
        except StopIteration as finished:
            self._work, self._form = None, finished.value
            self._done()
        else:
            self._clock.soon(lambda: self._slice(work))


def _subject(game: Game) -> Subject | None:
    return (game.record.setup, game.record.events) if game.race and game.preferences.odds else None
