from random import Random

import pytest

from companion.rules.house import house_rules
from companion.rules.settle import standings
from companion.table.actions import Abandon, OpenRace, Throw, Undo
from companion.table.inputs import Change, Hold, ShutDown, Step, Tap, ToggleMenu, Typed
from companion.table.view import Invitation
from companion.table.words import plain
from tests.table.evening import Evening


@pytest.fixture
def evening():
    return Evening(deal=True).do(OpenRace()).roll(3, 4, 5, 6, 7, 5)


def test_a_tap_moves_on_and_goes_round(evening):
    evening.contact(4.1, 1)
    titles = [evening.contact(0.05, 0.1).view().headline for _ in range(11)]
    assert ", ".join(titles) == (
        "Whose turn, Players, Slips, Standings, Phones, Game, Box, Abandon race, New night, "
        "Close, Undo"
    )


def test_quiet_leaves_the_menu_with_the_call_still_up(evening):
    assert evening.contact(4.1, 14.9).table.menu
    assert evening.wait(0.2).words == "PAY 75 | East"


def test_whose_turn_hands_the_dice_over_and_leaves_the_call(evening):
    view = evening.choose("turn", "1").view()
    assert (plain(view.top), view.headline, view.menu) == ("North", "PAY 75", None)


@pytest.mark.parametrize("path", [("abandon",), ("night",), ("players", "leave", "2")])
def test_whatever_loses_something_asks_first(evening, path):
    before = evening.game.night
    assert evening.choose(*path).words.startswith("No")
    assert evening.do(Hold()).game.night is before
    assert evening.do(Hold()).choose("yes").game.night != before
    assert evening.table.menu is None


def test_shutting_down_asks_first(evening):
    assert not isinstance(evening.choose("box", "power").effects[-1], ShutDown)
    assert isinstance(evening.choose("yes").effects[-1], ShutDown)


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        (("game", "cards"), {"table": {"deal": False}}),
        (("game", "board", "fair"), {"rules": {"lanes": "fair"}}),
        (
            ("game", "stakes", "5"),
            {"rules": {"ante": 5, "scratch_fees": [5, 10, 15, 20], "coin": None}},
        ),
        (("box", "brightness"), {"table": {"brightness": 75}}),
        (("box", "sound"), {"table": {"sound": False}}),
        (("phones",), {"phones": {"enabled": True}}),
        (("phones", "off"), {"phones": {"enabled": False}}),
    ],
)
def test_entries_change_settings(evening, path, changes):
    assert evening.choose(*path).effects[-1] == Change(changes)


def test_a_table_without_its_phones_can_make_the_button_roll_again():
    evening = Evening(button_rolls=False).choose("box", "rolls")
    assert evening.effects[-1] == Change({"table": {"button_rolls": True}})


def test_the_code_stays_long_enough_to_scan_or_says_why_there_is_none(evening):
    invitation = Invitation("192.168.1.2:8080", (b"\1",))
    evening.choose("phones").wait(100)
    assert evening.view(invitation=invitation).invitation == invitation
    assert evening.view(no_invitation="no network").details == ("no network",)
    assert evening.wait(21).view(invitation=invitation).invitation is None


def test_standings_show_balances_and_then_payments(evening):
    settled = standings(evening.run_home(2).game.night)
    rows = evening.choose("standings").view().menu.rows
    assert {plain(name): int(amount) for name, amount in rows} == settled.balances
    payer, payee, amount = settled.payments[0]
    assert evening.do(Tap()).words == f"{payer} | pays {payee} {amount}"


def test_standings_with_real_cards_say_what_is_left():
    evening = Evening().do(OpenRace()).roll(3, 4, 5, 6, 3).run_home(2)
    for _ in ("at the finish", "in the next race"):
        rows = evening.choose("standings").view().menu.rows
        assert rows == (("Races run", "1"), ("Left in the pot", "25"))
        evening.do(ToggleMenu(), OpenRace())


def test_a_roll_from_a_phone_closes_the_menu(evening):
    assert evening.do(ToggleMenu(), Throw()).table.menu is None


def test_the_menu_closes_when_its_entry_goes(evening):
    assert evening.go_to("turn").do(Abandon()).table.menu is None


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_presses_breaks_the_table_or_loses_a_cent(seed):
    chance = Random(seed)
    rules = house_rules(lanes=[1, 1, 2, 2, 2, 2], leftovers="discard", holders_pay=seed > 2)
    evening = Evening((), deal=seed % 2 == 0, rules=rules)
    inputs = [Tap(), Hold(), ToggleMenu(), Step(), Undo(), Typed(3), Typed(99)]
    headlines = set()
    for given in chance.choices(inputs, [40, 14, 2, 3, 1, 1, 0.2], k=2500):
        headlines.add(evening.do(given, after=2).view().headline)
        assert sum((standings(evening.game.night).balances or {}).values()) == 0
    assert len(headlines) > 40
