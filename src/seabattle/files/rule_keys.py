"""Checks a table of rule keys, which may be anything that TOML or JSON can hold."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Literal, get_args, get_origin

from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name
from seabattle.core.limits import MAX_LETTERS, MAX_SHAPES, MAX_SHIPS, MAX_SIDE
from seabattle.core.notation import typed_cells
from seabattle.core.rules import FORMAT, Rules, Ship, Weapons
from seabattle.core.shapes import Shape, checked_length
from seabattle.core.text import quoted
from seabattle.files.text import check_format, suggesting

_RULE_KEYS: dict[str, Any] = {
    **Rules.__annotations__,
    "islands": list,
    "weapons": dict,
    "ships": list,
}
_SHIP_KEYS: dict[str, Any] = {**Ship.__annotations__, "count": int, "shape": list | None}
_WEAPON_KEYS: dict[str, Any] = Weapons.__annotations__
_KINDS = {int: "a whole number", bool: "true or false", str: "text in quotes"}
_KIND_CODES = {int: "number", bool: "boolean", str: "text"}  # for a client with its own words
_COLLECTIONS = {
    "ships": "a list of ships, each under [[ships]]",
    "islands": 'a list of cells, such as ["C3", "D3"]',
    "shape": 'a list of rows, such as [".X.", "X.X"]',
    "weapons": "a table, such as [weapons] with bomb = 1 under it",
}
_HUGE = 10**9


def rules_from_keys(keys: object) -> Rules:
    """The rules in a rule file's table, or in the protocol's `rules` object."""
    if not isinstance(keys, Mapping):
        raise Refusal("bad_rules.not_a_table", shown=_shown(keys))
    # A later format may have other keys, and its number is the more useful complaint.
    check_format(_value("format", keys.get("format", FORMAT), int), FORMAT, "bad_rules")
    values = _checked(keys, _RULE_KEYS)
    check_format(stated := values.pop("format", FORMAT), FORMAT, "bad_rules")
    values["ships"] = _ships(values.get("ships", ()))
    values["weapons"] = Weapons(**_checked(values.get("weapons", {}), _WEAPON_KEYS))
    if values.get("letters") is not None:
        values["letters"] = _letters(values["letters"])
    islands = values.pop("islands", ())
    rules = Rules(**values)
    if islands:  # one more than the grid can hold is sure to be refused
        cells = (cell for each in islands for cell in _islands(rules, each))
        rules = replace(rules, islands=tuple(islice(cells, MAX_SHIPS + 1)))
    if rules.format > stated:
        raise Refusal("bad_rules.old_format", key=rules.newer_keys[0])
    return rules


def is_like_a_key(word: str) -> bool:
    """Whether `word` is a key of the rules or of a ship, a slip for one, or a guess at one."""
    from difflib import get_close_matches

    keys = [*_RULE_KEYS, *_SHIP_KEYS, *_WEAPON_KEYS, "size", "grid", "board", "width", "height"]
    return bool(get_close_matches(_spelt(word, "_"), keys, n=1, cutoff=0.8))


def _ships(entries: Sequence[object]) -> tuple[Ship, ...]:
    ships: list[Ship] = []
    shapes: set[Shape] = set()
    for number, entry in enumerate(entries, 1):
        ship, count = _ship(number, entry)
        if len(ships) + count > MAX_SHIPS:
            total = len(ships) + count
            raise Refusal("bad_rules.too_many_ships", most=MAX_SHIPS, ship=ship.name, count=total)
        ships += [ship] * count
        if ship.shape:
            shapes.add(ship.shape)
        if len(shapes) > MAX_SHAPES:  # `Rules` will refuse them, and each is slow to check
            break
    if not ships:
        raise Refusal("bad_rules.no_ships")
    return tuple(ships)


def _ship(number: int, entry: object) -> tuple[Ship, int]:
    if not isinstance(entry, Mapping):
        raise Refusal("bad_rules.not_a_ship", number=number, shown=_shown(entry))
    try:
        values = _checked(entry, _SHIP_KEYS)
        if shaped := values.get("shape") is not None:
            values["shape"] = _shape(values["shape"])
        for key in ("name",) if shaped else ("name", "length"):
            if key not in values:
                raise Refusal("bad_rules.missing_key", key=key)
        if (count := values.pop("count", 1)) < 1:
            raise Refusal("bad_rules.count", count=count)
    except Refusal as refusal:
        if isinstance(name := entry.get("name"), str):
            raise Refusal("context.named_ship", number=number, ship=name, cause=refusal) from None
        raise Refusal("context.nth_ship", number=number, cause=refusal) from None
    if "length" not in values:
        values["length"] = checked_length(values["name"], values["shape"])
    return Ship(**values), count


def _shape(rows: Sequence[object]) -> Shape:
    """Whatever looks like an X is one, and a space is water."""
    shape = []
    for row in rows[: MAX_SIDE + 1]:  # which is enough to be refused
        if not isinstance(row, str):
            shown = f"a list with {_shown(row)} in it"
            raise _wrong_type("shape", list, shown)
        shape.append(re.sub("[xХхΧχ×]", "X", row).replace(" ", ".").replace("…", "..."))
    return tuple(shape)


def _letters(text: str) -> str:
    """Spaces or commas may part them, and an accent may be a character of its own."""
    text = re.sub(r"[\s,]+", "", text)
    return text if len(text) > 4 * MAX_LETTERS else unicodedata.normalize("NFC", text)


def _islands(rules: Rules, written: object) -> list[Cell]:
    """Names, as in a file, or a row and column, as in the protocol."""
    match written:
        case [int(row), int(column)] if all(type(n) is int and abs(n) < _HUGE for n in written):
            return [(row, column)]
        case str():
            try:
                return typed_cells(rules, written[: 5 * MAX_SHIPS])
            except Refusal as refusal:
                raise Refusal("bad_rules.island", typed=written, cause=refusal) from None
    example = cell_name(rules, (rules.rows // 3, rules.columns // 3))
    raise Refusal("bad_rules.not_an_island", example=example, shown=_shown(written))


def _checked(table: Mapping[Any, object], kinds: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        key = _spelt(str(written), "_")
        if key not in kinds:
            raise _unknown_key(str(written), key, kinds)
        if key in values:
            raise Refusal("bad_rules.key_twice", key=key)
        values[key] = _value(key, value, kinds[key])
    return values


def _unknown_key(typed: str, key: str, kinds: dict[str, Any]) -> Refusal:
    if key in _RULE_KEYS:  # TOML gives a key to the nearest table above it
        reason = "bad_rules.not_a_weapon" if kinds is _WEAPON_KEYS else "bad_rules.rule_key"
        return Refusal(reason, typed=typed)
    if key in _SHIP_KEYS:
        return Refusal("bad_rules.ship_key", typed=typed)
    if key in _WEAPON_KEYS:
        return Refusal("bad_rules.weapon_key", typed=typed)
    unknown = Refusal("bad_rules.unknown_key", typed=typed)
    return suggesting(unknown, key, list(kinds), "context.keys")


def _value(key: str, value: object, kind: Any) -> Any:
    """`kind` is a type, a `Literal` of choices, or a union of those."""
    parts = (kind,) if get_origin(kind) in (None, Literal) else get_args(kind)
    choices = [choice for part in parts for choice in get_args(part)]
    types = [part for part in parts if not get_args(part)]
    if isinstance(value, str) and (choice := _spelt(value, "-")) in choices:
        return choice
    # `isinstance` would take true for a number.
    if (list if isinstance(value, tuple) else type(value)) in types:
        if isinstance(value, int) and abs(value) >= _HUGE:
            raise Refusal("bad_rules.huge", key=key)
        return value.strip() if isinstance(value, str) else value
    if not choices:
        raise _wrong_type(key, types[0], _shown(value))
    words = [*map(quoted, choices), *(_KINDS[each] for each in types)]
    *others, last = ["true", "false", words[0]] if bool in types else words
    raise Refusal(
        "bad_rules.choice",
        key=key,
        others=others,
        last=last,
        shown=_shown(value),
        choices=[*(["true", "false"] if bool in types else []), *map(quoted, choices)],
        kind="number" if int in types else None,
    )


def _wrong_type(key: str, expected: type, shown: str) -> Refusal:
    wanted = _COLLECTIONS.get(key) or _KINDS[expected]
    kind = key if key in _COLLECTIONS else _KIND_CODES[expected]
    return Refusal("bad_rules.type", key=key, wanted=wanted, shown=shown, kind=kind)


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
