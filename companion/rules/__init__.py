"""The rules of the game: no I/O, no clock and no dice of its own.

What is exported here is public (see docs/reference.md). The modules behind it are internal.
"""

from companion.rules.house import RuleError, house_rules
from companion.rules.payout import payout
from companion.rules.race import Held, Roll, Turn, new_race

__all__ = ["Held", "Roll", "RuleError", "Turn", "house_rules", "new_race", "payout"]
