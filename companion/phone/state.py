"""The table as the page is told of it. Lists by horse run from 2 to 12."""

from typing import Any

from companion.daemon.box import Box
from companion.pictures.colours import HORSE_COLOURS
from companion.rules.board import HORSES, PRESETS
from companion.rules.payout import payout
from companion.rules.race import Race, Roll
from companion.rules.settle import standings
from companion.table.caller import Form
from companion.table.calls import hand_lines
from companion.table.game import Game
from companion.table.seating import waits_for_next_race
from companion.table.undo import what_undo_takes
from companion.table.words import plain

Json = dict[str, Any]

RECENT_ROLLS = 8
FIXTURES = {"silks": [HORSE_COLOURS[horse] for horse in HORSES], "presets": PRESETS}


def basis(box: Box) -> object:
    """All that `state` depends on. A press that changes nothing is not among it."""
    return box.table.game, box.form, box.settings, box.view.warnings


def state(box: Box) -> Json:
    game, form = box.table.game, box.form
    balances = standings(game.night).balances or {}
    wanted = box.settings.table._asdict()
    rules = wanted.pop("rules")._asdict()
    del wanted["players"]
    return {
        "moment": game.moment,
        "night": game.night.number,
        "phase": game.phase,
        "dealt": game.night.dealt,
        "nextRace": game.night.next_number,
        "changesWait": waits_for_next_race(game),
        "undo": what_undo_takes(game),
        "pause": round(max(0.0, box.table.paused_until - box.clock.now()), 2),
        "seats": [
            seat._asdict() | {"balance": balances.get(seat.name)} for seat in game.night.seats
        ],
        "call": _call(game),
        "race": game.race and _race(game, game.race),
        "odds": form and game.race and _odds(form, game.race.rules.coin),
        "settings": {"table": wanted, "rules": rules, "coinGiven": box.settings.coin_given},
        "trackAdvice": box.rig.advice(max(rules["lanes"])),
        "warnings": box.view.warnings,
    }


def _call(game: Game) -> Json | None:
    if (call := game.call) is None:
        return None
    # The opening call reads out every hand. On a phone, each player looks at their own.
    hands = hand_lines(game.race) if game.race else ()
    details = [phrase for phrase in call.details if phrase not in hands]
    text = call.text.removesuffix(plain(" · ".join(("", *hands))))
    return {"kind": call.kind, "headline": call.headline, "details": details, "text": text}


def _race(game: Game, race: Race) -> Json:
    record, hands = game.record, race.setup.hands
    rolls = [event.total for event in record.events if isinstance(event, Roll)]
    won = record.payout and record.payout.won
    # With real cards and a question open, this is what a slip takes if all are held.
    ends = (payout(race._replace(winner=horse)) for horse in HORSES)
    return {
        "place": record.place,
        "number": record.number,
        "lanes": race.rules.lanes,
        "moves": race.moves,
        "fees": race.rules.scratch_fees,
        "scratched": race.scratched,
        "slipsPerHorse": race.rules.slips_per_horse,
        "slipTakes": [end and end.per_slip for end in ends],
        "winner": race.winner,
        "pot": race.pot,
        "roller": None if race.roller is None else record.seats[race.roller],
        "rolls": len(rolls),
        "recent": rolls[-RECENT_ROLLS:],
        "dice": race.last and race.last.roll.dice,
        "question": race.question and race.question._asdict(),
        "players": [
            {"id": seat, "paid": race.paid[at], "hand": hands and hands[at], "won": won and won[at]}
            for at, seat in enumerate(record.seats)
        ],
    }


def _odds(form: Form, coin: int) -> Json:
    return {
        "win": [round(form.odds.win[horse], 6) for horse in HORSES],
        "rolls": round(form.odds.expected_rolls),
        "pot": round(form.odds.expected_pot / coin) * coin,
        "favourites": form.favourites,
        "remark": form.remark,
    }
