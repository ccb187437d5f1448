"""The log as plain lines: calls on standard output, the rest on standard error."""

import sys
from contextlib import suppress


def printable(text: str) -> str:
    """No name or path can move the cursor or forge a line."""
    if text.isprintable():
        return text
    return "".join(
        " " if c < " " or "\x7f" <= c <= "\x9f" or c in "\u2028\u2029" else c for c in text
    )


class Lines:
    def __init__(self, *, must_be_heard: bool = False) -> None:
        """A box plays on when its log can't be written. A pipe whose reader has gone needn't."""
        self._ignored = () if must_be_heard else (OSError,)

    def call(self, line: str) -> None:
        with suppress(*self._ignored):
            sys.stdout.write(printable(line) + "\n")
            sys.stdout.flush()

    def say(self, sentence: str) -> None:
        with suppress(OSError):
            sys.stderr.write(printable(sentence) + "\n")
            sys.stderr.flush()
