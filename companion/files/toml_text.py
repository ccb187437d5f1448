"""TOML as people type it, and as we write it."""

import re
from collections.abc import Mapping
from typing import Any

from companion.files.errors import BadInput

Table = dict[str, Any]

# tomllib's time and memory grow with the square of a dotted key's parts.
_ENDLESS_KEY = r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){64}"""
_BARE_KEY = r"[A-Za-z0-9_-]+"


def parsed(text: str, file: str) -> tuple[Table, str]:
    """What a text says, and the strict TOML that says it. Raises BadInput."""
    from tomllib import TOMLDecodeError, loads

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        if re.search(_ENDLESS_KEY, text):
            raise RecursionError
        try:
            return loads(text), text
        except TOMLDecodeError:
            from companion.files.toml_repair import repaired

            text = repaired(text)
            return loads(text), text
    except TOMLDecodeError as error:
        from companion.files.toml_repair import explained

        line, problem = explained(str(error), text)
        raise BadInput(f"{file}: line {line}", problem) from None
    except RecursionError:
        raise BadInput(file, "it is nested too deeply. Check that it is the right file.") from None
    except ValueError:  # Python reads no integer of thousands of digits
        raise BadInput(file, "a number has thousands of digits. Use a smaller one.") from None


def quoted(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", text)
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda c: f"\\u{ord(c[0]):04X}", escaped) + '"'


def written(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    return str(value).lower()


def section(name: str, table: Mapping[str, object]) -> str:
    lines = (
        f"{key if re.fullmatch(_BARE_KEY, key) else quoted(key)} = {written(value)}\n"
        for key, value in table.items()
    )
    return f"\n[{name}]\n{''.join(lines)}"
