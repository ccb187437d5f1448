"""The box: inputs go through the table one at a time, to the store, and only then to the outputs.

Everything here runs on the loop. `table` and `view` are what people have been shown.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.daemon import saver, service
from companion.daemon.buttons import ButtonWatch
from companion.daemon.clock import Clock, Timer
from companion.daemon.faults import Fault, Faults
from companion.daemon.goodbye import Goodbye
from companion.daemon.oddsmaker import Oddsmaker
from companion.daemon.outputs import Outputs
from companion.daemon.rig import Rig, wiring
from companion.daemon.settings_keeper import SettingsKeeper
from companion.files.settings import Settings
from companion.files.store import NoStore, Store
from companion.rules.night import Record
from companion.table.actions import Prefer
from companion.table.caller import Form
from companion.table.calls import Call
from companion.table.game import Luck
from companion.table.inputs import Change, Effect, Input, Notice, Refusal, ShutDown, Tick
from companion.table.play import begin
from companion.table.preferences import Changes
from companion.table.presenter import Around, view_changes_at, view_of
from companion.table.state import Stepped, Table
from companion.table.step import deadline, step
from companion.table.view import Invitation

NEWS = 60.0  # seconds for which the table is told of a repaired database
TOO_LATE = "Somebody else was quicker"

Reply = Callable[[str | None], None]  # gets the words of a refusal, or None when it is done


class Log(Protocol):
    def call(self, line: str) -> None: ...

    def say(self, sentence: str) -> None:
        """About the box, not the game."""


class Parts(NamedTuple):
    rig: Rig
    store: Store | NoStore
    settings: Settings  # as the file has them
    settings_path: Path | None  # None: changes are not saved
    flags: Changes
    luck: Luck
    log: Log
    power_off: Callable[[], str | None] | None = None
    has_screen: bool = False  # a terminal shows the words, so a missing display is no loss


class Box:
    def __init__(self, clock: Clock, parts: Parts) -> None:
        self.clock, self.rig, self.log = clock, parts.rig, parts.log
        self._parts = parts
        self._inputs: deque[tuple[Input, int | None, Reply | None]] = deque()
        self._saving = False
        self._timer: Timer | None = None
        self._watchers: list[Callable[[], None]] = []
        self._when_settled: list[Callable[[], None]] = []
        self._invited = Around()
        self._owes_remark = False
        self._faults = faults = Faults(clock, self.log.say, self._show)
        self._keeper = SettingsKeeper(
            parts.settings_path, parts.settings, parts.flags, clock, faults, self._edited
        )
        game, said = begin(parts.store.night, self.settings.table, parts.luck)
        self.table = Table(game, touched=clock.now(), since=clock.now())
        self._outputs = Outputs(parts.rig, clock, faults, self.log.say)
        self._saver = saver.Saver(parts.store, clock, faults, self._repaired)
        self._odds = Oddsmaker(clock, self._pressed, self._show)
        self._goodbye = Goodbye(clock, parts.power_off, self._still_on)
        self._buttons: list[ButtonWatch] = []
        self._opening = Stepped(self.table, said)
        self.view = view_of(self.table, self._around(), clock.now())

    @property
    def settings(self) -> Settings:
        return self._keeper.settings

    @property
    def form(self) -> Form | None:
        return self._odds.form(self.table.game)

    def start(self, then: Callable[[], None] = lambda: None) -> None:
        """The first frame comes first: the buttons' library loads after it, and `then` too."""

        def lit() -> None:
            for name, button in (("button", self.rig.button), ("bridge's button", self.rig.bridge)):
                if button:
                    watch = ButtonWatch(name, button, self.send, self.clock, self._faults)
                    self._buttons.append(watch)
            then()

        self._outputs.after_first_frame(lit)
        self._outputs.show(self.view)
        self._commit(self._opening, None)
        if self.rig.button is None:
            self.log.say("There are no GPIO pins here, so the bridge plays alone.")
        self._advise()
        self._beat()

    def close(self) -> None:
        self._outputs.close(keep_words=self._goodbye.powering_off)
        for button in self._buttons:
            button.close()
        self._saver.close()
        self._keeper.close()

    def send(self, given: Input, reply: Reply | None = None, moment: int | None = None) -> None:
        """With a `moment`, it counts only if the game is still at that one."""
        self._inputs.append((given, moment, reply))
        self._take_inputs()

    def change(self, changes: Changes, renames: tuple[tuple[int, str], ...] = ()) -> None:
        """Change the settings, and save them. Raises BadInput."""
        self._keeper.change(changes)
        self.send(Prefer(self.settings.table, renames))

    def watch(self, watcher: Callable[[], None]) -> None:
        """It is called whenever anything may have changed, a press included: be quick."""
        self._watchers.append(watcher)

    def when_settled(self, call: Callable[[], None]) -> None:
        """Once every input has been stored and called, with its odds."""
        self._when_settled.append(call)
        self._tell_settled()

    def races(self, then: Callable[[list[Record]], None]) -> None:
        """Every race of the night, read on the store's thread."""
        self._saver.races(self.table.game.night.number, then)

    def invite(self, invitation: Invitation | None, why_not: str = "") -> None:
        self._invited = Around(invitation=invitation, no_invitation=why_not)
        self._show()

    def _take_inputs(self) -> None:
        while self._inputs and not self._saving:
            given, moment, reply = self._inputs.popleft()
            closed = self._goodbye.view is not None and not isinstance(given, Tick)
            if closed or moment not in (None, self.table.game.moment):
                stepped = Stepped(self.table, (Refusal(TOO_LATE),))
            else:
                stepped = step(self.table, given, self.clock.now(), self._parts.luck)
            if stepped.table.game.night is self.table.game.night:
                self._odds.follow(stepped.table.game)
                self._adopt(stepped, reply)
            else:
                self._commit(stepped, reply)

    def _commit(self, stepped: Stepped, reply: Reply | None) -> None:
        began = self.clock.now()

        def saved() -> None:
            self._saving = False
            table = stepped.table.delayed(self.clock.now() - began)
            self._adopt(stepped._replace(table=table), reply)
            self._take_inputs()

        self._saving = True
        self._saver.save(stepped.table.game.night, saved)
        self._odds.follow(stepped.table.game)  # while the disk is busy

    def _adopt(self, stepped: Stepped, reply: Reply | None) -> None:
        self.table, effects = stepped
        if calls := [effect for effect in effects if isinstance(effect, Call)]:
            self._owes_remark = calls[-1].kind in ("move", "win")
        self._show(effects)
        if reply:
            reply(next((e.words for e in effects if isinstance(e, Refusal)), None))

    def _show(self, effects: tuple[Effect, ...] = ()) -> None:
        if self._saving:
            return  # it is shown with the roll
        now, table, around = self.clock.now(), self.table, self._around()
        view = self._goodbye.view or view_of(table, around, now)
        if view != self.view:
            self.view = view
            self._outputs.show(view)
        self._outputs.light(table.awaits_roll)
        self._set_timer(deadline(table), view_changes_at(table, now))
        for effect in effects:
            self._carry_out(effect)
        if self._owes_remark and around.form:
            self._owes_remark = False
            if around.form.remark:
                self.log.call(around.form.remark)
                self._outputs.remark(around.form.speech, table.game.preferences)
        for watcher in self._watchers:
            watcher()
        self._tell_settled()

    def _carry_out(self, effect: Effect) -> None:
        if isinstance(effect, Call):
            self.log.call(effect.text)
            self._outputs.announce(effect, self.table.game.preferences)
        elif isinstance(effect, Change):
            self.clock.soon(lambda: self.change(effect.changes))
        elif isinstance(effect, ShutDown):
            view = self._goodbye.begin(saved=saver.PART not in self._faults)
            self.log.say(f"{view.headline}. {view.details[0]}.")
            self.clock.soon(self._show)

    def _around(self) -> Around:
        return self._invited._replace(
            form=self.form,
            warnings=self._faults.warnings,
            display_down=self._outputs.display_down and not self._parts.has_screen,
        )

    def _set_timer(self, *times: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        when = min((time for time in times if time is not None), default=None)
        self._timer = None if when is None else self.clock.at(when, lambda: self.send(Tick()))

    def _tell_settled(self) -> None:
        while self._when_settled and not (self._saving or self._inputs or self._odds.busy):
            self._when_settled.pop(0)()

    def _pressed(self) -> bool:
        return self.view.tumbling is not None and not self._saving

    def _edited(self, before: Settings) -> None:
        if wiring(before) != wiring(self.settings):
            self.log.say("The new wiring applies once Homestretch is restarted.")
        if before.table.rules.lanes != self.settings.table.rules.lanes:
            self._advise()
        self.send(Prefer(self.settings.table))

    def _advise(self) -> None:
        for advice in self.rig.advice(max(self.settings.table.rules.lanes)):
            self.log.say(advice)

    def _repaired(self, words: str, sentence: str) -> None:
        self._faults.note_for(NEWS, Fault(words, sentence))

    def _still_on(self, why: str) -> None:
        self.log.say(f"Can't power off: {why} Run the installer again, or `sudo poweroff`.")
        self.send(Notice("Saved, but still on", NEWS))

    def _beat(self) -> None:
        """The watchdog hears from the loop alone, so that a hang here is noticed."""
        now = self.clock.now()
        service.notify("WATCHDOG=1")
        self._outputs.check(now)
        self.clock.at(now + service.beat(), self._beat)
