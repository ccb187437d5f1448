"""What to do with a text that is not quite TOML: mend what has one meaning, explain the rest.

Mending keeps every line and comment where it is, so an error's line number is still right.
"""

import re

from companion.files.toml_text import quoted

_ENDS = r"(?=[^\S\n]*+(?:[,\]}=#.\n]|\Z))"
_TOKEN = re.compile(
    "|".join(
        (
            r"(?P<comment>#[^\n]*)",
            r"(?P<blank>(?:[^\S\n]|[\u200b\ufeff])+)",
            r'''(?P<long>""".*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))''',
            r"""(?P<string>"(?:[^"\\\n]|\\[^\n])*+"|'[^'\n]*+')""" + _ENDS,
            r'["“”„«](?P<curly>[^"“”„«»\n]*+)["“”»]' + _ENDS,
            r"['‘’‚](?P<single>[^\n]{0,200}?)['‘’]" + _ENDS,
            r"(?P<mark>[\[\]{}=,\n])",
            r"""(?P<word>[^\[\]{}=,\n#"“”„«»'‘’‚][^\[\]{}=,\n#"“”„«»]*)""",
            r"(?P<rest>[^\n]+)",
        )
    ),
    re.DOTALL,
)
_WORDS = re.compile(r"""[^\[\]{}=\n#"“”„«»]++(?=[#\n]|\Z)""")
_KEY = re.compile(r"[A-Za-z0-9_.-]+")
_SCALAR = re.compile(
    r"true|false|[+-]?(?:0|[1-9](?:_?[0-9])*+)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?|0x[0-9A-Fa-f]+"
)


def repaired(text: str) -> str:
    """The text with curly quotes made straight, odd spaces made plain and bare words quoted."""
    text = re.sub(r"(?m)^(?=```)", "# ", text)  # a fence that was pasted along
    pieces: list[str] = []
    at, depth, in_value, last_mark = 0, 0, False, ""
    while token := _TOKEN.match(text, at):
        kind, piece, at = token.lastgroup, token[0], token.end()
        if kind == "mark":
            last_mark = piece
            depth += (piece in "[{") - (piece in "]}")
            in_value = piece == "=" or (in_value and (piece != "\n" or depth > 0))
        elif kind == "blank":
            piece = "".join(c if c == "\t" else " " for c in piece)
        elif kind in ("curly", "single"):
            piece = quoted(token[kind])
        elif kind == "word":
            if last_mark == "=" and depth == 0 and (words := _WORDS.match(text, token.start())):
                piece, at = words[0], words.end()  # players = North, East
            is_key = not in_value or text.startswith("=", at)
            word = piece.rstrip()
            fits = (_KEY if is_key else _SCALAR).fullmatch(word)
            piece = (word if fits else quoted(word)) + " " * (len(piece) - len(word))
        pieces.append(piece)
    return "".join(pieces)


_ADVICE = (
    (r"overwrite|twice|redefine|Duplicate|mutate", "this is given twice. Keep one of the two."),
    (r"Unclosed array", "a comma or a ] is missing in a list, here or on the line before. Add it."),
    (r"Unclosed inline", "a comma or a } is missing. Add it."),
    (r"Unescaped|hex value", "a \\ in quotes starts an escape. Write it as \\\\."),
    (r"Unterminated|character '\\n'|Expected \"'", "a closing quote is missing. Add it."),
    (r"character|scalar", "it has a control character. Take it out."),
    (r"table declaration|array declaration", "a heading is not closed. Write it like [rules]."),
    (r"Invalid value", "a value is missing or its list is not closed. Complete it."),
    (r"", "this is not a line of TOML. Write one key = value a line, or start a comment with #."),
)


def explained(error: str, text: str) -> tuple[int, str]:
    """The line and the problem, from tomllib's message."""
    place = re.search(r"at line (\d+), column \d+\)$", error)
    line = int(place[1]) if place else text.rstrip().count("\n") + 1
    return line, next(advice for sign, advice in _ADVICE if re.search(sign, error))
