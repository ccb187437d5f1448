"""Each measure yields rows of (what, figure, target, whether it is met; None for no target)."""

import socket
import time
from contextlib import ExitStack
from random import Random
from statistics import median

from companion.files.store import read_night
from tests.benchmark.bridge import mending_times, press_latencies
from tests.benchmark.odds import measure
from tests.benchmark.phones import Crowd
from tests.benchmark.subjects import daemon, floor, store_races

MB = 1e6


def ms(seconds):
    return f"{seconds * 1000:.2f} ms" if seconds < 0.01 else f"{seconds * 1000:.0f} ms"


def p99(values):
    return sorted(values)[len(values) * 99 // 100]


def spread(values):
    return f"median {ms(median(values))}, p99 {ms(p99(values))}"


def times(figure, base, shown=ms):
    return f"{shown(figure)}, {figure / base:.2f}× the floor's {shown(base)}"


def megabytes(size):
    return f"{size / MB:.1f} MB"


def _with_phones(stack, folder, pages):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    page = f'[phones]\nenabled = true\naddress = "127.0.0.1"\nport = {port}\n'
    box = stack.enter_context(daemon(folder, page))
    box.ask("prepare")
    time.sleep(2)  # for the page to come up
    url = f"http://127.0.0.1:{port}/#{read_night(folder).secret}"
    return box, stack.enter_context(Crowd(url, pages, deaf=1))


def button(folder, scale):
    """All take their presses in turn, so that the machine's moods fall on all alike."""
    chance = Random(1)
    with ExitStack() as stack:
        boxes = {"floor": stack.enter_context(floor())}
        for name, hertz in (("400 kHz", 400_000), ("100 kHz", 100_000), ("hung", 0)):
            boxes[name] = stack.enter_context(daemon(folder / name))
            boxes[name].ask("bus", hertz)
        boxes["phones"], crowd = _with_phones(stack, folder / "phones", 50)
        down, results, pushes = {name: [] for name in boxes}, [], []
        for _ in range(int(500 * scale)):
            for name in chance.sample(list(boxes), len(boxes)):
                box = boxes[name]
                if name != "floor":
                    box.ask("prepare")
                time.sleep(chance.uniform(0.01, 0.03))
                down[name] += box.ask("press")
                time.sleep(chance.uniform(0.03, 0.12))
                if name == "400 kHz":
                    results.append(box.ask("land")[0])
                elif name == "phones":
                    let_go = box.ask("land")[1]
                    pushes.append(crowd.await_roll(let_go) - let_go)
                else:
                    box.ask("release")
                    time.sleep(0.03)
        memory = {name: box.ask("memory")[0] for name, box in boxes.items()}
    base, ours = down["floor"], down["400 kHz"]
    what = "Button down to a changed matrix frame"
    met = median(ours) <= 2 * median(base)
    yield f"{what}, median", times(median(ours), median(base)), "2× the floor", met
    figure = f"{ms(p99(ours))}, the floor's {ms(p99(base))}"
    yield f"{what}, p99", figure, "the floor + 5 ms", p99(ours) <= p99(base) + 0.005
    for name, how in (
        ("100 kHz", "the display's bus at 100 kHz"),
        ("hung", "the display's bus hung"),
        ("phones", "50 pages and one that never reads"),
    ):
        worse = max(median(down[name]) - median(ours), p99(down[name]) - p99(ours))
        yield f"The same with {how}", spread(down[name]), "within 1 ms", worse <= 0.001
    met = p99(results) < 0.075
    yield "Button up to the result on the display", spread(results), "p99 under 75 ms", met
    met = p99(pushes) < 0.1
    yield "Button up to the last of 50 pages", spread(pushes), "p99 under 100 ms", met
    for name, how, most in (("400 kHz", "the page off", 1.5), ("phones", "51 pages", 2)):
        figure, met = (
            times(memory[name], memory["floor"], megabytes),
            memory[name] / memory["floor"],
        )
        yield f"Memory with {how}", figure, f"{most}× the floor", met <= most


def start(folder, scale):
    starts, rolls, undos = ({10: [], 10_000: []} for _ in range(3))
    base, buttons = [], []
    for races in starts:
        store_races(folder / str(races), races)
    for _ in range(max(3, int(40 * scale))):
        with floor() as box:
            base.append(box.start_time)
        for races in starts:
            with daemon(folder / str(races)) as box:
                starts[races].append(box.start_time)
                buttons.append(box.button_time)
                for _ in range(10):
                    roll, undo = box.ask("roll_and_undo")
                    rolls[races].append(roll)
                    undos[races].append(undo)
    ours, base = median(starts[10]), median(base)
    yield "Start to first frame", times(ours, base), "1.5× the floor", ours <= 1.5 * base
    yield "Start until the button works too", times(median(buttons), base), "", None
    for what, taken in (("Start", starts), ("A roll", rolls), ("An undo", undos)):
        few, many = median(taken[10]), median(taken[10_000])
        figure, met = f"{ms(many)}, against {ms(few)} with 10", many <= 1.2 * few + 0.005
        yield f"{what} with 10,000 stored races", figure, "1.2× + 5 ms", met


def idle(folder, scale):
    """Mid-race at its busiest: a lane blinks, and the odds take turns with the slips."""
    seconds = max(12, 60 * scale)
    with ExitStack() as stack:
        boxes = {"the page off": stack.enter_context(daemon(folder / "alone"))}
        boxes["6 pages"], _ = _with_phones(stack, folder / "phones", 6)
        for box in boxes.values():
            box.ask("prepare")
            box.ask("dice", 3, 4, 5, 6, 2, 2, 7)
        time.sleep(3)
        before = {name: box.ask("cpu")[0] for name, box in boxes.items()}
        time.sleep(seconds)
        for name, box in boxes.items():
            share = (box.ask("cpu")[0] - before[name]) / seconds
            yield f"Idle with {name}", f"{share:.2%} of a core", "under 0.3%", share < 0.003


def growth(folder, scale):
    for order, count, warm_up, settings in (
        ("rolls", int(100_000 * scale), 500, ""),
        ("reconnects", int(1000 * scale), 10, '[bridge]\nport = "auto"\n'),
    ):
        with daemon(folder / order, settings) as box:
            box.ask(order, warm_up)
            before = box.ask("memory")[0]
            box.ask(order, count)
            grown = box.ask("memory")[0] - before
        yield (
            f"Memory growth over {count:,} {order}",
            megabytes(grown),
            "under 2 MB",
            grown < 2 * MB,
        )


def odds(folder, scale):
    taken = measure()
    plain, roll = taken["simulation"], taken["after_a_roll"]
    figure = f"{ms(roll)}, {plain / roll:.0f}× faster than a simulation's {ms(plain)}"
    yield "Odds after a roll", figure, "300× faster", plain >= 300 * roll
    slowest = max(value for key, value in taken.items() if key.startswith("before_scratches"))
    yield (
        "Odds before the scratches, slowest preset",
        ms(slowest),
        "faster than it",
        slowest < plain,
    )
    yield "Longest slice of odds, on any board", ms(taken["longest_slice"]), "", None


def bridge(folder, scale):
    presses = press_latencies(int(1000 * scale))
    figure = f"{spread(presses)}, worst {ms(max(presses))}"
    yield "Bridge: a press to the host", figure, "p99 under 10 ms", p99(presses) < 0.01
    worst = max(max(taken) for taken in mending_times(max(1, int(5 * scale))).values())
    yield "Bridge: mended after a reset, unplug or new name", ms(worst), "3 s", worst < 3


MEASURES = {each.__name__: each for each in (button, start, idle, growth, odds, bridge)}
