import json
from collections import Counter

import pytest

from companion.cli import main
from companion.rules import Roll, house_rules
from companion.rules.night import RECENT_RACES
from tests.files.store.nights import Game, keep


@pytest.fixture
def standings(tmp_path, capsys):
    def printed(*args, status=0):
        assert main(["standings", "--state-dir", str(tmp_path), *args]) == status
        return capsys.readouterr()

    return printed


def one_race(dealt=True):
    """Antes of 75 and East's fee of 50 make 125: 25 a slip, and 25 is left.

    North holds three slips of the winner and South one.
    """
    rules = house_rules(lanes=[1] * 6, scratch_fees=[25, 50])
    game = Game(names=("East", "South", "North"), dealt=dealt, rules=rules).step()
    record = game.night.current
    setup = record.setup._replace(hands=((), (11,), (11, 11, 11)) if dealt else None)
    game.set(game.night.with_current(record._replace(setup=setup)))
    for total in (2, 3):
        game.event(Roll(total))
    return game.event(Roll(3)).event(Roll(11))


def test_json(tmp_path, standings):
    keep(tmp_path, one_race().night)
    assert json.loads(standings("--json").out) == {
        "races": [{"number": 1, "winner": 11, "pot": 125}],
        "carry": 25,
        "balances": {"East": -75 + 9, "South": 0 + 8, "North": 50 + 8},
        "payments": [
            {"from": "East", "to": "North", "amount": 58},
            {"from": "East", "to": "South", "amount": 8},
        ],
    }


def test_text_in_the_tables_currency(tmp_path, standings):
    keep(tmp_path, one_race().step(2).night)
    (tmp_path / "settings.toml").write_text('[table]\ncurrency = "$"\n')
    assert standings().out.splitlines() == [
        "Race  Winner    Pot  A card",
        "   1       J  $1.25   $0.25",
        "",
        "Balances, with the $0.25 left in the pot shared out",
        "  -$0.66  East",
        "  +$0.08  South",
        "  +$0.58  North",
        "",
        "To settle up",
        "  East pays North $0.58",
        "  East pays South $0.08",
        "",
        "Race 2 is still on, and is not counted.",
    ]


def test_broken_settings_do_not_stop_it(tmp_path, standings):
    keep(tmp_path, one_race().night)
    (tmp_path / "settings.toml").write_bytes(b"[table\xff")
    assert "East pays North 58" in standings().out


def test_real_cards_have_no_balances(tmp_path, standings):
    keep(tmp_path, one_race(dealt=False).night)
    result = json.loads(standings("--json").out)
    assert (result["carry"], result["balances"], result["payments"]) == (25, None, [])
    assert "25 is left in the pot" in standings().out


def test_a_long_night_settles_in_fewer_payments_than_players(tmp_path, standings):
    game = Game().finish(RECENT_RACES).step(2).abandon()
    game.set(game.night.with_status(2, "left").with_newcomer()).finish(5)
    keep(tmp_path, game.whole)
    out, err = standings("--json")
    result, settled = json.loads(out), Counter()
    assert [race["number"] for race in result["races"]] == list(range(1, RECENT_RACES + 6))
    for payment in result["payments"]:
        settled.update({payment["from"]: -payment["amount"], payment["to"]: payment["amount"]})
    assert settled == Counter(result["balances"])
    assert 0 < len(result["payments"]) < len(result["balances"]) == 5
    assert not err


def test_before_the_first_finish(tmp_path, standings):
    assert "nothing has been played here yet" in standings(status=2).err
    keep(tmp_path, Game(names=("North", "East")).step(2).night)
    assert standings().out == "No race has finished yet.\n"
    assert json.loads(standings("--json").out) == {
        "races": [],
        "carry": 0,
        "balances": {"North": 0, "East": 0},
        "payments": [],
    }


def test_a_lost_race_is_named_and_its_money_still_counts(tmp_path, standings):
    keep(tmp_path, Game().finish(3).night)
    before, database = json.loads(standings("--json").out), tmp_path / "games.db"
    database.write_bytes(database.read_bytes().replace(b'{"number":1', b'{"number":7'))
    keep(tmp_path)
    out, err = standings("--json")
    assert json.loads(out) == before | {"races": before["races"][1:]}
    assert "lost 1 of the night's 3 finished races" in err
