from collections import Counter
from itertools import islice
from random import Random

import pytest

from companion.rules import Roll, house_rules
from companion.rules.night import RECENT_RACES, Night, numbered_players
from companion.rules.settle import Payment, standings, who_pays_whom, with_pot_shared
from tests.rules.chance import any_rules, steps

NAMES = ("North", "East", "South", "West")
SPRINT = house_rules(lanes=[1] * 6, scratch_fees=[], ante=30, coin=25)


def seated(names=NAMES, dealt=True):
    return Night(1, dealt, "secret").with_players(names)


def raced(night):
    night = night.with_next_race(SPRINT, Random(1))
    record = night.current
    return night.with_current(record.with_events((Roll(6),), record.race().after(Roll(6))))


def order(night):
    return "".join(name[0] for name in raced(night).current.setup.players)


def test_the_start_moves_clockwise_and_skips_who_is_not_playing():
    night = raced(seated())
    assert order(night) == "ESWN"
    assert order(night.with_status(2, "out")) == "SWN"
    assert order(night.with_status(1, "left")) == "ESW"
    assert order(raced(raced(raced(night)))) == "NESW"


def test_the_start_moves_on_from_a_player_who_is_no_longer_listed():
    assert order(raced(raced(seated())).with_players(["North", "South", "West"])) == "SWN"


def test_an_abandoned_race_is_run_again_with_the_same_start_and_carry():
    night = raced(seated()).with_next_race(SPRINT, Random(2))
    again = raced(night.with_current(night.current._replace(abandoned=True))).current
    assert (again.place, again.number, again.setup.players[0]) == (3, 2, "East")
    assert again.setup.carried == 20


def test_a_player_who_comes_back_finds_their_balance():
    night = raced(seated())
    back = night.with_players(NAMES[:3]).with_players(["WEST", *NAMES[:3]])
    assert standings(back).balances["WEST"] == standings(night).balances["West"]


def test_a_newcomer_gets_a_free_name():
    assert seated(["player 3", "East"]).with_newcomer().seats[-1].name == "Player 4"


def test_real_cards_have_a_carry_and_no_balances():
    assert standings(raced(seated(dealt=False))) == (20, None, ())


def test_the_pot_is_shared_among_those_playing_with_odd_units_first():
    night = seated().with_status(2, "left").with_newcomer()
    assert with_pot_shared(night, dict.fromkeys([1, 2, 3, 4], 0), 11) == {1: 4, 2: 0, 3: 4, 4: 3}


def test_equal_debts_are_paid_in_one_go():
    payments = who_pays_whom({"A": -30, "B": -70, "C": 30, "D": 40, "E": 30, "F": 0})
    assert payments == (Payment("A", "C", 30), Payment("B", "D", 40), Payment("B", "E", 30))


def reseated(night, chance):
    seat, listed = chance.choice(night.seats), [seat.name for seat in night.seats]
    changed = chance.choice(
        [
            night,
            night.with_newcomer(),
            night.with_status(seat.id, chance.choice(["playing", "out", "left"])),
            night.with_players(chance.sample(listed, chance.randint(2, len(listed)))),
        ]
    )
    return changed if len(changed.playing) >= 2 else night


def check_settling(night):
    result = standings(night)
    left = Counter(result.balances)
    assert left.total() == 0
    assert len(result.payments) < max(1, sum(map(bool, left.values())))
    for payer, payee, amount in result.payments:
        assert left[payer] <= -amount < 0 < amount <= left[payee]
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())


@pytest.mark.parametrize("seed", range(20))
def test_a_night_loses_nothing(seed):
    chance = Random(seed)
    night = seated(numbered_players(chance.randint(2, 9)))
    wallets, pot, finished = Counter(), 0, 0  # kept here, apart from the night's own books
    for _ in range(RECENT_RACES + 5):
        night = reseated(night, chance).with_next_race(any_rules(chance), chance)
        record, abandon = night.current, chance.random() < 0.2
        assert (record.setup.carried, record.number) == (pot, finished + 1)
        assert sorted(record.seats) == sorted(seat.id for seat in night.playing)
        for event, race in islice(steps(record.race(), chance), 5 if abandon else None):
            record = record.with_events((*record.events, event), race)
        if record.payout:
            finished += 1
            for seat, paid, hand in zip(record.seats, race.paid, race.setup.hands, strict=True):
                gain = hand.count(race.winner) * record.payout.per_slip - paid
                wallets[seat] += gain
                pot -= gain
        else:
            check_settling(night.with_current(record))
            record = record._replace(abandoned=True)
        night = night.with_current(record)
        assert (record.closing(), record.carry) == (wallets, pot)
        assert pot >= 0
        check_settling(night)
    assert len(night.races) == RECENT_RACES
