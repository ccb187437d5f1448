"""Every kind of screen, reached by playing at a real table."""

import segno

from companion.rules.house import house_rules
from companion.table.actions import Abandon, OpenRace, Undo
from companion.table.inputs import Notice, Tap, Typed
from companion.table.view import Invitation, View
from tests.table.evening import SEATS, Evening

LONG_NAME = "Wilhelmina Maximiliana Featherstonehaugh"
CROWD = (LONG_NAME, "Дмитрий", "Σοφία", "Łukasz", "Nguyễn", "美咲", "Émile", *SEATS, "Player 12")
SCRATCHES = (11, 4, 10, 8)
RUNNING = (7, 6, 7, 5, 9, 7, 3, 6, 12, 7, 9, 5, 7, 6, 2, 7, 9, 6, 12, 5, 7, 6)
SETTINGS_ERROR = (
    "/var/lib/homestretch/settings.toml, line 12: [rules] has no key scrach_fees. "
    "Did you mean scratch_fees? The box goes on as soon as the file is put right."
)


def invitation_to(url, version=3):
    code = segno.make(url, version=version, error="l", boost_error=False)
    return Invitation(url.split("/")[2], tuple(map(bytes, code.matrix)))


INVITATION = invitation_to("http://192.168.1.23:8080/#Zk3vQ9xT1mB7")


def racing(players=SEATS, **preferences):
    return Evening(players, **preferences).do(OpenRace()).roll(*SCRATCHES, *RUNNING)


def scenes():
    """{name: (view, time)}"""
    steep = house_rules(ante=1_000_000, scratch_fees=[1_000_000] * 4)
    dear = house_rules(ante=12_550, scratch_fees=[12_550, 25_075, 37_525, 999_999])
    moved, now = racing().seen(1)
    return {
        "count": Evening(()).do(Tap(), Tap()).seen(),
        "count with phones": Evening(()).do(*[Tap()] * 10).seen(invitation=INVITATION),
        "count held": Evening(()).press(0.6).seen(invitation=INVITATION),
        "ready": Evening().seen(5),
        "ready with phones": Evening().seen(5, invitation=INVITATION),
        "opening": Evening().do(OpenRace()).seen(),
        "opening dealt": Evening(deal=True).do(OpenRace()).seen(5),
        "scratch": Evening().do(OpenRace()).roll(11, 4, 10).seen(0.25),
        "again": Evening().do(OpenRace()).roll(11, 11).seen(1),
        "tumble": racing().press(0.01).seen(),
        "move": (moved._replace(asides=("7 favourite 22%",)), now),
        "real dice": racing().do(Typed(9)).seen(),
        "payment": racing().roll(10).seen(),
        "payment in dollars": racing(currency="$").roll(10).seen(),
        "shaking": racing().press(3).seen(),
        "warning": racing().seen(1, warnings=("Track is not answering",)),
        "notice": racing().do(Notice("Enter real dice on a phone", 5)).seen(),
        "flag": racing().roll(8, 4, 11, 10, 8).run_home(6).seen(0.5),
        "finish": racing(currency="€").roll(8, 4, 11).run_home(12).seen(6),
        "finish dealt": racing(deal=True).roll(8, 4).run_home(7).seen(2),
        "finish held": racing().run_home(7).press(1.1).seen(),
        "question": racing(SEATS[:3], rules=house_rules(leftovers="discard"))
        .roll(8)
        .run_home(6)
        .seen(1),
        "undone": racing().roll(10).do(Undo()).seen(),
        "abandoned": racing(CROWD).roll(8, 4, 11, 10).do(Abandon()).seen(5),
        "menu": racing().go_to("undo").seen(),
        "menu stakes": racing(currency="£").choose("game").go_to("stakes").seen(),
        "menu asks": racing().choose("abandon").press(0.7).seen(),
        "menu names": racing(CROWD).choose("turn").do(*[Tap()] * 5).seen(),
        "standings": racing(CROWD, deal=True).run_home(7).choose("standings").seen(),
        "phones": racing().choose("phones").seen(invitation=INVITATION),
        "long name": racing(CROWD, rules=steep).roll(7, 7, 8).seen(),
        "long name next": racing(CROWD, rules=dear, currency="kr ").roll(7, 8).seen(),
        "other scripts": racing(CROWD, currency="₽").roll(7, 7, 7, 8).seen(),
        "display down": racing().roll(10).seen(0.9, display_down=True),
        "count display down": Evening(()).seen(display_down=True),
        "settings": (View("", "Check settings", (SETTINGS_ERROR,)), 0.0),
    }
