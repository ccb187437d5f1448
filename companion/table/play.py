"""What each action does to the game."""

from companion.rules.house import FEWEST_PLAYERS, MOST_PLAYERS, RuleError
from companion.rules.night import Night, numbered_players
from companion.rules.race import Event, Held, Roll, Turn
from companion.rules.settle import standings
from companion.table import seating
from companion.table.actions import (
    Abandon,
    Action,
    Answer,
    HandTo,
    Join,
    NewNight,
    OpenRace,
    Prefer,
    Refused,
    SetStatus,
    Throw,
    Undo,
)
from companion.table.calls import note
from companion.table.game import Game, Luck, Played
from companion.table.preferences import Preferences
from companion.table.undo import refunds, undo
from companion.table.words import marked, money

_INSTEAD = {
    "count": "First say how many play",
    "ready": "First open a race",
    "roll": "The race is still on",
    "ask": "First say how many are held",
    "finish": "This race is over",
}


def begin(stored: Night | None, preferences: Preferences, luck: Luck) -> Played:
    """The game at a start: the stored night as it stood, or the first one."""
    night = stored or Night(1, preferences.deal, luck.secret())
    game = Game(night, preferences).at(night)
    said = []
    if game.race and game.call:
        where = [f"race {game.record.number}", f"pot {money(game.race.pot, preferences.currency)}"]
        if game.race.roller is not None and game.phase == "roll":
            where.append(f"{game.race.setup.players[game.race.roller]} to roll")
        elif game.phase != "roll":
            where += [game.call.headline, *game.call.details]
        said.append(note("Resumed", *where))
    game, changes = seating.as_preferred(game, night, luck)
    if seating.waits_for_next_race(game) and not _as_the_next_race(game):
        said.append(note("New players and rules count from the next race"))
    if game.night.dealt != preferences.deal:
        cards = "dealt" if game.night.dealt else "real"
        said.append(note(f"This night goes on with {cards} cards", "a new night changes that"))
    return Played(game, (*said, *changes))


def act(game: Game, action: Action, luck: Luck) -> Played:
    """Raises Refused."""
    match action:
        case Throw(real):
            expect(game, "roll")
            return _after(game, real or _thrown(luck))
        case Answer(number):
            return _answer(game, number)
        case OpenRace():
            expect(game, "ready", "finish")
            return _called(game.at(game.night.with_next_race(game.preferences.rules, luck.dice)))
        case Undo():
            return undo(game)
        case HandTo(seat):
            return _hand_to(game, seat)
        case Abandon():
            return _abandon(game)
        case NewNight():
            return _new_night(game, luck)
        case Join():
            expect(game, "ready", "roll", "ask", "finish")
            return seating.join(game, luck)
        case SetStatus(seat, status):
            return seating.set_status(game, seat, status, luck)
        case Prefer():
            return seating.prefer(game, action, luck)


def expect(game: Game, *phases: str) -> None:
    if game.phase not in phases:
        raise Refused(_INSTEAD[game.phase])


def closing_words(game: Game) -> tuple[str, ...]:
    """What there is to do at the table if the night ends now."""
    currency, ending = game.preferences.currency, standings(game.night)
    if ending.balances is not None:
        return tuple(
            f"{marked(payer)} pays {marked(payee)} {money(amount, currency)}"
            for payer, payee, amount in ending.payments
        )
    owed = refunds(game.race, currency) if game.race and game.phase != "finish" else ()
    left = (f"{money(ending.carry, currency)} is left in the pot",) if ending.carry else ()
    return (*owed, *left)


def _as_the_next_race(game: Game) -> bool:
    same_players = set(game.record.seats) == {seat.id for seat in game.night.playing}
    return same_players and game.record.setup.rules == game.preferences.rules


def _thrown(luck: Luck) -> Roll:
    dice = luck.dice.randint(1, 6), luck.dice.randint(1, 6)
    return Roll(sum(dice), dice)


def _called(game: Game) -> Played:
    assert game.call is not None
    return Played(game, (game.call,))


def _after(game: Game, event: Event) -> Played:
    assert game.race is not None
    try:
        race = game.race.after(event)
    except RuleError as error:
        raise Refused(str(error)[0].upper() + str(error)[1:].rstrip(".")) from None
    record = game.record.with_events((*game.record.events, event), race)
    return _called(game.at(game.night.with_current(record), race))


def _answer(game: Game, number: int) -> Played:
    if game.phase == "count":
        if not FEWEST_PLAYERS <= number <= MOST_PLAYERS:
            raise Refused(f"A table seats {FEWEST_PLAYERS} to {MOST_PLAYERS}")
        game = game.at(game.night.with_players(numbered_players(number)))
        return Played(game, (note(f"{number} players, numbered clockwise"),))
    question = game.race.question if game.race else None
    if question is None:
        raise Refused("The box has asked nothing")
    if not question.fewest <= number <= question.most:
        raise Refused(f"{question.fewest} to {question.most} can be held")
    return _after(game, Held(question.horse, number))


def _hand_to(game: Game, seat: int) -> Played:
    expect(game, "roll")
    if seat not in game.record.seats:
        raise Refused("They are not in this race")
    player = game.record.seats.index(seat)
    handed = _after(game, Turn(player)).game
    name = marked(game.record.setup.players[player])
    return Played(handed, (note("Turn", f"{name} has the dice", speech=f"{name} has the dice"),))


def _abandon(game: Game) -> Played:
    expect(game, "roll", "ask")
    assert game.race is not None
    owed = refunds(game.race, game.preferences.currency)
    call = note("ABANDONED", *owed, kind="undo", speech="Race abandoned")
    night = game.night.with_current(game.record._replace(abandoned=True))
    return Played(game.at(night)._replace(call=call), (call,))


def _new_night(game: Game, luck: Luck) -> Played:
    call = note("NEW NIGHT", *closing_words(game), speech="A new night")
    night = Night(game.night.number + 1, game.preferences.deal, luck.secret())
    fresh = seating.as_preferred(game.at(night), night, luck).game
    return Played(fresh._replace(call=call), (call,))
