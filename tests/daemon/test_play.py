from random import Random

import pytest

from companion.rules.board import PRESETS, label
from companion.store.archive import Archive, read_games
from companion.table.console.inputs import Change, Edge
from companion.table.game.actions import AnswerNumber, Join, OpenRace, Throw, Undo
from companion.words.phrases import TOO_LATE
from tests.pictures.watching import lit

CARDS = {11: "Jack", 12: "Queen"}


def bouncy(chance):
    """A press of a cheap switch, and then a glitch on its wire."""
    chatter = [chance.uniform(0.0002, 0.003) for _ in range(4)]
    return (*chatter, chance.uniform(0.03, 1.5), *chatter, 1.6, 0.004, 0.3)


@pytest.mark.parametrize(
    ("wiring", "leds"),
    [
        ("", 14),
        pytest.param(
            '[matrix]\nsize = "32x16"\nserpentine = true\nreverse = true\nblock_orientation = 90\n'
            '[display]\nchip = "sh1106"\nupside_down = true\n',
            16,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_whole_race_by_the_pin_and_the_chips(start_box, tmp_path, wiring, leds):
    box, chance, dice = start_box(wiring, flags={}), Random(1), Random(7)
    assert box.shows("How many play?")
    assert box.tap().contact(1.2, 1).tap().shows("ANTE 25")
    # The race again, by hand: the same dice and none of the product's rules.
    lengths = dict(zip(range(2, 13), PRESETS["classic"], strict=True))
    moves, fees, pot, turn = dict.fromkeys(lengths, 0), {}, 75, 0
    while True:
        horse = dice.randint(1, 6) + dice.randint(1, 6)
        box.contact(*bouncy(chance))
        if len(fees) < 4:
            assert box.shows("ROLL AGAIN" if horse in fees else f"#{label(horse)} SCRATCHED")
            fees.setdefault(horse, 25 * (len(fees) + 1))
            moves.pop(horse, None)
            continue
        turn += 1
        if horse in fees:
            pot += fees[horse]
            assert box.shows(f"PAY {fees[horse]}")
            assert box.shows(f"Player {(turn - 1) % 3 + 1}")
        else:
            moves[horse] += 1
            if moves[horse] == lengths[horse]:
                break
            assert box.shows(f"#{label(horse)} MOVES")
        assert box.shows(f"Pot {pot}")
        bars = {h: 1 + (leds - 1) * made // (lengths[h] - 1) for h, made in moves.items()}
        if leds < lengths[7] and 7 in moves:  # its third and sixth moves are half steps
            bars[7] = 1 + moves[7] - (moves[7] >= 3) - (moves[7] >= 6)
        assert box.wait(2.2).lanes() == bars  # the leader is still, and a blinking top is on
    assert turn > 20
    assert box.shows(f"#{label(horse)} WINS")
    assert box.shows(f"take {pot // 100 * 25} for each {CARDS.get(horse, horse)}")
    assert read_games(tmp_path, Archive.night).current.payout[:2] == (horse, pot)
    assert box.tap().game.phase == "finish"  # a stray tap only offers to name the winners
    assert box.wait(5).contact(1.1, 0.5).shows(f"#{label(horse)} WINS")  # "Skip this"
    assert box.shows("if not yet paid", dark=True)
    assert box.contact(1.1, 0.1).shows("ANTE 25")


def test_the_dice_tumble_on_the_first_edge_and_on_the_track_first(start_box):
    box = start_box().race()
    track, words = box.bench.matrix_picture(), box.bench.display_picture()
    assert box.contact(0).bench.matrix_picture() != track
    assert box.bench.display_picture() == words
    assert box.wait(0.011).bench.display_picture() != words
    box.bench.release()
    assert box.wait(0.03).bench.matrix_picture() == track  # it was noise
    assert box.bench.display_picture() == words


def test_a_payment_takes_over_the_matrix_for_less_than_a_second(start_box):
    box = start_box().race()
    lanes = box.lanes()
    assert box.roll(5).lanes() != lanes
    assert box.wait(0.8).lanes() == lanes


@pytest.mark.parametrize("paid_out", [True, False])
def test_every_output_follows_an_undo_at_once(start_box, paid_out):
    box = start_box().race().roll(2, 2)
    lanes = box.wait(0.4).lanes()
    assert box.roll(2).wait(0.05).bench.tone
    (box.tick_all() if paid_out else box).send(Undo())
    assert (box.lanes(), box.bench.tone) == (lanes, None)
    assert box.shows("UNDONE") if paid_out else box.shows("if it was paid", dark=True)
    assert box.wait(0.3).bench.tone is None
    refund = "put back 25 for each 2" if paid_out else "if it was paid: put back 25 for each 2"
    assert box.log.calls[-1] == f"UNDONE · {refund} · #2 goes back one · pot 100"


def test_each_kind_of_call_has_its_own_sound_and_ends(start_box):
    def heard(box):
        tones = [box.bench.tone, *(box.wait(0.01).bench.tone for _ in range(300))]
        assert tones[-1] is None
        return tuple(dict.fromkeys(filter(None, tones)))

    box = start_box()
    tunes = [heard(box.send(OpenRace()))]
    tunes += [heard(box.roll(*totals)) for totals in [(3, 4, 5, 6), (2,), (3,), (2, 2)]]
    assert all(tunes)
    assert len(set(tunes)) == 5
    box.send(Change({"table": {"sound": False}}))
    assert heard(box.tick_all().send(OpenRace())) == ()
    assert box.game.entry.kind == "open"


def test_the_favourite_and_remarks_can_be_turned_off(start_box):
    box = start_box().race().roll(2, 2)
    assert box.log.calls[-1] == "#2 is one from home"
    assert box.roll(7).shows(box.view.style.write(box.box.snapshot.form.favourite))
    box.send(Undo(), Undo()).send(Change({"table": {"odds": False}}))
    assert box.roll(2).log.calls[-1].startswith("East rolls 2")
    assert box.roll(7).view.asides == ()


def test_two_sends_for_one_moment_make_one_roll(start_box):
    box, replies = start_box().race(), []
    for _ in range(2):
        box.box.send(Throw(), replies.append, moment=box.game.moment)
    assert len(box.wait().game.record.events) == 5
    assert replies == [None, TOO_LATE]


def test_the_displays_sleep_and_a_press_wakes_them(start_box):
    box = start_box().race()
    box.wait(600)
    assert not lit(box.bench.matrix_picture()) | lit(box.bench.display_picture())
    assert box.tap().shows("6 SCRATCHED")
    assert len(box.lanes()) == 7


@pytest.mark.parametrize("totals", [(), (3, 3), (3, 4, 5, 6, 7, 5), (3, 4, 5, 6, 2, 2, 2)])
def test_a_restart_shows_the_same_table(start_box, totals):
    three = {"table": {"players": 3}, "rules": {"leftovers": "discard"}}
    box = start_box(flags=three).send(OpenRace()).tick_all().roll(*totals).wait(10)
    night, entry, track = box.game.night, box.game.entry, box.wait(10).bench.matrix_picture()
    box = start_box(flags=three).wait(8)
    if box.game.phase == "finish":
        assert box.shows("Carry on, or a new night?")
        box.tap().wait(7)
    assert (box.game.night, box.log.entries, box.bench.matrix_picture()) == (night, [entry], track)
    assert box.shows("PAY") == (totals[-1:] == (5,))
    assert box.shows("if not yet paid", dark=True) == bool(box.due)
    assert not box.shows("ANTE")
    assert box.bench.tone is None


def test_undo_works_across_a_restart_and_a_finish(start_box):
    three = {"table": {"players": 3}, "rules": {"leftovers": "discard"}}
    before = start_box(flags=three).race().roll(3, 2, 2).tick_all()
    night = before.game.night
    before.roll(2).send(AnswerNumber(3)).tick_all().send(OpenRace()).tick_all()
    assert start_box(flags=three).send(Undo(), Undo(), Undo()).tick_all().game.night == night
    assert start_box(flags=three).game.night == night


def test_closing_blanks_everything(start_box):
    box = start_box().send(OpenRace()).wait(0.05)
    assert box.bench.tone
    box.close()
    assert not lit(box.bench.matrix_picture()) | lit(box.bench.display_picture())
    assert box.bench.tone is None


def test_shutting_down_says_when_to_unplug_and_leaves_that_up(start_box):
    asked = []
    box = start_box(power_off=lambda: asked.append(True)).race().choose("box", "power", "yes")
    assert box.wait(1).shows("SAVED")
    assert box.shows("Safe to unplug")
    assert (asked, len(box.tap().game.record.events)) == ([True], 4)
    box.close()
    assert box.shows("SAVED")


def test_play_goes_on_if_the_box_may_not_power_off(start_box):
    box = start_box(power_off=lambda: "Access denied.").race().choose("box", "power", "yes").wait(1)
    assert "Access denied" in box.log.said[-1]
    assert len(box.tap().game.record.events) == 5


def test_shutting_down_on_a_computer_only_stops_the_daemon(start_box):
    assert start_box().choose("box", "power", "yes").wait(4).clock.stopped


def test_a_phones_roll_just_behind_the_buttons_is_no_second_roll(start_box):
    whole, replies = start_box().race(), []
    now, rolls = whole.clock.now(), len(whole.wait(1).game.record.events)
    whole.box.send(Edge("button", True, now + 0.8))
    whole.box.send(Edge("button", False, now + 0.9))
    whole.box.send(Throw(), replies.append, whole.game.moment)
    assert (len(whole.wait().game.record.events), replies) == (rolls + 1, [TOO_LATE])


def test_a_start_that_changes_the_cards_does_not_say_that_they_stay(start_box):
    start_box().send(OpenRace())
    whole = start_box("[table]\ndeal = true\n")
    assert whole.game.night.dealt
    assert not [words for words in whole.log.said if "keeps the cards" in words]


def hold_with_request(box, request):
    """Return the reply to a request that comes in the very step in which a menu hold matures."""
    now, replies = box.wait(2).clock.now(), []
    box.box.send(Edge("button", True, now - 1.5))
    box.box.send(Edge("button", False, now - 0.3))
    box.box.send(request, replies.append, phone="a phone")
    box.wait()
    (reply,) = replies
    return reply


@pytest.mark.parametrize(
    ("request_", "is_refused"),
    [
        (Join("North"), True),
        (Join("Centre"), False),
        (Change({"rules": {"ante": -1}}), True),
        (Change({"rules": {"ante": 5}}), False),
    ],
)
def test_a_phone_gets_its_own_reply_beside_a_menu_hold(start_box, request_, is_refused):
    box = start_box().choose("box").go_to("sound")
    assert (hold_with_request(box, request_) is not None) == is_refused
    assert not box.game.preferences.sound
    is_done = len(box.game.night.seats) == 5 or box.game.preferences.rules.ante == 5
    assert is_done != is_refused


def test_a_menu_hold_that_is_refused_does_not_refuse_a_phone(start_box):
    box = start_box().go_to("undo")
    assert hold_with_request(box, Join("Centre")) is None
    assert len(box.game.night.seats) == 5
