"""The mock button, under a finger that is at the far end of a network."""

import pytest

from companion.phone import virtual
from tests.phone.boxes import FOUR, ON, until


def rolls(box):
    until(lambda: not box.box.table.presses)
    return len(box.game.record.events) - 4


def test_a_tap_whose_ends_arrive_together_is_still_a_roll(racing, join):
    page = join(racing)
    page.say("button", gesture="press")
    page.ask("button", gesture="release")
    until(lambda: rolls(racing) == 1)


@pytest.mark.parametrize("how", ["closes", "falls silent", "slips"])
def test_a_page_that_goes_in_mid_press_rolls_nothing(racing, join, monkeypatch, how):
    monkeypatch.setattr(virtual, "SILENCE", 0.5 if how == "falls silent" else 99)
    page, other = join(racing), join(racing)
    page.ask("button", gesture="press")
    until(lambda: (began := racing.box.view.tumbling) and racing.box.clock.now() > began + 0.05)
    other.ask("button", gesture="release")  # it isn't this page's press to end
    if how == "closes":
        page.socket.close()
    elif how == "slips":
        page.ask("button", gesture="slip")
    assert (rolls(racing), racing.box.table.menu) == (0, None)
    other.ask("button", gesture="press")
    other.ask("button", gesture="release")
    until(lambda: rolls(racing) == 1)


def test_pictures_go_only_to_pages_that_ask(racing, join):
    watching, other = join(racing), join(racing)
    watching.ask("want", feeds=["chips"])
    before = watching.awaits("chips")
    racing.send(7)
    watching.awaits("chips", lambda chips: chips["display"] != before["display"])
    other.caught_up(racing).ask("ping")
    assert "chips" not in other.heard


def test_a_real_box_has_no_virtual_table(serve, join):
    page = join(serve(mock=False, table={"players": FOUR}, phones=ON))
    assert not page.heard["hello"]["virtual"]
    assert page.ask("button", gesture="press")
