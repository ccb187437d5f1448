"""The buzzer and the voice."""

import time
from contextlib import closing
from queue import Empty, SimpleQueue

from companion.cli.checkup.visit import Visit
from companion.daemon.voice import Voice
from hardware.buzzer import Buzzer

NOTES = (1047, 1319, 1568)  # hertz; a small buzzer is faint any lower
NOTE_SECONDS = 0.2
SPEECH = "They're off!"
SPEECH_SECONDS = 2
RISING, FLAT, SILENT, AGAIN = "three rising notes", "one harsh note", "nothing", "play it again"


def check_buzzer(visit: Visit) -> None:
    console, pin, bench = visit.console, visit.settings.buzzer_pin, visit.wires.bench
    if pin is None:
        console.skip("buzzer", "Off in the settings.")
        return
    heard = AGAIN
    while heard == AGAIN:
        with closing(Buzzer(pin, visit.wires.pins)) as buzzer:
            for note in NOTES:
                buzzer.tone(note)
                time.sleep(0 if bench else NOTE_SECONDS)
        if bench or not console.can_ask:
            console.ok("buzzer", f"Three notes were sent to GPIO {pin}.")
            return
        heard = console.choose("What did the buzzer play?", (RISING, FLAT, SILENT, AGAIN))
    if heard == RISING:
        console.ok("buzzer", f"Plays on GPIO {pin}.")
    elif heard == FLAT:
        console.fail("buzzer", "It is an active buzzer, with one note", "Fit a passive one.")
    else:
        console.fail(
            "buzzer",
            "It is silent",
            f"Wire its + to GPIO {pin} and its other leg to ground. "
            'For a box without one, put `pin = "none"` under [buzzer].',
        )


def check_voice(visit: Visit) -> None:
    console = visit.console
    faults: SimpleQueue[str] = SimpleQueue()
    with closing(Voice(faults.put)) as voice:
        voice.say(SPEECH)
        try:
            console.fail("voice", faults.get(timeout=SPEECH_SECONDS))
            return
        except Empty:
            pass
    if not console.can_ask or console.choose(f'Did you hear "{SPEECH}"', ("yes", "no")) == "yes":
        console.ok("voice", "espeak-ng speaks.")
    else:
        console.fail(
            "voice",
            "espeak-ng speaks, but is not heard",
            "Turn the loudspeaker up with `alsamixer`. If it is not the first in `aplay -l`, put "
            "`defaults.pcm.card N`, with its number, in /etc/asound.conf.",
        )
