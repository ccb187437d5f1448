"""A hosted table: whatever a guest's page sends, only a guest's requests get through."""

from types import SimpleNamespace

import pytest

from companion.phone import backups, protocol, rights
from companion.table.console.inputs import Hold, Tap, ToggleMenu
from companion.table.game.actions import NewNight, OpenRace
from companion.words import phrases
from tests.phone.boxes import FOUR, SPRINT, until

GUEST, OTHER = 2, 3  # seats
NEEDS_HOST = str(rights.NEEDS_HOST)
WATCHING = "ping", "want", "speak", "sheet", "entries", "history", "night"  # anybody may ask
# Each of the server's kinds, with a request that is for hosts alone. A new kind must be added here.
FORGED = {
    **{what: {} for what in ("roll", "open", "undo", "abandon", "end", "playOn", "party")},
    **{what: {} for what in ("newNight", "networks", "shutDown", "check", "carryOn")},
    "dice": {"total": 7},
    "answer": {"number": 2},
    "holders": {"horse": 7, "seats": [GUEST], "race": 1},
    "turn": {"seat": GUEST},
    "tick": {"ids": ["2.0"]},
    "mark": {"ids": ["2.p0"], "mark": "made"},
    "claim": {"seat": OTHER, "horse": 7, "count": 1},
    "sit": {"seat": 4},
    "free": {"seat": OTHER},
    "add": {"name": "Stooge"},
    "rename": {"seat": OTHER, "name": "King"},
    "move": {"seat": GUEST, "to": 0},
    "status": {"seat": OTHER, "status": "left"},
    "buy": {"seat": GUEST, "stacks": 1, "price": 100},
    "pick": {"what": "stake", "name": "100"},
    "run": {"pace": 1},
    "set": {"path": "table.hosted", "value": False},
    "spellings": {"names": ["North", "East"]},
    "makeHost": {"seat": GUEST},
    "removeHost": {"phone": "1f3a"},
    "deleteNight": {"night": 1},
    "address": {"address": "127.0.0.1"},
    **{what: {} for what in ("saveBackup", "restore", "cancelRestore")},
    "upload": {"size": 1},
    "givePiece": {"piece": ""},
    "wifi": {"name": "Mine", "password": "12345678"},
    "button": {"gesture": "press"},
}


def seat_phone(join, box, seat):
    page = join(box, says={"phone": f"token-{seat}"})
    assert page.ask("sit", seat=seat) is None
    return page


@pytest.fixture
def table(serve, join):
    """Real cards, in mid-race, on the host's turn. Three of the four seats have a phone."""
    box = serve(table={"players": FOUR})
    host, guest, other = (seat_phone(join, box, seat) for seat in (1, GUEST, OTHER))
    assert host.ask("set", path="table.hosted", value=True) is None
    box.send(OpenRace(), 5, 9, 3, 11)
    box.tick_all()
    return SimpleNamespace(box=box, host=host, guest=guest.caught_up(), other=other)


def test_every_kind_of_request_is_accounted_for():
    assert {*FORGED, *WATCHING, "askToHost", "takePiece"} == set(protocol.REQUESTS)


@pytest.mark.parametrize("has_seat", [True, False])
def test_a_guests_forged_request_is_refused(table, join, has_seat):
    box, page = table.box, table.guest if has_seat else join(table.box)
    before = box.game, box.settings
    forged = {"phone": table.host.heard["hello"]["phone"], "alwaysHost": True}
    for what, request in FORGED.items():
        if has_seat or what != "sit":
            assert page.ask(what, **(request | forged)) == NEEDS_HOST, what
    box.change()
    assert (box.game, box.settings, box.box.table.presses) == (*before, ())


def test_a_host_is_refused_nothing_for_being_a_guest(table):
    for what in sorted(FORGED, key=("set", "newNight").__contains__):
        assert table.host.caught_up().ask(what, **FORGED[what]) != NEEDS_HOST, what


def test_a_guest_gets_no_piece_of_a_hosts_backup(table):
    table.host.say("saveBackup")
    assert table.guest.ask("takePiece") == str(backups.CUT_OFF)


def test_what_pages_know_of_a_host_does_not_make_one(table, join):
    [digest] = table.guest.state["hosts"]
    assert join(table.box, says={"phone": digest}).ask("undo") == NEEDS_HOST


def test_a_guest_is_not_told_the_set_up_until_they_are_a_host(table):
    table.guest.ask("want", feeds=["settings", "standings"])
    table.guest.awaits("standings")
    assert "settings" not in table.guest.caught_up().heard
    assert table.host.ask("makeHost", seat=GUEST) is None
    assert table.guest.awaits("settings")["fields"]["table.hosted"]["value"] is True
    assert table.guest.caught_up().ask("undo") is None


def test_a_guest_plays_their_own_seat(table):
    box, guest = table.box, table.guest
    early = guest.state["moment"]
    box.send(7)
    assert guest.ask("roll", moment=early) == str(phrases.TOO_LATE)
    assert guest.ask("roll", moment=box.game.moment + 1) == str(phrases.TOO_LATE)
    assert guest.ask("dice", total=8) is None
    assert guest.ask("roll") == NEEDS_HOST
    assert guest.ask("claim", seat=GUEST, horse=7, count=2) is None
    assert guest.ask("status", seat=GUEST, status="out") is None
    assert guest.ask("status", seat=GUEST, status="left") is None
    assert (box.rolls[4:], box.game.record.claims[1]) == ([7, 8], (7, 7))
    assert box.game.entry.phone == GUEST


