"""Changing keys in the text of a settings file, with its comments and spellings left alone."""

from collections.abc import Iterable
from typing import Any

import tomlkit

from companion.files.values import plain_key
from companion.table.preferences import Changes


def edited(text: str, changes: Changes) -> str:
    """`text` is strict TOML, and `changes` have been checked."""
    if text and not text.endswith("\n"):
        text += "\n"
    for name, keys in changes.items():
        for key, value in keys.items():
            text = _with_key(text, name, key, value)
    return text


def _with_key(text: str, name: str, key: str, value: object) -> str:
    document: Any = tomlkit.parse(text)
    name = _spelling(name, document)
    if name not in document:
        if value is None:
            return text
        document[name] = tomlkit.table()
    table = document[name]
    if value is None:
        table.pop(_spelling(key, table), None)
    else:
        table[_spelling(key, table)] = value
    return "\n".join(_tidied(text.split("\n"), tomlkit.dumps(document).split("\n")))


def _spelling(key: str, keys: Iterable[str]) -> str:
    return next((spelt for spelt in keys if plain_key(spelt) == key), key)


def _tidied(old: list[str], new: list[str]) -> list[str]:
    """The new lines, with the comments around a line that came or went where they belong."""
    at = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    if old[at + 1 :] == new[at:] and "#" in old[at]:
        new.insert(at, f"# {old[at]}")
    elif old[at:] == new[at + 1 :]:
        # tomlkit adds a key below the comments that lead into the next section.
        line = new.pop(at)
        while at and new[at - 1].strip()[:1] in ("", "#"):
            at -= 1
        new.insert(at, line)
    return new
