"""Everything that the table sees and hears."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.daemon.clock import Clock
from companion.daemon.faults import Faults
from companion.daemon.painter import HUNG, Painter
from companion.daemon.rig import Rig
from companion.daemon.sound import TUNES, Sound
from companion.pictures.display import display_frame
from companion.pictures.track import track_frame
from companion.table.calls import Call
from companion.table.preferences import Preferences
from companion.table.view import View

if TYPE_CHECKING:
    from companion.daemon.voice import Voice

# Threads share one interpreter, and the track is what people watch: it draws first.
DISPLAY_WAITS = 0.004


class Outputs:
    def __init__(self, rig: Rig, clock: Clock, faults: Faults, log: Callable[[str], None]) -> None:
        self._clock = clock
        self._faults = faults
        self._log = log
        self._lamp = rig.bridge
        self._lit = False
        self._tracks = [
            Painter(
                name, panel, partial(track_frame, size=panel.size, mode=panel.mode), clock, faults
            )
            for name, panel in (("matrix", rig.matrix), ("bridge", rig.bridge))
            if panel
        ]
        self._display = rig.display and Painter(
            "display", rig.display, display_frame, clock, faults
        )
        self._painters = self._tracks + ([self._display] if self._display else [])
        self._sound = rig.buzzer and Sound(rig.buzzer, clock, log)
        self._voice: Voice | None = None
        self._view: View | None = None

    @property
    def display_down(self) -> bool:
        return self._display is None or "display" in self._faults

    def after_first_frame(self, call: Callable[[], None]) -> None:
        """Once each panel has shown something or failed to, or a hung one has had its time."""
        waiting = {painter.name for painter in self._painters} or {"no panel"}

        def tried(names: set[str]) -> None:
            if waiting and waiting <= names:
                call()
            waiting.difference_update(names)

        for painter in self._painters:
            painter.on_first_try = partial(tried, {painter.name})
        patience = HUNG if self._painters else 0
        self._clock.at(self._clock.now() + patience, partial(tried, set(waiting)))

    def show(self, view: View) -> None:
        before, self._view = self._view, view
        for track in self._tracks:
            track.show(view)
        if before and view.tumbling is not None and before.tumbling is None:
            self._clock.at(self._clock.now() + DISPLAY_WAITS, self._show_words)
        elif view.tumbling is None:
            self._show_words()

    def light(self, on: bool) -> None:
        if self._lamp and on != self._lit:
            self._lit = on
            self._lamp.light(on)

    def announce(self, call: Call, wanted: Preferences) -> None:
        if self._sound and call.kind in TUNES:
            self._sound.play(TUNES[call.kind] if wanted.sound else ())
        if wanted.voice and call.speech:
            self._speaker().say(call.speech)
        elif self._voice and call.speech:
            self._voice.hush()

    def remark(self, speech: str, wanted: Preferences) -> None:
        if wanted.voice:
            self._speaker().add(speech)

    def check(self, now: float) -> None:
        for painter in self._painters:
            painter.check(now)

    def close(self, *, keep_words: bool = False) -> None:
        for painter in self._painters:
            painter.close(blank=not (keep_words and painter is self._display))
        for part in (self._sound, self._voice):
            if part:
                part.close()

    def _show_words(self) -> None:
        if self._display and self._view:
            self._display.show(self._view)

    def _speaker(self) -> Voice:
        if self._voice is None:
            from companion.daemon.voice import Voice

            self._voice = Voice(lambda sentence: self._clock.soon(lambda: self._log(sentence)))
        return self._voice
