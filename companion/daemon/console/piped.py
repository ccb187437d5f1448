"""Playing from a pipe: a line is a step, and the next is read once that one has been called."""

import codecs
import os
import re
import threading
from collections.abc import Iterator
from functools import partial

from companion.daemon.box import Box
from companion.table.actions import Undo
from companion.table.inputs import Input, Step, Typed

LONGEST_LINE = 200
HELP = "Use an empty line for a step, a total from 2 to 12, u to undo or q to leave."


def read_pipe(box: Box, descriptor: int) -> None:
    """Play until the input ends, then stop the clock."""
    threading.Thread(target=_feed, args=(box, descriptor), name="pipe", daemon=True).start()


def _feed(box: Box, descriptor: int) -> None:
    called = threading.Semaphore(0)
    for number, line in enumerate(_lines(descriptor), 1):
        if line == "q":
            break
        box.clock.soon(partial(_play, box, line, number, called))
        called.acquire()
    box.clock.soon(lambda: box.when_settled(box.clock.stop))


def _play(box: Box, line: str, number: int, called: threading.Semaphore) -> None:
    def refuse(words: str | None) -> None:
        if words:
            box.log.say(f"Line {number} is skipped: {words}.")

    given: list[Input] = []
    if not line:
        given = [Step()]
    elif line == "u":
        given = [Undo()]
    elif re.fullmatch(r"[0-9]{1,9}", line):
        unopened = box.table.game.phase in ("count", "ready") and 2 <= int(line) <= 12
        given = [Step(), Typed(int(line))] if unopened else [Typed(int(line))]
    else:
        box.log.say(f"Line {number} is skipped: {line[:20]!r} means nothing here. {HELP}")
    for each in given:
        box.send(each, refuse)
    box.when_settled(called.release)


def _lines(descriptor: int) -> Iterator[str]:
    # Not sys.stdin: a thread that waits on its buffer's lock aborts the interpreter at exit.
    decoder, rest = None, ""
    while chunk := _read(descriptor):
        if decoder is None:  # Windows PowerShell writes UTF-16
            utf16 = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            decoder = codecs.getincrementaldecoder("utf-16" if utf16 else "utf-8-sig")("replace")
        *lines, rest = (rest[:LONGEST_LINE] + decoder.decode(chunk)).split("\n")
        yield from (line.strip().lower() for line in lines)
    if rest.strip():
        yield rest.strip().lower()


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 4096)
    except OSError:
        return b""
