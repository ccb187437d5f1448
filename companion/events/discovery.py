"""The retained messages by which Home Assistant finds the pot, the turn and the entries."""

import json
import re

from companion.events.topics import name_entry_topic, name_state_topic, name_status_topic
from companion.rules.currency import Currency

# Home Assistant drops an event whose type it has not been told of.
KINDS = (
    *("open", "scratch", "again", "move", "pay", "ask", "win", "holders", "undo", "turn"),
    *("abandon", "seats", "rules", "night", "settle"),
)


def write_discovery(prefix: str, currency: Currency) -> dict[str, str]:
    """Return each message by its topic."""
    node = re.sub("[^A-Za-z0-9-]", lambda found: f"_{ord(found[0]):x}_", prefix)
    name = "Homestretch" if prefix == "homestretch" else f"Homestretch {prefix}"
    device = {"identifiers": [f"homestretch_{node}"], "name": name, "model": "Homestretch"}
    return {
        f"homeassistant/{component}/{node}/{key}/config": json.dumps(
            {"name": key.title(), "unique_id": f"homestretch_{node}_{key}", **entity}
            | {"device": device, "origin": {"name": "Homestretch"}}
        )
        for component, key, entity in (
            ("sensor", "pot", _describe_pot(prefix, currency)),
            ("sensor", "turn", _describe_sensor(prefix, "next_player", "mdi:dice-multiple")),
            ("event", "entry", _describe_entries(prefix)),
        )
    }


def _describe_sensor(prefix: str, value: str, icon: str) -> dict[str, object]:
    return {
        "icon": icon,
        "availability_topic": name_status_topic(prefix),
        "state_topic": name_state_topic(prefix),
        "value_template": f"{{{{ value_json.{value} }}}}",
    }


def _describe_pot(prefix: str, currency: Currency) -> dict[str, object]:
    value = "pot / 10 ** value_json.decimals" if currency.decimals else "pot"
    unit = {"unit_of_measurement": currency.sign.strip()} if currency.sign else {}
    precision = {"suggested_display_precision": currency.decimals}
    return _describe_sensor(prefix, value, "mdi:cash-multiple") | unit | precision


def _describe_entries(prefix: str) -> dict[str, object]:
    """It ignores the status: on coming back, it would set off an automation with an old win."""
    return {
        "icon": "mdi:horse-variant",
        "state_topic": name_entry_topic(prefix),
        "event_types": KINDS,
        "value_template": "{{ dict(value_json, event_type=value_json.kind) | to_json }}",
    }
