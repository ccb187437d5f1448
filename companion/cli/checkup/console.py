"""The doctor's findings and questions, as lines of a terminal."""

import textwrap
from collections.abc import Sequence

from companion.files.errors import Failure, escaped

WIDTH = 79
MARGIN = " " * 16


class Console:
    def __init__(self, can_ask: bool) -> None:
        self.can_ask = can_ask
        self.failed: list[str] = []

    def ok(self, part: str, finding: str) -> None:
        _print(finding, f"ok    {part}")

    def skip(self, part: str, reason: str) -> None:
        _print(reason, f"-     {part}")

    def fail(self, part: str, problem: str, fix: str = "") -> None:
        if part not in self.failed:
            self.failed.append(part)
        _print(problem if problem.endswith((".", "?")) else f"{problem}.", f"FAIL  {part}")
        if fix:
            self.say(fix)

    def say(self, text: str) -> None:
        _print(text, "")

    def draw(self, lines: Sequence[str]) -> None:
        indent = MARGIN if len(lines[0]) + len(MARGIN) <= WIDTH else " " * 8
        print("", *(indent + line for line in lines), sep="\n")

    def choose(self, question: str, answers: Sequence[str]) -> str:
        """One of the answers, given by its number or its words."""
        print()
        self.say(question)
        by_reply = {}
        for number, answer in enumerate(answers, 1):
            self.say(f"  {number}) {answer}")
            by_reply[str(number)] = by_reply[answer.lower()] = answer
        while (reply := self.read(f"1 to {len(answers)}:")) not in by_reply:
            self.say("Type the number of an answer, or Ctrl-C to leave.")
        return by_reply[reply]

    def read(self, prompt: str) -> str:
        try:
            return input(f"{MARGIN}{prompt} ").strip().lower()
        except UnicodeDecodeError:
            return ""
        except EOFError:
            print()
            raise Failure("doctor: the input ended. Run it again to check the rest.") from None


def _print(text: str, label: str) -> None:
    # A command stays on one line, so that it can be copied.
    pieces = enumerate(escaped(text).split("`"))
    plain = "`".join(piece.replace(" ", "\0") if odd % 2 else piece for odd, piece in pieces)
    lines = textwrap.fill(
        plain,
        WIDTH,
        initial_indent=label.ljust(len(MARGIN)),
        subsequent_indent=MARGIN,
        break_long_words=False,
        break_on_hyphens=False,
    )
    print(lines.replace("\0", " "), flush=True)
