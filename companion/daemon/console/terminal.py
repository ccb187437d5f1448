"""The box in a terminal: keys in, and the chips and the words out."""

import os
import re
import shutil
import sys
import threading
from collections import deque
from functools import partial

from PIL.Image import Image

from companion.daemon.box import Box
from companion.daemon.console import keyboard
from companion.daemon.console.drawing import DIM, WIDTH, display_lines, fitted, track_lines, wrapped
from companion.table.actions import Undo
from companion.table.inputs import Hold, Input, Tap, ToggleMenu, Typed

KEYS = "Space/Enter tap · h hold · 7 Enter real dice · m menu · u undo · q leave"
FRAME = 0.03  # seconds from one redraw to the next, at least
_PRESSES: dict[str, Input] = {" ": Tap(), "h": Hold(), "m": ToggleMenu(), "u": Undo()}
_COLOURS = re.compile(r"\x1b\[[0-9;]*(38;5;[0-9;]+|33)m")
_ASCII = str.maketrans("●·…─│╭╮╰╯┌┐└┘█▀▄×", 'o.~-|++++++++#"_x')


class Terminal:
    """It is the log too: the latest lines stand under the display."""

    def __init__(self) -> None:
        self._address = ""
        self._log: deque[str] = deque(maxlen=200)
        self._typed = ""
        self._drawn: list[str] = []
        self._size = os.terminal_size((0, 0))
        self._next_frame = 0.0
        self._writing = threading.Lock()
        self._box: Box | None = None

    def call(self, line: str) -> None:
        self._log.append(line)
        self.redraw()

    def say(self, sentence: str) -> None:
        self.call(sentence)

    def show_address(self, line: str) -> None:
        """The page's address stays in sight."""
        self._address = line
        self.redraw()

    def attach(self, box: Box) -> None:
        self._worker = box.clock.worker("terminal", self._draw)
        self._box = box
        box.watch(self.redraw)
        box.rig.watch(self.redraw)
        threading.Thread(target=self._listen, args=(box,), name="keys", daemon=True).start()
        self.redraw()

    def redraw(self) -> None:
        if self._box:
            self._worker.wake()

    def close(self) -> None:
        """After this nothing more is drawn, so the terminal can be given back."""
        if self._box:
            self._box = None
            self._worker.stop()
            self._writing.acquire(timeout=1)

    def _listen(self, box: Box) -> None:
        for key in keyboard.keystrokes():
            box.clock.soon(partial(self._pressed, box, key.lower()))
        box.clock.stop()

    def _pressed(self, box: Box, key: str) -> None:
        typed, self._typed = self._typed, ""
        if key in ("q", "\x04"):
            box.clock.stop()
        elif key in "0123456789":
            self._typed = (typed + key)[:3]
        elif key in "\x7f\b":
            self._typed = typed[:-1]
        elif key in "\r\n":
            box.send(Typed(int(typed)) if typed else Tap())
        elif key in _PRESSES:
            box.send(_PRESSES[key])
        self.redraw()

    def _draw(self, now: float) -> float | None:
        if (box := self._box) is None:
            return None
        if now < self._next_frame:
            return self._next_frame
        self._next_frame = now + FRAME
        size = shutil.get_terminal_size()
        lines = self._lines(box, size.columns, size.lines)
        text = "" if size == self._size else "\x1b[2J"
        for row, line in enumerate(lines):
            if size != self._size or line != self._drawn[row]:
                text += f"\x1b[{row + 1};1H\x1b[2K  {line}"
        self._size, self._drawn = size, lines
        if os.environ.get("NO_COLOR"):
            text = _COLOURS.sub("", text)
        if "utf" not in sys.stdout.encoding.lower():
            text = text.translate(_ASCII)
        with self._writing:
            if self._box:
                keyboard.write(text)
        return None

    def _lines(self, box: Box, width: int, height: int) -> list[str]:
        asking = box.table.game.phase in ("count", "ask")
        typing = f"{'Answer' if asking else 'Real dice'}: {self._typed}_   Enter sends it"
        foot = [fitted(self._address, WIDTH, DIM)] if self._address else []
        foot.append(fitted(typing if self._typed else KEYS, WIDTH))
        lines = display_lines(box.view)
        track = track_lines(_panels(box))
        if width >= WIDTH + 2 and len(track) + len(lines) + len(foot) <= height:
            lines = track + lines
        else:
            foot.insert(0, "Make the window 80×24 to see it all.")
        room = max(0, height - len(lines) - len(foot))
        log = [part for line in list(self._log)[-room - 1 :] for part in wrapped([line], WIDTH)]
        log = log[max(0, len(log) - room) :]
        lines += [fitted(line, WIDTH, DIM) for line in log] + [""] * (room - len(log))
        return (lines + foot)[-height:]


def _panels(box: Box) -> list[Image]:
    rig = box.rig
    matrix = [rig.bench.matrix_picture()] if rig.bench and rig.matrix else []
    return matrix + ([rig.pico.picture()] if rig.pico else [])
