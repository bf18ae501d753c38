"""Checks a table of rule keys, which may be anything that TOML or JSON can hold."""

from collections.abc import Mapping
from typing import Any, get_args

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_SHIPS
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import quoted
from seabattle.files.text import check_format, likely

FORMAT = 1

_RULE_KEYS: dict[str, Any] = {"format": int, **Rules.__annotations__, "ships": list}
_SHIP_KEYS: dict[str, Any] = {"name": str, "length": int, "count": int, "letter": str}
_KINDS = {
    int: "a whole number",
    bool: "true or false",
    str: "text in quotes",
    list: "a list of ships, each under [[ships]]",
}
_HUGE = 10**9


def rules_from_keys(keys: object) -> Rules:
    """The rules in a rule file's table, or in the protocol's `rules` object."""
    if not isinstance(keys, Mapping):
        raise _bad(f"The rules must be a table of keys, not {_shown(keys)}.")
    # A later format may have other keys, and its number is the more useful complaint.
    check_format(_value("format", keys.get("format", FORMAT), int), FORMAT, "bad_rules")
    values = _checked(keys, _RULE_KEYS)
    check_format(values.pop("format", FORMAT), FORMAT, "bad_rules")
    ships: list[Ship] = []
    for number, entry in enumerate(values.pop("ships", ()), 1):
        ship, count = _ship(number, entry)
        if len(ships) + count > MAX_SHIPS:
            raise _bad(
                f"A fleet can have at most {MAX_SHIPS} ships, "
                f"and {quoted(ship.name)} brings it to {len(ships) + count}."
            )
        ships += [ship] * count
    if not ships:
        raise _bad("There are no ships. List each under [[ships]], with a name and a length.")
    return Rules(**values, ships=tuple(ships))


def _ship(number: int, entry: object) -> tuple[Ship, int]:
    if not isinstance(entry, Mapping):
        raise _bad(f"Ship {number} must have a name and a length, not be {_shown(entry)}.")
    try:
        values = _checked(entry, _SHIP_KEYS)
        for key in ("name", "length"):
            if key not in values:
                raise _bad(f'The key "{key}" is missing.')
        if (count := values.pop("count", 1)) < 1:
            raise _bad(f'"count" must be at least 1, not {count}.')
    except Refusal as refusal:
        name = entry.get("name")
        which = f"{number} ({quoted(name)})" if isinstance(name, str) else number
        raise _bad(f"Ship {which}: {refusal}") from None
    return Ship(**values), count


def _checked(table: Mapping[Any, object], kinds: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        key = _spelt(str(written), "_")
        if key not in kinds:
            raise _bad(f"There is no key {quoted(str(written))}.{_advice(key, kinds)}")
        if key in values:
            raise _bad(f'The key "{key}" is given twice.')
        values[key] = None if key == "letter" and value is None else _value(key, value, kinds[key])
    return values


def _advice(key: str, kinds: dict[str, Any]) -> str:
    if key in _RULE_KEYS:  # TOML gives a key to the nearest table above it
        return " It is a key of the rules: move it above the first [[ships]]."
    if key in _SHIP_KEYS:
        return " It is a key of a ship: put [[ships]] above each ship."
    return likely(key, kinds) or f" The keys are {', '.join(kinds)}."


def _value(key: str, value: object, kind: Any) -> Any:
    if choices := get_args(kind):
        if isinstance(value, str) and (choice := _spelt(value, "-")) in choices:
            return choice
        *others, last = map(quoted, choices)
        raise _bad(f'"{key}" must be {", ".join(others)} or {last}, not {_shown(value)}.')
    if kind is list and isinstance(value, tuple):
        return value
    if type(value) is not kind:  # `isinstance` would take true for a number
        raise _bad(f'"{key}" must be {_KINDS[kind]}, not {_shown(value)}.')
    if isinstance(value, int) and abs(value) >= _HUGE:
        raise _bad(f'"{key}" is far out of range.')
    return value.strip() if isinstance(value, str) else value


def _spelt(word: str, joiner: str) -> str:
    """`Until Miss` as `until-miss`, and `First-Row` as `first_row`."""
    return joiner.join(word[:100].lower().replace("-", " ").replace("_", " ").split())


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value) if abs(value) < _HUGE else "such a number"
        case Mapping():
            return "a table"
        case list() | tuple():
            return "a list"
    return "null" if value is None else f"a {type(value).__name__}"


def _bad(message: str) -> Refusal:
    return Refusal("bad_rules", message)
