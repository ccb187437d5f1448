"""The SSD1306, SSD1309 and SH1106 OLED controllers, after their data sheets.

Timing and voltage commands are read past, and so are scrolling and the multiplex ratio.
"""

from random import Random
from typing import ClassVar

from PIL import Image, ImageChops

from hardware.wiring import DISPLAY_SIZE

PAGES = 8
HORIZONTAL, VERTICAL, BY_PAGE = range(3)


class Oled:
    """What the three have in common, which is all of an SH1106 but its width."""

    COLUMNS = 128
    ARGUMENTS: ClassVar[dict[int, int]] = dict.fromkeys(b"\x81\xa8\xd3\xd5\xd9\xda\xdb", 1)

    def __init__(self) -> None:
        # Memory is undefined at power-on, which shows as snow.
        self._memory = bytearray(Random(0).randbytes(self.COLUMNS * PAGES))
        self._unfinished = bytearray()  # a command whose arguments are still to come
        self._page = self._column = 0
        self._start_line = self._offset = 0
        self._columns_swapped = self._rows_swapped = self._inverse = self._all_lit = False
        self._powered = True
        self.on = False
        self.contrast = 0x7F

    def command(self, data: bytes) -> bool:
        """True if that changes how the picture looks."""
        before = self._look()
        for byte in data:
            self._unfinished.append(byte)
            code, *arguments = self._unfinished
            if len(arguments) == self.ARGUMENTS.get(code, 0):
                self._unfinished.clear()
                self._obey(code, arguments)
        return self._look() != before

    def data(self, data: bytes) -> bool:
        """True if that may be the end of a frame."""
        for byte in data:
            if self._column < self.COLUMNS:
                self._memory[self._page * self.COLUMNS + self._column] = byte
                self._column += 1
        return True

    def picture(self) -> Image.Image:
        """The glass of the usual module, pins at the top, which wants both axes swapped."""
        if not (self.on and self._powered):
            return Image.new("1", DISPLAY_SIZE)
        if self._all_lit:
            return Image.new("1", DISPLAY_SIZE, 255)
        by_column = b"".join(self._memory[x :: self.COLUMNS] for x in range(self.COLUMNS))
        glass = Image.frombytes("1", (8 * PAGES, self.COLUMNS), by_column, "raw", "1;R")
        glass = glass.transpose(Image.Transpose.TRANSPOSE)
        glass = ImageChops.offset(glass, 0, -self._start_line - self._offset)
        if not self._columns_swapped:
            glass = glass.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._rows_swapped:
            glass = glass.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        margin = (self.COLUMNS - DISPLAY_SIZE[0]) // 2
        glass = glass.crop((margin, 0, margin + DISPLAY_SIZE[0], DISPLAY_SIZE[1]))
        return ImageChops.invert(glass) if self._inverse else glass

    def _look(self) -> tuple[int, ...]:
        light = self.on, self._powered, self.contrast, self._inverse, self._all_lit
        return *light, self._columns_swapped, self._rows_swapped, self._start_line, self._offset

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code < 0x20:
            self._set_column(code)
        elif 0x40 <= code <= 0x7F:
            self._start_line = code & 0x3F
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code in (0xA0, 0xA1):
            self._columns_swapped = bool(code & 1)
        elif code in (0xA4, 0xA5):
            self._all_lit = bool(code & 1)
        elif code in (0xA6, 0xA7):
            self._inverse = bool(code & 1)
        elif code in (0xAE, 0xAF):
            self.on = bool(code & 1)
        elif 0xB0 <= code <= 0xB7:
            self._page = code & 7
        elif 0xC0 <= code <= 0xCF:
            self._rows_swapped = bool(code & 8)
        elif code == 0xD3:
            self._offset = arguments[0] & 0x3F

    def _set_column(self, code: int) -> None:
        if code & 0x10:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        else:
            self._column = self._column & 0xF0 | code


class Sh1106(Oled):
    COLUMNS = 132
    ARGUMENTS: ClassVar[dict[int, int]] = Oled.ARGUMENTS | {0xAD: 1}

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code == 0xAD:  # its DC-DC converter, which is on at power-on
            self._powered = bool(arguments[0] & 1)
        else:
            super()._obey(code, arguments)


class Ssd1309(Oled):
    """Adds a window, which data fills row by row or column by column."""

    ARGUMENTS: ClassVar[dict[int, int]] = Oled.ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2}

    def __init__(self) -> None:
        super().__init__()
        self._addressing = BY_PAGE
        self._left, self._right = 0, self.COLUMNS - 1
        self._top, self._bottom = 0, PAGES - 1

    def data(self, data: bytes) -> bool:
        if self._addressing == BY_PAGE:
            return super().data(data)
        full, by_rows = False, self._addressing == HORIZONTAL
        self._column %= self.COLUMNS
        while data:
            # A row goes in at once: byte by byte, it would be most of an idle box's work.
            run = data[: max(1, self._right - self._column + 1) if by_rows else 1]
            at = self._page * self.COLUMNS + self._column
            self._memory[at : at + len(run)] = run
            self._column += len(run) - 1
            data = data[len(run) :]
            if by_rows:
                full |= self._next_column() and self._next_page()
            else:
                full |= self._next_page() and self._next_column()
        return full

    def _next_column(self) -> bool:
        wrapped = self._column >= self._right
        self._column = self._left if wrapped else self._column + 1
        return wrapped

    def _next_page(self) -> bool:
        wrapped = self._page >= self._bottom
        self._page = self._top if wrapped else self._page + 1
        return wrapped

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code == 0x20:
            self._addressing = min(arguments[0] & 3, BY_PAGE)
        elif code == 0x21:
            self._left, self._right = (column & 0x7F for column in arguments)
            self._column = self._left
        elif code == 0x22:
            self._top, self._bottom = (page & 7 for page in arguments)
            self._page = self._top
        else:
            super()._obey(code, arguments)


class Ssd1306(Ssd1309):
    """Adds a charge pump, without which the usual module stays dark."""

    ARGUMENTS: ClassVar[dict[int, int]] = Ssd1309.ARGUMENTS | {0x8D: 1}

    def __init__(self) -> None:
        super().__init__()
        self._powered = False

    def _obey(self, code: int, arguments: list[int]) -> None:
        if code == 0x8D:
            self._powered = bool(arguments[0] & 4)
        else:
            super()._obey(code, arguments)


CHIPS: dict[str, type[Oled]] = {"ssd1306": Ssd1306, "ssd1309": Ssd1309, "sh1106": Sh1106}
