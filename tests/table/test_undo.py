from random import Random

import pytest

from companion.rules.house import house_rules
from companion.rules.night import RECENT_RACES
from companion.rules.settle import standings
from companion.table.actions import Abandon, Answer, HandTo, OpenRace, Undo
from companion.table.inputs import Hold, Step
from tests.table.evening import SEATS, Evening


def scratched(**preferences):
    return Evening(**preferences).do(OpenRace()).roll(3, 4, 5, 6)


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        ((), "6 runs again | take back the 6s"),
        ((7,), "7 goes back one"),
        ((7, 7, 7, 5), "West takes back 75"),
        ((2, 2, 2), "put back 25 a card | 2 goes back one"),
    ],
)
def test_undo_says_what_to_put_right(totals, words):
    evening = scratched().roll(*totals).do(Undo())
    assert evening.words == f"UNDONE | {words}"
    assert evening.view().cue is None
    assert evening.table.awaits_roll


def test_undo_gives_holders_their_fees_back():
    evening = Evening(deal=True, rules=house_rules(holders_pay=True)).do(OpenRace()).roll(7)
    paid = evening.game.race.paid
    evening.do(Undo())
    for name, amount in zip(SEATS, paid, strict=True):
        assert (f"{name} takes back {amount - 25}" in evening.words) == (amount > 25)


def test_the_menu_stays_on_undo():
    evening = scratched().roll(7, 5).choose("undo")
    assert evening.words == "Undo | East takes back 75"
    assert evening.do(Hold()).words == "Undo | 7 goes back one"


def test_undo_goes_back_across_a_finish():
    evening = scratched(deal=True).roll(3).run_home(2)
    finish = evening.game
    evening.do(OpenRace(), Undo())
    assert (evening.game.night, evening.view().headline) == (finish.night, "2 WINS")
    assert evening.view().hint == "all take back 25 · race 2 is closed"
    assert set(standings(evening.do(Undo()).game.night).balances.values()) == {0}


def test_undo_takes_back_a_turn_and_an_answer():
    rules = house_rules(leftovers="discard", ante=100)
    evening = scratched(players=SEATS[:3], rules=rules).do(HandTo(3), Undo())
    assert (evening.words, evening.game.race.roller) == ("UNDONE | North has the dice", 0)
    evening.run_home(2).do(Answer(3), Undo())
    assert (evening.game.phase, evening.game.record.payout) == ("ask", None)
    assert evening.do(Undo()).words == "UNDONE | 2 goes back one"


def test_a_wrong_count_can_be_undone_but_nothing_before_it():
    evening = Evening(()).do(Answer(5), Undo())
    assert evening.game.phase == "count"
    assert evening.do(Undo()).refusals == ["Nothing to undo"]


@pytest.mark.parametrize("seed", range(8))
def test_undo_retraces_every_step_of_a_night(seed):
    chance = Random(seed)
    rules = house_rules(
        lanes=[2] * 6,
        leftovers="discard",
        holders_pay=seed & 1 == 1,
        repeat_scratch=chance.choice(["reroll", "pay"]),
    )
    evening, nights = Evening(SEATS[:3], deal=seed & 2 == 2, rules=rules), []
    for _ in range(120):
        before = evening.game.night
        evening.do(chance.choices([Step(), HandTo(2), Abandon()], [30, 2, 1])[0])
        nights += [before] if evening.game.night is not before else []
    assert evening.game.record.place > 3
    for night in reversed(nights):
        assert evening.do(Undo()).game.night == night


def test_undo_stops_at_the_oldest_race_at_hand_and_keeps_its_carry():
    evening = Evening(rules=house_rules(lanes=[1] * 6, scratch_fees=[], ante=1, coin=1000))
    evening.do(*[Step()] * 2 * (RECENT_RACES + 2), *[Undo()] * 2 * RECENT_RACES)
    assert evening.refusals == [f"Undo reaches back {RECENT_RACES} races"]
    assert (evening.game.record.number, evening.game.race.pot) == (3, 12)


def test_abandoning_refunds_the_race_and_can_be_undone():
    evening = scratched(deal=True).roll(7, 5)
    before = evening.game.night
    assert evening.do(Abandon()).words == (
        "ABANDONED | East takes back 100 | the rest take back 25"
    )
    assert set(standings(evening.game.night).balances.values()) == {0}
    assert evening.do(Undo()).game.night == before
    again = evening.do(Abandon(), OpenRace()).game
    assert (again.record.number, again.race.setup.players, again.race.pot) == (1, SEATS, 100)


def test_abandoning_at_a_question_refunds_only_what_holders_were_told_to_pay():
    rules = house_rules(leftovers="discard", holders_pay=True)
    evening = Evening(SEATS[:3], rules=rules).do(OpenRace()).roll(7).do(Answer(4)).roll(8)
    assert evening.do(Abandon()).words == "ABANDONED | all take back 25 | 25 back for each 7"
