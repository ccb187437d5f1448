"""Messages as lines of text, for the host and the firmware alike.

A frame is `#`, base64 of (message, CRC-32), CR LF. It holds no Ctrl-C to stop a board that is
still starting, and a bare MicroPython prompt takes it for a comment. base64 and CRC-32 are also
written in C on the Pico, where byte stuffing would be a slow Python loop.
"""

import binascii
import struct

MAX_MESSAGE = 380
_MAX_TEXT = 512  # base64 of the longest message and its CRC


def frame(message: bytes) -> bytes:
    if not 0 < len(message) <= MAX_MESSAGE:
        raise ValueError(f"A message is 1 to {MAX_MESSAGE} bytes, not {len(message)}")
    text = binascii.b2a_base64(message + struct.pack("<I", binascii.crc32(message)))
    return b"#" + text[:-1] + b"\r\n"


class Parser:
    """Finds the sound messages in any bytes, however they are split."""

    def __init__(self) -> None:
        self._text = b""  # the unfinished frame, from its `#`

    def feed(self, data: bytes) -> list[bytes]:
        lines = (self._text + data).split(b"\r")
        self._text = _last_frame(lines.pop())
        messages = []
        for line in lines:
            try:
                body = binascii.a2b_base64(_last_frame(line)[1:])
            except ValueError:
                continue
            message = body[:-4]
            if message and body[-4:] == struct.pack("<I", binascii.crc32(message)):
                messages.append(message)
        return messages


def _last_frame(line: bytes) -> bytes:
    start = line.rfind(b"#")
    return line[start:] if start >= 0 and len(line) - start <= 1 + _MAX_TEXT else b""
