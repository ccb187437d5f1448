from collections import Counter
from random import Random

import pytest

from companion.rules import Held, Roll, RuleError, Turn, house_rules, new_race, payout
from companion.rules.board import HORSES
from companion.rules.deck import deal, set_aside
from companion.rules.race import Question, play
from tests.rules.chance import any_race, steps

THREE = ("North", "East", "South")
SPRINT = [1] * 6


def rolled(*totals, players=THREE, hands=None, carried=0, **rules):
    race = new_race(players, house_rules(**rules), carried=carried, hands=hands)
    return play(race.setup, map(Roll, totals))


def test_scratch_rolls_are_free_and_nobodys_turn():
    race = rolled(7, 7, 4)
    assert (race.scratched, race.roller, race.paid) == ((7, 4), None, (25, 25, 25))
    assert rolled(7, 7, 4, 9, 2).roller == 0


def test_a_scratched_horse_costs_the_roller_its_line():
    race = rolled(7, 4, 9, 2, 6, 9, 2, 7)
    assert (race.paid, race.positions[6], race.roller) == ((50, 100, 125), 1, 1)


def test_when_repeats_pay_the_dice_pass_from_the_first_roll():
    race = rolled(7, 7, 4, 9, 2, repeat_scratch="pay")
    assert (race.paid, race.roller) == ((25, 50, 25), 2)


def test_without_fees_the_first_roll_is_a_move():
    assert rolled(7, scratch_fees=[]).positions == {horse: int(horse == 7) for horse in HORSES}


def test_holders_pay_for_each_slip():
    assert rolled(7, 4, hands=[[7, 7, 4], [4], []], holders_pay=True).paid == (125, 75, 25)


def test_the_dice_go_on_from_whoever_they_were_handed_to():
    race = rolled(7, 4, 9, 2).after(Turn(2)).after(Roll(7))
    assert (race.paid, race.roller) == ((25, 25, 50), 0)


@pytest.mark.parametrize(
    ("carried", "hands", "unclaimed", "per_slip", "carry"),
    [
        (24, [[6, 6], [6], [6]], "carry", 0, 99),
        (25, [[6, 6], [6], [6]], "carry", 25, 0),
        (175, [[6, 6], [6], []], "carry", 50, 100),
        (175, [[6, 6], [6], []], "share", 75, 25),
        (175, [[], [], []], "carry", 50, 250),
        (175, [[], [], []], "share", 0, 250),
    ],
)
def test_the_payout(carried, hands, unclaimed, per_slip, carry):
    race = rolled(
        6, lanes=SPRINT, scratch_fees=[], carried=carried, hands=hands, unclaimed=unclaimed
    )
    won = tuple(len(hand) * per_slip for hand in hands)
    assert payout(race) == (6, carried + 75, per_slip, carry, won)


def test_the_box_asks_only_while_money_depends_on_slips_it_cannot_know():
    race = rolled(7, leftovers="discard", holders_pay=True)  # three players: two are set aside
    assert race.question == Question(7, 2, 4)
    assert race.after(Held(7, 3)).question is None
    assert race.after(Held(7, 3)).after(Roll(4)).question == Question(4, 3, 4)
    assert race.after(Held(7, 2)).after(Roll(4)).question is None
    assert rolled(7, leftovers="discard").question is None
    assert rolled(7, holders_pay=True).question is None
    sprint = {"lanes": SPRINT, "scratch_fees": [], "leftovers": "discard"}
    assert rolled(6, **sprint).question is None  # the pot rides whole anyway
    assert rolled(6, carried=25, **sprint).question == Question(6, 2, 4)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (Roll(1), "can't make 1"),
        (Roll(13), "can't make 13"),
        (Roll(7.0), "can't make 7.0"),
        (Roll(7, (0, 7)), "can't show 0"),
        (Roll(7, (3, 3)), "don't make 7"),
        (Turn(3), "no player 3"),
        (Turn(-1), "no player -1"),
        (Held(13, 1), "no horse 13"),
        (Held(6, 5), "5 slips"),
    ],
)
def test_what_cannot_happen_is_refused(event, cause):
    with pytest.raises(RuleError, match=cause):
        rolled().after(event)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"carried": -1}, "can't be carried"),
        ({"carried": 0.5}, "can't be carried"),
        ({"hands": [[2]]}, "1 hands for 3"),
        ({"hands": [[2, 2], [2, 2], [2]]}, "5 slips of horse 2"),
        ({"hands": [[1], [], []]}, "no horse 1"),
    ],
)
def test_a_bad_opening_is_refused(given, cause):
    with pytest.raises(RuleError, match=cause):
        new_race(THREE, **given)


@pytest.mark.parametrize("decks", [1, 2])
@pytest.mark.parametrize("leftovers", ["deal", "discard"])
def test_the_deal_goes_round_clockwise(decks, leftovers):
    rules = house_rules(decks=decks, leftovers=leftovers)
    for players in range(2, 45):
        hands = deal(rules, players, Random(players))
        each, odd = divmod(44 * decks, players)
        extra = odd if leftovers == "deal" else 0
        assert [len(hand) for hand in hands] == [each + 1] * extra + [each] * (players - extra)
        assert set_aside(rules, players) == odd - extra
        assert Counter(slip for hand in hands for slip in hand) <= Counter(HORSES * 4 * decks)


def owed(before, event, after):
    """What an event puts in the pot, worked out from the rule sheet."""
    rules = before.rules
    fees = dict(zip(after.scratched, rules.scratch_fees, strict=False))
    if isinstance(event, Held):  # the table corrects the box's guess of a full set
        missing = rules.slips_per_horse - event.slips
        return -missing * fees.get(event.horse, 0) * rules.holders_pay
    if isinstance(event, Turn) or event.total not in fees:
        return 0
    if event.total not in before.scratched:
        return rules.holders_pay * fees[event.total] * before.held(event.total)
    free = len(fees) < len(rules.scratch_fees) and rules.repeat_scratch == "reroll"
    return 0 if free else fees[event.total]


@pytest.mark.parametrize("seed", range(20))
def test_money_is_conserved_at_every_step_and_one_horse_wins(seed):
    chance = Random(seed)
    for _ in range(25):
        race = any_race(chance)
        rules, hands = race.rules, race.setup.hands
        pot = race.setup.carried + rules.ante * len(race.paid)
        for event, after in steps(race, chance):
            pot += owed(race, event, after)
            assert after.pot == pot
            assert hands is None or sum(after.paid) + race.setup.carried == pot
            assert (payout(after) is None) == all(map(after.to_go, HORSES))
            race = after
        assert [horse for horse in HORSES if race.to_go(horse) <= 0] == [race.winner]
        assert race.winner not in race.scratched
        paid = payout(race)
        taken = sum(paid.won) if hands else paid.per_slip * race.held(race.winner)
        assert (taken + paid.carry, paid.per_slip % rules.coin) == (pot, 0)
        shares = race.held(race.winner) if rules.unclaimed == "share" else rules.slips_per_horse
        assert not shares or 0 <= pot - shares * paid.per_slip < shares * rules.coin
        with pytest.raises(RuleError, match="the race is over"):
            race.after(Roll(7))
