"""The MAX7219 LED driver, after its data sheet."""

from random import Random

DIGIT_0, DIGIT_7 = 0x1, 0x8
DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
CODE_B = bytes.fromhex("7e 30 6d 79 33 5b 5f 70 7f 7b 01 4f 37 0e 67 00")  # 0 to 9, -EHLP, blank
DECIMAL_POINT = 0x80


class Max7219:
    def __init__(self) -> None:
        self.registers = bytearray(16)  # all 0 at power-on: shut down, scanning one digit

    @property
    def intensity(self) -> int:
        return self.registers[INTENSITY] & 0x0F

    def lit(self) -> bytes:
        """For each of the eight digit lines, a bit for each segment line that is lit."""
        if self.registers[DISPLAY_TEST] & 1:
            return b"\xff" * 8
        if not self.registers[SHUTDOWN] & 1:
            return bytes(8)
        scanned = (self.registers[SCAN_LIMIT] & 7) + 1
        return bytes(self._segments(digit) for digit in range(scanned)).ljust(8, b"\0")

    def _segments(self, digit: int) -> int:
        value = self.registers[DIGIT_0 + digit]
        if self.registers[DECODE_MODE] >> digit & 1:
            return value & DECIMAL_POINT | CODE_B[value & 0x0F]
        return value


class Chain:
    """Chips in a row, each passing on what it was last sent. The first is nearest the Pi."""

    def __init__(self, length: int) -> None:
        self.chips = [Max7219() for _ in range(length)]
        self._shifted = bytes(2 * length)

    def write(self, data: bytes) -> bool:
        """Clock bytes in and latch them. True if that ends a frame or changes a setting."""
        self._shifted = (self._shifted + data)[-len(self._shifted) :]
        done = False
        words = zip(reversed(self.chips), self._shifted[::2], self._shifted[1::2], strict=True)
        for chip, address, value in words:
            register = address & 0x0F
            done |= register == DIGIT_7 or (
                register > DIGIT_7 and chip.registers[register] != value
            )
            chip.registers[register] = value  # nothing reads register 0, the no-op
        return done

    def scramble(self, random: Random) -> None:
        for chip in self.chips:
            chip.registers[:] = random.randbytes(16)
