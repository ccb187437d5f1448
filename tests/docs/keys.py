"""Writes the example settings and the manual's tables of keys: `python -m tests.docs.keys`."""

import json
import re
from pathlib import Path
from textwrap import wrap

from companion.devices import DEVICES
from companion.rules.board import PRESETS
from companion.settings import values
from companion.settings.keys import DEFAULTS, KEYS

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "companion" / "settings" / "settings.example.toml"
MANUAL = ROOT / "docs" / "settings.md"
WIRING = [device.name for device in DEVICES if device.keys]

HEADING = f"""\
# Homestretch's settings, with every key at its default. The file and each key in it are optional.
# Save it as settings.toml in the state folder, or name it with --config.
# Amounts are whole numbers of the smallest unit. Pins are GPIO numbers, not places on the header.
format = {values.FORMAT}
"""


def as_toml(key, value):
    if key.kind == "lanes":
        value = next(name for name, lanes in PRESETS.items() if lanes == value)
    if key.kind == "hex":
        return values.spelt(key, value)
    return json.dumps(values.spelt(key, value), ensure_ascii=False)


def allowed(key, mark=""):
    """What a key takes, beyond what its default shows. `mark` goes round each literal."""
    if key.choices:
        return values.either(
            f"{mark}{as_toml(key, choice)}{mark}"
            + f" ({title})" * (title not in ("", choice) and type(choice) is str)
            for choice, title in key.choices.items()
        )
    if key.kind.startswith("pin"):
        return f"0 to {values.HIGHEST_PIN}"
    if key.kind == "sign":
        return f"Up to {values.LONGEST_SIGN} characters"
    if not key.limits:
        return ""
    least, most = key.limits
    span = f"{least} or more" if most >= 10**values.MOST_DIGITS else f"{least} to {most:,}"
    units = {"lanes": " each", "fees": " each", "players": " players", "seconds": " seconds"}
    return span + units.get(key.kind, "")


def meaning(key):
    return f"{key.title} – {key.help[:1].lower()}{key.help[1:]}" if key.title else key.help


def example():
    lines = [HEADING.rstrip()]
    for section in (name for name in KEYS if name != "own"):
        lines += ["", f"[{section}]"]
        for name, key in KEYS[section].items():
            if key.follows:  # shown with a value that it could be given
                like = "lanes" if key.kind == "lanes" else name
                value = getattr(DEFAULTS.table.rules, like, [*(key.limits or key.choices)][-1])
                setting = f"# {name} = {as_toml(key, value)}"
            else:
                setting = f"{name} = {as_toml(key, key.default)}"
            first, *more = wrap(meaning(key), 64) + wrap(allowed(key), 64)
            lines += [f"{setting:<32}  # {first}", *(f"{'':<32}  # {line}" for line in more)]
    return "\n".join(lines) + "\n"


def table(sections):
    several = len(sections) > 1
    rows = [["Section"] * several + ["Key", "Default", "Meaning", "Takes"]]
    for section in sections:
        for n, (name, key) in enumerate(KEYS[section].items()):
            default = "left out" if key.follows else f"`{as_toml(key, key.default)}`"
            first = ["" if n else f"`[{section}]`"] * several
            rows.append([*first, f"`{name}`", default, meaning(key), allowed(key, "`")])
    lines = ["|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in rows]
    lines.insert(1, "|" + "---|" * len(rows[0]))
    return "\n".join(lines) + "\n"


def manual():
    """The manual as it is, with a fresh table below each `<!-- keys: SECTION -->`."""
    return re.sub(
        r"(?m)^(<!-- keys: (\w+) -->\n)(?:\|.*\n)*",
        lambda found: found[1] + table(WIRING if found[2] == "wiring" else [found[2]]),
        MANUAL.read_text(encoding="utf-8"),
    )


if __name__ == "__main__":
    EXAMPLE.write_text(example(), encoding="utf-8")
    MANUAL.write_text(manual(), encoding="utf-8")
