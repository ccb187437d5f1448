"""Everything that the table sees and hears from the box itself."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.daemon.clock import Clock
from companion.daemon.interface import Snapshot
from companion.daemon.optional import Guard
from companion.daemon.painter import Painter
from companion.daemon.sound import TUNES, Sound, choose_tune
from companion.daemon.speech import awaits_remark, word_speech
from companion.devices import rewire
from companion.devices.device import Hardware
from companion.devices.patterns import numbered
from companion.devices.voice import NOT_INSTALLED, Voice
from companion.pictures.display import display_frame
from companion.pictures.frame import Frame, Size
from companion.pictures.pegboard import pegboard_frame
from companion.pictures.track import track_frame
from companion.rules.board import Lanes
from companion.rules.keys import Sections
from companion.table.console.inputs import Fault
from companion.table.console.view import View
from companion.words import phrases
from companion.words.values import Words
from hardware.devices import Panel

NEWS = 60.0  # seconds for which the table is told that the voice is not installed
# Seconds by which the display's dice start after the track's. Python runs one thread at a time, so
# the display's slower picture would otherwise hold up the track's answer to a press.
DISPLAY_LAG = 0.01


def _drawing(panel: Panel, holes: Lanes | None) -> Callable[[View, float], Frame]:
    if holes:
        return partial(pegboard_frame, size=panel.size, holes=holes)
    return partial(_draw_track, size=panel.size, mode=panel.mode)


def _draw_track(view: View, now: float, size: Size, mode: str) -> Frame:
    if view.trial and view.trial.figures and not view.asleep:
        return Frame(numbered(size, mode), None)
    return track_frame(view, now, size, mode)


def _report_voice_fault(clock: Clock, report: Callable[[Fault], None], sentence: str) -> None:
    """A box that has never been online has no espeak-ng, and its owner may have no log to read."""
    logged = Fault("voice", sentence=sentence)

    def show() -> None:
        report(replace(logged, words=phrases.NO_VOICE))
        clock.at(clock.now() + NEWS, lambda: report(logged))

    if sentence == NOT_INSTALLED:
        clock.soon(show)
    else:
        report(logged)


class Outputs:
    def __init__(
        self, hardware: Hardware, clock: Clock, report: Callable[[Fault], None], *, has_screen: bool
    ) -> None:
        self._painters = [
            Painter(name, panel, _drawing(panel, hardware.pegboards.get(name)), clock, report)
            for name, panel in hardware.tracks.items()
        ]
        display = hardware.display
        self._display = display and Painter(
            "display", display, display_frame, clock, report, press_lag=DISPLAY_LAG
        )
        self._painters += [self._display] if self._display else []
        self._has_screen = has_screen
        self._hardware = hardware
        self._rewired: Sections = {}  # the parts that a check has tried, as they are driven now
        self._lamps, self._lit = dict(hardware.lamps), False
        self._sound = hardware.buzzer and Sound(hardware.buzzer, clock, report)
        self._voice = Voice(
            partial(_report_voice_fault, clock, report),
            watch=Guard("voice's thread", report).watch,
        )
        self._sound_guard = Guard("sound", report)
        self._view: View | None = None
        self._prompt: tuple[Words, ...] = ()  # what the last screen had to say
        self._owes_call = False  # the voice is waiting for the caller's remark

    def present(self, now: Snapshot) -> None:
        trial = now.view.trial
        if trial or self._rewired:
            self._follow_check(now)
        self.show(now.view)
        self._light(on=now.awaits_roll or bool(trial and trial.part == "lamp"))
        if now.entries or self._owes_call or now.view.speech != self._prompt:
            with self._sound_guard.watch():
                self._make_heard(now)
        self._prompt = now.view.speech

    def _light(self, *, on: bool) -> None:
        if on != self._lit:
            self._lit = on
            for light in self._lamps.values():
                light(on)

    def _follow_check(self, now: Snapshot) -> None:
        """Drive the part that is on trial by the wiring being tried, and others by the settings."""
        trial = now.view.trial
        if trial and trial.part == "buzzer":
            if self._sound and not (self._view and self._view.trial == trial):
                self._sound.play(TUNES["win"])
            trial = None
        tried: Sections = {part: {} for part in self._rewired}
        if trial:
            tried[trial.part] = trial.keys
        for part, keys in tried.items():
            if (values := now.settings.wiring[part] | keys) != self._rewired.get(part):
                self._rewired[part] = values
                self._use_driver(part, rewire(part, values, self._hardware))

    def _use_driver(self, part: str, driver: Hardware) -> None:
        self._light(on=False)
        self._lamps = {name: light for name, light in self._lamps.items() if name != part}
        self._lamps |= driver.lamps
        for painter in self._painters:
            if painter.name == part and (panel := driver.display or driver.tracks.get(part)):
                painter.replace_panel(panel)

    def _make_heard(self, now: Snapshot) -> None:
        """A new call cuts the voice short. So does a new screen, such as the menu's next entry."""
        game, wanted = now.game, now.game.preferences
        calls = [e for e in now.entries if e.id != game.resumed and not e.is_news]
        for tune in map(choose_tune, calls):
            if self._sound and tune is not None:
                self._sound.play(tune if wanted.sound else ())
        is_call = bool(calls) or self._owes_call
        self._owes_call = is_call and awaits_remark(now)
        if self._owes_call or not wanted.voice:
            self._voice.hush()
            return
        speech = now.view.speech if now.view.speech != self._prompt else ()
        if is_call:
            speech = word_speech(now, now.view.speech)
        if speech:
            self._voice.say(game.style.speak(speech), wanted.language)

    def show(self, view: View) -> None:
        if not (self._has_screen or (self._display and self._display.well)):
            view = view._replace(display_down=True)
        if view != self._view:
            self._view = view
            for painter in self._painters:
                painter.show(view)

    def check(self, now: float) -> None:
        for painter in self._painters:
            painter.check(now)

    def close(self, *, keep_words: bool = False) -> None:
        for painter in self._painters:
            painter.close(blank=not (keep_words and painter is self._display))
        for light in self._lamps.values():  # a pin can keep its level after the program has gone
            light(False)
        for part in filter(None, (self._sound, self._voice)):
            part.close()
