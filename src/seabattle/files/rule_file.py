"""Rule sets as people write them. Whether the fleet fits is `check_fit`'s to say."""

import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec

from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules


def parse_rules(data: bytes, source: str) -> Rules:
    """The rules in a file's bytes. `source` names the file in a refusal."""
    return rules_from_keys(tomllib.loads(data.decode()))


def rules_from_keys(keys: Mapping[str, Any]) -> Rules:
    """The rules in a rule file's table, or in the protocol's `rules` object."""
    ships = [ship for ship in keys.get("ships", []) for _ in range(ship.get("count", 1))]
    try:
        return msgspec.convert({**keys, "ships": ships}, Rules)
    except msgspec.ValidationError as error:
        raise Refusal("bad_rules", str(error)) from None


def format_rules(rules: Rules) -> str:
    """A rule file that reads back as `rules`."""
    import tomli_w

    return tomli_w.dumps({"format": 1, **msgspec.to_builtins(rules)})
