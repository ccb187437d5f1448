import io
import json
from pathlib import Path

import pytest

from companion.cli import main

CASES = Path(__file__).parent.parent / "cases"


@pytest.fixture
def run(capsys):
    def ran(*args, status=0):
        assert main(["odds", *map(str, args)]) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return out or err

    return ran


def rows(text):
    """The table's cells, by horse."""
    return {line.split()[0]: line.split()[1:] for line in text.splitlines()[3:14]}


@pytest.mark.parametrize("sheet", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_reference_sheet_gives_its_odds(run, sheet):
    expected = json.loads(sheet.with_suffix(".json").read_text("utf-8"))["odds"]
    assert json.loads(run(sheet, "--json")) == {
        field: pytest.approx(value, abs=1e-9, rel=0) for field, value in expected.items()
    }


def test_no_sheet_is_the_classic_board_with_four_players(run):
    assert run("--json") == run(CASES / "before-the-scratches.toml", "--json")


def test_a_board_says_how_long_and_how_even_it_is(run):
    text = run()
    assert "53.7 rolls" in text
    assert "5.67 times" in text
    assert rows(text)["Q"] == ["3", "20.1%", "█" * 40]
    assert rows(text)["7"] == ["16", "3.5%", "█" * 7]


def test_lanes_are_a_preset_six_numbers_or_eleven(run):
    assert "The quick board" in run("--lanes", "quick")
    assert run("--lanes", "quick") == run("--lanes", "3,4,5,6,7,8")
    assert run("--lanes", "quick") == run("--lanes", "3,4,5,6,7,8,7,6,5,4,3")


def test_a_hopeless_horse_is_not_shown_as_impossible(run):
    text = run("--lanes", "32,1,1,1,1,1")
    assert rows(text)["2"] == ["32", "<0.1%"]
    assert "over 1,000 times" in text


def test_a_sheet_shows_its_scratches_and_what_is_to_come(run):
    text = run(CASES / "mid-scratch.toml")
    assert text.startswith("After 2 of 4 scratches.")
    assert rows(text)["7"] == rows(text)["4"] == ["scratched"]
    assert "53.6 race rolls" in text
    assert "from 125 to 1529" in text


def test_a_finished_race_names_its_winner(run):
    text = run(CASES / "real-cards-three-held.toml")
    assert text.startswith("The race is over: Q has won.")
    assert (rows(text)["Q"][:2], rows(text)["2"]) == (["0", "100%"], ["3", "0%"])


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_the_bars_show_on_a_terminal_that_is_not_utf8(monkeypatch, encoding):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr("sys.stdout", terminal)
    assert main(["odds"]) == 0
    text = terminal.buffer.getvalue().decode("ascii")
    assert rows(text)["2"] == ["3", "20.1%", "#" * 40]
    assert "?" not in text


def test_a_sheet_with_lanes_is_a_usage_error(run):
    message = run(CASES / "plain.toml", "--lanes", "quick", status=2)
    assert "--lanes: a sheet has its own board" in message


@pytest.mark.parametrize("lanes", ["", "long", "3,4,5", "3,4,5,6,7,33", "3,4,5,6,7,x"])
def test_bad_lanes_name_the_flag(run, lanes):
    assert run("--lanes", lanes, status=2).startswith("homestretch: --lanes: ")


def test_a_missing_sheet_is_named(run, tmp_path):
    assert "gone.toml" in run(tmp_path / "gone.toml", status=2)
