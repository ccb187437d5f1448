"""From the Pico's pin to the host's listener, while 20 frames a second go the other way.

The firmware runs under MicroPython behind a pty, and its LEDs hold it up for the 7.7 ms that real
ones take. Run it alone with `python -m tests.benchmark.bridge`.
"""

import queue
import random
import statistics
import tempfile
import threading
import time
from itertools import cycle
from pathlib import Path

from firmware_bridge.link import Bridge
from firmware_bridge.panel_layout import PanelLayout
from tests.firmware_bridge.pico_process import PicoProcess
from tests.firmware_bridge.support import confetti

_FRAME = 1 / 20


class _Arrivals(queue.SimpleQueue):
    def edge(self, down, at):
        self.put(time.perf_counter())

    def lost(self):
        self.put(None)


def press_latencies(count: int) -> list[float]:
    """Seconds for each of `count` presses."""
    layout = PanelLayout()
    with tempfile.TemporaryDirectory() as folder, PicoProcess(Path(folder), layout) as pico:
        bridge, arrivals, done = Bridge(pico.port, layout), _Arrivals(), threading.Event()
        frames = threading.Thread(target=_stream, args=(bridge, done))
        bridge.open(arrivals)
        bridge.wait_until_connected(10)
        frames.start()
        try:
            dice = random.Random(1)
            return [_press(pico, arrivals, dice.uniform(0, _FRAME)) for _ in range(count)]
        finally:
            done.set()
            frames.join()
            bridge.close()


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


if __name__ == "__main__":
    ms = sorted(1000 * latency for latency in press_latencies(500))
    print(
        f"press to host: median {statistics.median(ms):.1f} ms, "
        f"99th percentile {ms[len(ms) * 99 // 100]:.1f} ms, worst {ms[-1]:.1f} ms"
    )
