import gc
from types import SimpleNamespace

import pytest

from hardware.button import PinButton
from hardware.buzzer import Buzzer
from hardware.devices import DeviceError
from hardware.pins import NoPins
from tests.hardware.support import BUTTON, BUZZER, Listener, bench_with


@pytest.fixture
def box():
    box = SimpleNamespace(time=100.0, listener=Listener())
    box.bench = bench_with(now=lambda: box.time)
    box.button = PinButton(BUTTON, box.bench.pins)
    return box


def test_every_bounce_is_reported_with_its_time(box):
    box.button.open(box.listener)
    gc.collect()
    edges = [(True, 101.0), (False, 101.001), (True, 101.002), (False, 101.25)]
    for down, box.time in edges:
        (box.bench.press if down else box.bench.release)()
    assert box.listener.edges == edges


def test_a_button_that_is_down_from_the_start_is_reported(box):
    box.bench.press()
    box.button.open(box.listener)
    assert box.listener.edges == [(True, 100.0)]


def test_a_listener_that_raises_does_not_reach_the_pins_thread(box):
    box.button.open(box.listener)
    box.listener.edges = None
    box.bench.press()
    box.listener.edges = []
    box.bench.release()
    assert box.listener.edges == [(False, 100.0)]


def test_a_closed_button_is_silent_until_it_is_opened_again(box):
    box.button.open(box.listener)
    box.button.close()
    box.bench.press()
    box.bench.release()
    box.button.open(box.listener)
    box.bench.press()
    assert box.listener.edges == [(True, 100.0)]


def test_the_mock_pins_keep_no_history(box):
    box.button.open(box.listener)
    buzzer = Buzzer(BUZZER, box.bench.pins)
    for _ in range(50):
        box.bench.press()
        buzzer.tone(440)
        box.bench.release()
        buzzer.tone(None)
    assert [len(pin.states) for pin in box.bench.pins().pins.values()] == [1, 1]


def test_the_buzzer_sounds_any_pitch_and_stops(box):
    buzzer = Buzzer(BUZZER, box.bench.pins)
    for hertz in (None, 100, 4000, None, 523.25):
        buzzer.tone(hertz)
        assert box.bench.tone == hertz
    buzzer.close()
    assert box.bench.tone is None


@pytest.fixture(params=["button", "buzzer"])
def use(request):
    if request.param == "button":
        return lambda pin, pins: PinButton(pin, pins).open(Listener())
    return lambda pin, pins: Buzzer(pin, pins).tone(440)


def test_a_pin_that_cannot_be_had_is_named(use):
    with pytest.raises(DeviceError, match="can't use GPIO 99"):
        use(99, bench_with().pins)


def test_a_machine_without_pins_is_told_apart(use):
    def none():
        raise NoPins("No pins", "Add --mock.")

    with pytest.raises(NoPins):
        use(BUTTON, none)
