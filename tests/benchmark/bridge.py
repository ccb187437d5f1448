"""How soon a press reaches the host, and how soon a broken link is mended.

The firmware runs under MicroPython behind a pty, and its LEDs hold it up for the 7.7 ms that real
ones take.
"""

import queue
import random
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path

from firmware_bridge.link import Bridge
from firmware_bridge.ports import SerialPorts
from tests.firmware_bridge.pico_process import PicoProcess
from tests.firmware_bridge.support import AMPLE, confetti, until

_FRAME = 1 / 20


class _Arrivals(queue.SimpleQueue):
    def edge(self, down, at):
        self.put(time.perf_counter())

    def lost(self):
        self.put(None)


class _Following(SerialPorts):
    """Stands in for the USB ids, which a pty lacks."""

    def __init__(self, pico):
        super().__init__(None)
        self._pico = pico

    def names(self):
        return [self._pico.port]


@contextmanager
def _connected():
    with (
        tempfile.TemporaryDirectory() as folder,
        PicoProcess(Path(folder), AMPLE) as pico,
        closing(Bridge(None, AMPLE, ports=_Following(pico))) as bridge,
    ):
        bridge.wait_until_connected(10)
        yield pico, bridge


def press_latencies(count: int) -> list[float]:
    """Seconds from the pin to the listener, while 20 of the largest frames a second stream."""
    with _connected() as (pico, bridge):
        arrivals, done, dice = _Arrivals(), threading.Event(), random.Random(1)
        frames = threading.Thread(target=_stream, args=(bridge, done))
        bridge.open(arrivals)
        frames.start()
        try:
            return [_press(pico, arrivals, dice.uniform(0, _FRAME)) for _ in range(count)]
        finally:
            done.set()
            frames.join()


def mending_times(count: int) -> dict[str, list[float]]:
    """Seconds from the board's return until it shows the picture again, for each mishap."""
    times = {"reset": [], "unplug": [], "new port name": []}
    with _connected() as (pico, bridge):
        bridge.show(picture := confetti(1), 1)
        dice = random.Random(1)
        for mishap in [*times] * count:
            until(lambda: pico.picture() == picture)
            if mishap != "reset":
                pico.unplug()
            if mishap == "new port name":
                pico.port += "+"
            time.sleep(dice.random())
            start = time.perf_counter()
            (pico.reset if mishap == "reset" else pico.plug)()
            until(lambda: pico.picture() == picture)
            times[mishap].append(time.perf_counter() - start)
    return times


def _stream(bridge, done):
    due = time.monotonic()
    for picture in cycle([confetti(seed) for seed in range(10)]):
        bridge.show(picture, 1)
        due += _FRAME
        if done.wait(due - time.monotonic()):
            return


def _press(pico, arrivals, pause):
    time.sleep(pause)  # so that presses fall on every part of a frame
    start = time.perf_counter()
    pico.press()
    arrived = arrivals.get(timeout=5)
    pico.release()
    if None in (arrived, arrivals.get(timeout=5)):
        raise RuntimeError("The link dropped a press")
    return arrived - start
