"""Checks a table of rule keys, which may be anything that TOML or JSON can hold."""

from collections.abc import Mapping
from typing import Any, get_args

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_SHIPS
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import quoted
from seabattle.files.text import check_format, suggesting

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
        raise Refusal("bad_rules.not_a_table", shown=_shown(keys))
    # A later format may have other keys, and its number is the more useful complaint.
    check_format(_value("format", keys.get("format", FORMAT), int), FORMAT, "bad_rules")
    values = _checked(keys, _RULE_KEYS)
    check_format(values.pop("format", FORMAT), FORMAT, "bad_rules")
    ships: list[Ship] = []
    for number, entry in enumerate(values.pop("ships", ()), 1):
        ship, count = _ship(number, entry)
        if len(ships) + count > MAX_SHIPS:
            total = len(ships) + count
            raise Refusal("bad_rules.too_many_ships", most=MAX_SHIPS, ship=ship.name, count=total)
        ships += [ship] * count
    if not ships:
        raise Refusal("bad_rules.no_ships")
    return Rules(**values, ships=tuple(ships))


def is_like_a_key(word: str) -> bool:
    """Whether `word` is a key of the rules or of a ship, a slip for one, or a guess at one."""
    from difflib import get_close_matches

    keys = [*_RULE_KEYS, *_SHIP_KEYS, "size", "grid", "board", "width", "height"]
    return bool(get_close_matches(_spelt(word, "_"), keys, n=1, cutoff=0.8))


def _ship(number: int, entry: object) -> tuple[Ship, int]:
    if not isinstance(entry, Mapping):
        raise Refusal("bad_rules.not_a_ship", number=number, shown=_shown(entry))
    try:
        values = _checked(entry, _SHIP_KEYS)
        for key in ("name", "length"):
            if key not in values:
                raise Refusal("bad_rules.missing_key", key=key)
        if (count := values.pop("count", 1)) < 1:
            raise Refusal("bad_rules.count", count=count)
    except Refusal as refusal:
        if isinstance(name := entry.get("name"), str):
            raise Refusal("context.named_ship", number=number, ship=name, cause=refusal) from None
        raise Refusal("context.nth_ship", number=number, cause=refusal) from None
    return Ship(**values), count


def _checked(table: Mapping[Any, object], kinds: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        key = _spelt(str(written), "_")
        if key not in kinds:
            raise _unknown_key(str(written), key, list(kinds))
        if key in values:
            raise Refusal("bad_rules.key_twice", key=key)
        values[key] = None if key == "letter" and value is None else _value(key, value, kinds[key])
    return values


def _unknown_key(typed: str, key: str, keys: list[str]) -> Refusal:
    if key in _RULE_KEYS:  # TOML gives a key to the nearest table above it
        return Refusal("bad_rules.rule_key", typed=typed)
    if key in _SHIP_KEYS:
        return Refusal("bad_rules.ship_key", typed=typed)
    return suggesting(Refusal("bad_rules.unknown_key", typed=typed), key, keys, "context.keys")


def _value(key: str, value: object, kind: Any) -> Any:
    if choices := get_args(kind):
        if isinstance(value, str) and (choice := _spelt(value, "-")) in choices:
            return choice
        *others, last = map(quoted, choices)
        raise Refusal("bad_rules.choice", key=key, others=others, last=last, shown=_shown(value))
    if kind is list and isinstance(value, tuple):
        return value
    if type(value) is not kind:  # `isinstance` would take true for a number
        raise Refusal("bad_rules.type", key=key, wanted=_KINDS[kind], shown=_shown(value))
    if isinstance(value, int) and abs(value) >= _HUGE:
        raise Refusal("bad_rules.huge", key=key)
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
