import pytest

from companion.rules.house import house_rules
from companion.rules.race import Roll, new_race
from companion.table.actions import Answer, OpenRace
from companion.table.calls import call_for
from companion.table.inputs import Hold, Tap, Typed
from companion.table.words import money, plain, slips
from tests.table.evening import SEATS, Evening

PLAYERS = ("North", "East")


def called(*totals, currency="", hands=None, carried=0, **rules):
    race = new_race(PLAYERS, house_rules(**rules), hands=hands, carried=carried)
    for total in totals:
        race = race.after(Roll(total))
    return call_for(race, currency)


@pytest.mark.parametrize(
    ("call", "words", "speech"),
    [
        (called(11), "J SCRATCHED | 25 | discard Jacks", "Jack is scratched, for 25"),
        (called(11, 11), "ROLL AGAIN | J is already scratched", "Roll again"),
        (called(3, 4, 5, 6, 7), "7 MOVES | needs 15 more", "7"),
        (called(3, 4, 5, 6, 7, 5), "PAY 75 | East", "East pays 75"),
        (called(3, 4, 5, 6, 7, 5, currency="$"), "PAY $0.75 | East", "East pays 75"),
        (called(3, 3, scratch_fees=[0]), "NO FEE | 3 is scratched", "No fee"),
        (
            called(2, 2, 2, scratch_fees=[], carried=1300),
            "2 WINS | 325 a card | leave 50 in",
            "2 wins. 325 a card",
        ),
        (
            called(2, 2, 2, scratch_fees=[]),
            "2 WINS | too little to share | leave all 50 in",
            "2 wins. The pot rides",
        ),
        (called(2, 2, 2, scratch_fees=[], ante=0), "2 WINS | the pot is empty", "2 wins"),
        (
            called(2, 2, 2, scratch_fees=[], carried=50, hands=[[2, 2], [2]]),
            "2 WINS | North takes 50 | East takes 25 | 25 a slip | 25 carries over",
            "2 wins. North takes 50. East takes 25",
        ),
        (
            called(2, 2, 2, scratch_fees=[], carried=50, hands=[[3], []]),
            "2 WINS | nobody holds it | all 100 rides",
            "2 wins. The pot rides",
        ),
        (
            called(12, holders_pay=True, hands=[[12, 12], [3]]),
            "Q SCRATCHED | 25 | North pays 50 | slips are void",
            "Queen is scratched, for 25. North pays 50",
        ),
        (
            called(12, holders_pay=True),
            "Q SCRATCHED | holders pay 25 a card | discard Queens",
            "Queen is scratched. Holders pay 25 a card",
        ),
    ],
)
def test_calls(call, words, speech):
    assert plain(" | ".join((call.headline, *call.details))) == words
    assert call.speech == speech
    assert call.headline in call.text
    assert call.text == plain(call.text)


def test_the_opening_says_what_to_do_with_the_deck():
    rules = house_rules(decks=2, leftovers="discard")
    assert call_for(new_race(SEATS[:3], rules, carried=50), number=2).text == (
        "Race 2: Ante 25 each · deal 2 to Queen, two decks · set 1 aside · North starts"
        " · 50 carried over"
    )


def test_a_deal_shows_every_player_their_slips_and_then_the_next_player_theirs():
    evening = Evening(deal=True).do(OpenRace())
    hands = evening.game.race.setup.hands
    for name, hand in zip(SEATS, hands, strict=True):
        assert f"{name}: {slips(hand)}" in evening.words
    evening.roll(2, 3, 4, 5, 7)
    running = tuple(horse for horse in hands[1] if horse > 5)
    assert plain(evening.view().asides[-1]) == f"East: {slips(running)}"


@pytest.mark.parametrize(
    ("amount", "shown"), [(0, "$0.00"), (75, "$0.75"), (-105, "-$1.05"), (123456, "$1,234.56")]
)
def test_a_currency_sign_makes_cents(amount, shown):
    assert (money(amount, "$"), money(amount)) == (shown, str(amount))


def test_a_long_hand_is_counted():
    assert slips((2, 2, 11)) == "2 2 J"
    assert slips((2,) * 8 + (7,) * 7 + (12,)) == "2×8 7×7 Q"


def test_the_box_asks_before_it_calls_money_that_it_cannot_know():
    rules = house_rules(leftovers="discard", ante=100)
    evening = Evening(SEATS[:3], rules=rules).do(OpenRace()).roll(3, 4, 5, 6).run_home(2)
    assert evening.words == "4 HELD? | How many 2s are held?"
    assert evening.do(Tap(), Tap()).view().figure == "2"
    assert evening.do(Tap()).view().figure == "4"  # only two were set aside
    assert evening.do(Typed(1)).refusals == ["2 to 4 can be held"]
    assert evening.do(Tap(), Hold()).said[-1] == (
        "3 held: 2 WINS · 75 a card · leave 75 in · pot 300"
    )
    assert evening.do(Answer(3)).refusals[-1] == "The box has asked nothing"
