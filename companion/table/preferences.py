"""The settings that the table plays by. They describe the next race."""

from typing import NamedTuple

from companion.rules.house import Rules, house_rules

# New values by section and key of the settings file. None puts a key back to its default.
Changes = dict[str, dict[str, object]]


class Preferences(NamedTuple):
    players: tuple[str, ...] = ()  # none: a new night asks how many
    deal: bool = False
    currency: str = ""
    pause_after_move: float = 0.4
    pause_after_payment: float = 1.5
    button_rolls: bool = True
    odds: bool = True
    brightness: int = 50  # per cent
    sound: bool = True
    voice: bool = False
    rules: Rules = house_rules()
