import pytest

from companion.rules.house import MOST_PLAYERS, house_rules
from companion.rules.night import numbered_players
from companion.rules.settle import standings
from companion.table.actions import Abandon, Join, NewNight, OpenRace, Prefer, SetStatus, Undo
from tests.table.evening import SEATS, Evening


def prefer(evening, renames=(), **changes):
    return evening.do(Prefer(evening.game.preferences._replace(**changes), renames))


def finished(evening):
    return evening.roll(3, 4, 5, 6, 3, 6).run_home(2)


@pytest.fixture
def opened():
    return Evening(deal=True).do(OpenRace())


def test_until_the_first_roll_a_newcomer_is_dealt_in(opened):
    race = opened.do(Join()).game.race
    assert (race.setup.players, race.pot) == ((*SEATS, "Player 5"), 125)
    assert sum(map(len, race.setup.hands)) == 44
    assert opened.said[-1].startswith("Race 1: Ante")


def test_after_the_first_roll_changes_wait_for_the_next_race(opened):
    prefer(opened.roll(8).do(Join(), SetStatus(2, "out")), rules=house_rules(ante=5))
    assert opened.said[-1] == "Players · East sits out · from the next race"
    assert (opened.game.race.setup.players, opened.game.race.rules.ante) == (SEATS, 25)
    race = opened.roll(3, 4, 5).run_home(2).do(OpenRace()).game.race
    assert (race.setup.players, race.rules.ante) == (("South", "West", "Player 5", "North"), 5)


def test_new_stakes_keep_the_slips_that_people_have_seen(opened):
    hands = opened.game.race.setup.hands
    race = prefer(opened, rules=house_rules(ante=5)).game.race
    assert (race.pot, race.setup.hands) == (20, hands)


def test_a_change_of_brightness_is_no_change_of_the_game(opened):
    before = opened.game
    after = prefer(opened, brightness=5).game
    assert (after.night, after.moment) == (before.night, before.moment)
    assert opened.view().brightness == 0.05


def test_a_new_currency_rewords_the_call(opened):
    assert prefer(opened.roll(3, 4, 5, 6, 5), currency="$").words == "PAY $0.75 | North"


def test_a_night_keeps_its_kind_of_cards_once_it_has_begun(opened):
    assert prefer(opened, deal=False).game.race.setup.hands is None
    prefer(finished(opened), deal=True).do(OpenRace())
    assert opened.game.race.setup.hands is None
    assert opened.do(NewNight(), OpenRace()).game.race.setup.hands


def test_a_renamed_player_keeps_the_balance(opened):
    before = standings(finished(opened).game.night).balances
    prefer(opened, renames=((1, "Ada"),), players=("Ada", *SEATS[1:]))
    assert standings(opened.game.night).balances == {"Ada": before.pop("North"), **before}


def test_a_table_keeps_between_two_and_forty_four():
    assert Evening(SEATS[:2]).do(SetStatus(1, "out")).refusals == ["A race needs 2 players"]
    full = Evening(numbered_players(MOST_PLAYERS)).do(Join())
    assert full.refusals == ["A table seats 44 at most"]


def test_a_list_that_leaves_one_playing_brings_the_others_back():
    evening = prefer(Evening().do(SetStatus(1, "out")), players=SEATS[:2])
    assert evening.do(OpenRace()).game.race.setup.players == SEATS[:2]


def test_a_new_night_settles_the_old_one_and_changes_the_secret(opened):
    old = finished(opened).game.night
    new = opened.do(NewNight()).game.night
    payer, payee, amount = standings(old).payments[0]
    assert opened.words.startswith(f"NEW NIGHT | {payer} pays {payee} {amount}")
    assert (new.number, new.races) == (2, ())
    assert new.secret != old.secret


def test_a_new_night_with_real_cards_says_what_is_left_and_counts_again():
    evening = finished(Evening(()).contact(1.1, 1).do(OpenRace())).do(NewNight())
    assert evening.words == "2 PLAYERS | 75 is left in the pot"


def test_a_start_resumes_exactly_and_repeats_no_call(opened):
    before = opened.roll(3, 4, 5, 6, 7, 5).game
    resumed = Evening(stored=before.night, deal=True)
    assert resumed.game.night is before.night
    assert resumed.words == "PAY 75 | East"
    assert resumed.said == ["Resumed · race 1 · pot 175 · South to roll"]


def test_a_start_says_when_the_night_cannot_change_its_cards(opened):
    resumed = Evening(stored=opened.roll(7).game.night, deal=False)
    assert "goes on with dealt cards" in resumed.said[-1]


def test_a_start_says_when_other_players_or_rules_have_to_wait(opened):
    night = opened.roll(7).game.night
    for other in ({"players": SEATS[:3]}, {"rules": house_rules(ante=5)}):
        resumed = Evening(stored=night, deal=True, **other)
        assert resumed.said[-1] == "New players and rules count from the next race"


def test_turning_the_sound_off_does_not_deal_an_undone_race_again(opened):
    before = opened.roll(7).do(Join(), Undo()).game.night
    assert prefer(opened, sound=False).game.night == before


@pytest.mark.parametrize("deal", [False, True])
@pytest.mark.parametrize("reopened", [(), (OpenRace(),)])
def test_undo_brings_back_no_race_with_the_other_kind_of_cards(deal, reopened):
    evening = prefer(Evening(deal=not deal).do(OpenRace(), Abandon(), *reopened), deal=deal)
    assert (evening.game.night.dealt, evening.game.phase) == (deal, "roll" if reopened else "ready")
    assert evening.do(Undo(), Undo()).game.race is None
