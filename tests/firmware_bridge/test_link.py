"""The bridge with its threads, on the virtual Pico."""

import threading
import time

import pytest

from firmware_bridge.virtual import VirtualPico
from hardware.devices import DeviceError
from tests.firmware_bridge.support import AMPLE, Listener, confetti, until


@pytest.fixture
def pico(tidy):
    return tidy(VirtualPico(AMPLE))


@pytest.fixture
def bridge(pico, bridge_to):
    bridge = bridge_to(None, ports=pico)
    bridge.wait_until_connected(20)
    return bridge


def fault_of(bridge, picture):
    try:
        bridge.show(picture, 1)
    except DeviceError as fault:
        return fault.problem
    return None


def test_it_is_a_panel_a_button_and_a_lamp(pico, tidy):
    bridge, listener, changes = tidy(pico.bridge()), Listener(), []
    pico.on_change = lambda: changes.append(pico.lamp)
    bridge.light(True)
    bridge.open(listener)
    bridge.show(picture := confetti(1), 1)
    until(lambda: pico.picture() == picture and True in changes)
    before = time.monotonic()
    pico.press()
    pico.release()
    until(lambda: listener.heard == ["down", "up"])
    assert before - 1 < listener.times[0] <= listener.times[1] <= time.monotonic()


def test_while_unplugged_show_raises_and_the_newest_picture_waits(pico, bridge):
    bridge.open(listener := Listener())
    pico.unplug()
    until(lambda: fault_of(bridge, confetti(1)) == "No Pico found")
    picture = confetti(2)
    assert fault_of(bridge, picture)
    bridge.light(True)
    pico.plug()
    until(lambda: pico.picture() == picture and pico.lamp)
    assert bridge.wait_until_connected(20) == "virtual-pico-2"
    assert fault_of(bridge, picture) is None
    assert listener.heard == []  # no press was under way, and another button's may be


def test_open_never_raises_and_presses_come_once_there_is_a_pico(pico, bridge_to):
    pico.unplug()
    bridge = bridge_to(None, ports=pico)
    bridge.open(listener := Listener())
    with pytest.raises(DeviceError, match="No Pico found"):
        bridge.wait_until_connected(0.05)
    pico.plug()
    bridge.wait_until_connected(20)
    pico.press()
    until(lambda: listener.heard == ["down"])


def test_a_reset_is_mended(pico, bridge):
    bridge.show(picture := confetti(1), 1)
    until(lambda: pico.picture() == picture)
    pico.reset()
    until(lambda: pico.picture() == picture)


def test_close_goes_dark_and_leaves_no_thread_and_the_port_free(pico, bridge):
    bridge.light(True)
    bridge.show(picture := confetti(1), 1)
    until(lambda: pico.picture() == picture)
    bridge.close()
    bridge.close()
    assert pico.picture().getbbox() is None
    assert not pico.lamp
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("bridge")]
    bridge.show(picture, 1)
    until(lambda: pico.picture() == picture)


def test_show_does_not_wait_for_a_port_that_hangs(pico, bridge_to, monkeypatch):
    hanging, free, open_port = threading.Event(), threading.Event(), pico.open

    def hang(name):
        hanging.set()
        free.wait(20)
        return open_port(name)

    monkeypatch.setattr(pico, "open", hang)
    bridge = bridge_to(None, ports=pico)
    bridge.open(Listener())
    assert hanging.wait(20)
    bridge.show(picture := confetti(1), 1)
    assert pico.picture() != picture
    free.set()
    until(lambda: pico.picture() == picture)