@pytest.fixture(params=["slips", "real cards"])
def after_the_deal(request, serve, join):
    is_dealt = request.param == "slips"
    box = serve(table={"players": FOUR, "deal": is_dealt}, rules=SPRINT)
    host, guest = seat_phone(join, box, 1), seat_phone(join, box, GUEST)
    host.ask("set", path="table.hosted", value=True)
    box.send(OpenRace())
    if not is_dealt:
        assert host.ask("claim", seat=1, horse=7, count=2) is None
    return box, host, guest


def test_a_guests_own_change_before_the_first_roll_waits_for_the_next_race(after_the_deal):
    box, host, guest = after_the_deal
    dealt = box.tick_all().game.record
    for what, status in (("status", "out"), ("status", "left"), ("sit", None), ("status", "out")):
        assert guest.ask(what, seat=GUEST, status=status) is None
        assert (box.game.record, box.game.rows) == (dealt, ())
    box.finish_race()
    box.send(OpenRace())
    assert GUEST not in box.game.record.seats
    assert host.ask("status", seat=GUEST, status="playing") is None
    assert GUEST in box.game.record.seats


def test_a_guest_who_sits_down_after_the_deal_is_in_the_next_race(after_the_deal):
    box, _, guest = after_the_deal
    dealt = box.tick_all().game.record
    assert guest.ask("status", seat=GUEST, status="left") is None
    assert guest.ask("sit", name="Luckier") is None
    assert (box.game.record, box.game.rows) == (dealt, ())
    assert box.game.entry.changes.wait
    box.finish_race()
    box.send(OpenRace())
    assert "Luckier" in box.game.record.setup.players


def test_a_host_can_be_removed_for_good(table, join):
    lost = table.host.heard["hello"]["phone"]
    table.host.ask("makeHost", seat=GUEST)
    assert table.guest.ask("removeHost", phone=lost) is None
    assert table.host.ask("undo") == NEEDS_HOST
    table.box.send(NewNight())
    assert join(table.box, says={"phone": "token-1"}).ask("undo") == NEEDS_HOST


def test_a_guest_mends_their_name_and_after_leaving_takes_a_seat_again(table):
    guest = table.guest
    assert guest.ask("rename", seat=GUEST, name="Esther") is None
    assert guest.ask("status", seat=GUEST, status="left") is None
    assert guest.ask("sit", name="esther") is None
    assert (guest.seat["name"], guest.seat["status"]) == ("Esther", "playing")
    assert guest.ask("status", seat=GUEST, status="left") is None
    assert guest.ask("sit", seat=OTHER) == str(phrases.SEAT_TAKEN)
    assert guest.ask("sit", seat=4) is None
    assert guest.seat["id"] == 4


def test_a_seat_belongs_to_its_phone_until_a_host_frees_it(table, join):
    new = join(table.box)
    assert new.ask("sit", seat=GUEST) == str(phrases.SEAT_TAKEN)
    assert "ask a host" in new.ask("sit", name="east")
    assert table.host.ask("free", seat=GUEST) is None
    assert new.ask("sit", name="east") is None
    assert new.seat["id"] == GUEST
    assert table.guest.ask("status", seat=GUEST, status="out") == NEEDS_HOST


def test_hosts_and_seats_last_through_a_restart_and_a_new_night(table, serve, join):
    box = serve()
    for change in ((), (NewNight(same_players=True),)):
        box.send(*change)
        host, guest = (join(box, says={"phone": f"token-{seat}"}) for seat in (1, GUEST))
        assert (host.seat["id"], guest.seat["id"]) == (1, GUEST)
        assert guest.ask("pick", what="stake", name="50") == NEEDS_HOST
        assert host.ask("pick", what="stake", name="50") is None


@pytest.mark.parametrize("is_held", [True, False])
def test_a_table_that_has_lost_its_host_gets_one_by_a_hold(serve, join, is_held):
    box = serve(table={"players": FOUR, "hosted": True})
    page = join(box)
    number = page.gets("askToHost")["number"]
    assert page.gets("askToHost")["number"] == number
    assert until(lambda: box.box.table.asking).about == number
    box.send(Hold() if is_held else Tap())
    assert page.awaits("hosting")["refused"] == (None if is_held else str(phrases.NOT_ALLOWED))
    assert page.ask("open") == (None if is_held else NEEDS_HOST)


def test_in_a_race_the_request_waits_in_the_menu_under_phones(table):
    box = table.box
    table.guest.ask("askToHost")
    until(lambda: box.box.table.asks)
    assert box.box.table.asking is None
    box.send(ToggleMenu())
    while box.box.table.menu.path != ("phones",):
        box.send(Tap())
    box.send(Hold(), Hold())
    assert table.guest.awaits("hosting") == {"refused": None}
    assert len(box.game.night.hosts) == 2


def test_the_laptops_own_page_is_always_a_host(serve, join):
    box = serve(local_hosts=True, table={"players": FOUR, "hosted": True}, rules=SPRINT)
    page = join(box)
    assert page.heard["hello"]["alwaysHost"]
    assert page.ask("open") is None


def test_the_laptops_own_page_is_named_as_a_sender_only_once_it_has_a_seat(serve, join):
    box = serve(local_hosts=True, table={"players": FOUR})
    page = join(box)
    page.ask("add", name="Late")
    assert "phone" not in str(page.state["entry"])
    page.ask("sit", seat=1)
    page.ask("add", name="Later")
    assert box.game.entry.phone == 1
