"""What a tap, a hold and a typed number mean, here and now."""

from companion.rules.house import FEWEST_PLAYERS
from companion.rules.race import Roll
from companion.table.actions import Action, Answer, OpenRace, Refused, Throw
from companion.table.game import Game, Luck
from companion.table.inputs import Change, Refusal, ShutDown
from companion.table.menu import Menu
from companion.table.play import act
from companion.table.state import Stepped, Table
from companion.table.view import Cue
from companion.table.words import money

NOTICE = 5.0  # seconds
MOST_TAPPED = 16  # so that one tap too many is soon mended; more players join from the menu
USUAL_PLAYERS = 4


def dialled(table: Table) -> int:
    """The answer that a hold would give."""
    if table.dial is not None:
        return table.dial
    question = table.game.race.question if table.game.race else None
    return question.most if question else FEWEST_PLAYERS


def tap(table: Table, now: float, luck: Luck) -> Stepped:
    game = table.game
    if table.menu and (place := table.menu.place(game)):
        return Stepped(table._replace(menu=table.menu.moved_on(place), since=now))
    number = dialled(table)
    if game.phase == "count":
        return Stepped(table._replace(dial=number + 1 if number < MOST_TAPPED else FEWEST_PLAYERS))
    if game.race and (question := game.race.question):
        fewer = number - 1 if number > question.fewest else question.most
        return Stepped(table._replace(dial=fewer, cue=None))
    if game.phase == "ready":
        return perform(table, OpenRace(), now, luck)
    if game.phase == "finish":
        return Stepped(noticed(table, "Hold it for a second", now, seconds=2.0))
    if not game.preferences.button_rolls:
        return Stepped(noticed(table, "Enter real dice on a phone", now))
    return perform(table, Throw(), now, luck)


def hold(table: Table, now: float, luck: Luck) -> Stepped:
    game = table.game
    if table.menu and (place := table.menu.place(game)):
        does = place.entry.does
        table = table._replace(menu=table.menu.chosen(place.entry), since=now)
        if does is None:
            return Stepped(table)
        if isinstance(does, Change | ShutDown):
            return Stepped(table, (does,))
        return perform(table, does, now, luck)
    if game.phase in ("count", "ask"):
        return perform(table, Answer(dialled(table)), now, luck)
    if game.phase == "finish":
        return perform(table, OpenRace(), now, luck)
    return tap(table, now, luck)  # a shake for luck


def step_on(table: Table, now: float, luck: Luck) -> Stepped:
    if table.game.phase == "count":
        table = perform(table, Answer(USUAL_PLAYERS), now, luck).table
    phase = table.game.phase
    if phase == "ask":
        return perform(table, Answer(dialled(table)), now, luck)
    return perform(table, Throw() if phase == "roll" else OpenRace(), now, luck)


def typed(table: Table, number: int, now: float, luck: Luck) -> Stepped:
    asking = table.game.phase in ("count", "ask")
    action = Answer(number) if asking else Throw(Roll(number))
    return perform(table._replace(menu=None), action, now, luck)


def perform(table: Table, action: Action, now: float, luck: Luck) -> Stepped:
    try:
        game, said = act(table.game, action, luck)
    except Refused as refusal:
        return Stepped(_told(table, (str(refusal),), now), (Refusal(str(refusal)),))
    if game.moment == table.game.moment:
        return Stepped(table._replace(game=game), said)
    menu = table.menu if table.menu and table.menu.place(game) else None
    table = Table(game, table.touched, now, table.presses, menu, asleep=table.asleep)
    if isinstance(action, Throw | Answer) and game.race:
        # Its call needs the display, and the menu's "undo" would now mean something else.
        table = _landed(table._replace(menu=None), game, now)
    elif said and said[0].details and (menu or said[0] is not game.call):
        table = _told(table, said[0].details, now)
    return Stepped(table, said)


def noticed(table: Table, words: str, now: float, seconds: float = NOTICE) -> Table:
    return table._replace(notice=words, notice_until=now + seconds, since=now)


def _told(table: Table, words: tuple[str, ...], now: float) -> Table:
    if table.menu:
        return table._replace(menu=Menu(table.menu.path, done=words))
    return noticed(table, " · ".join(words), now)


def _landed(table: Table, game: Game, now: float) -> Table:
    assert game.race is not None
    assert game.race.last is not None
    kind, (horse, _), _ = game.race.last
    wanted = game.preferences
    fee = game.race.fee(horse) if kind == "pay" else 0
    pause = wanted.pause_after_payment if fee or kind == "scratch" else wanted.pause_after_move
    cue = Cue(
        "again" if kind == "pay" and not fee else kind, horse, money(fee, wanted.currency), now
    )
    return table._replace(cue=cue, paused_until=now + pause)
