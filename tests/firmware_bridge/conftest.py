from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from serial.tools import list_ports

from firmware_bridge.link import Bridge
from tests.firmware_bridge.support import AMPLE


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The USB ports that there are, by name, with their ids: never the computer's own."""
    ids = {}

    def comports():
        return [SimpleNamespace(device=n, vid=v, pid=p) for n, (v, p) in list(ids.items())]

    monkeypatch.setattr(list_ports, "comports", comports)
    return ids


@pytest.fixture
def tidy():
    """Has a thing closed after the test."""
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def bridge_to(tidy):
    return lambda port, **options: tidy(Bridge(port, AMPLE, retry=0.01, **options))
