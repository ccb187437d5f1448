"""Changing keys in the text of a settings file, with its comments and spellings left alone."""

from collections.abc import Iterable
from typing import Any

import tomlkit

from companion.files.values import plain_key
from companion.table.preferences import Changes


def edited(text: str, changes: Changes) -> str:
    """`text` is strict TOML, and `changes` have been checked."""
    for name, keys in changes.items():
        for key, value in keys.items():
            text = _with_key(text, name, key, value)
    return text


def _with_key(text: str, name: str, key: str, value: object) -> str:
    document: Any = tomlkit.parse(text if not text or text.endswith("\n") else text + "\n")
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
    return tomlkit.dumps(document)


def _spelling(key: str, keys: Iterable[str]) -> str:
    return next((spelt for spelt in keys if plain_key(spelt) == key), key)
