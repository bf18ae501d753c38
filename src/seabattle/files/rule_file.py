"""Rule sets as people write them. Whether the fleet fits is `check_fit`'s to say."""

import re
import tomllib
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from msgspec import to_builtins

from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name
from seabattle.core.rules import WEAPONS, Rules
from seabattle.files.rule_keys import is_like_a_key, rules_from_keys
from seabattle.files.text import check_size, decode_text, located

# No key of a rule file has a dot, and tomllib's work grows with the square of their number.
_LONG_DOTTED_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){21}"""
_SETTING = r"\s*+([\w -]++)\s*+=\s*+(.*)"
# `rows: 8` is a mistake to point out. Dropped as a title, it would silently change the rules.
_MISSING_EQUALS = (
    rf"(?i) *+(?:(?:{'|'.join(Rules.__struct_fields__ + WEAPONS)})\b"
    r'|[\w-]++[ :]++(?:\d\d?|true|false|".*") *+(?:#|$))'
)
_SHIP_LINE = (
    r'[\s*"-]*+(?:\d++ ?x? )?(?P<name>[^\W\d_](?:[^\W\d]|[ -](?=[^\W\d]))*+)'
    r'[\s:=,;("-]++(?P<length>\d\d?)\b.*'
)
_NO_SHIP_TABLES = ("bad_rules.no_ships", "bad_rules.not_a_ship")
_PLAIN_VALUE = r"""([^\W\d_][^#"]*+)(#.*)?"""
_LIST_VALUE = r"\[([^#]*)\]\s*+(#.*)?"
_CURLY_QUOTES = "[“”„«»‘’]"
_CURLY_VALUE = r"[“”„«‘’](.*?)[“”»‘’]\s*+(#.*)?"


def parse_rules(data: bytes, source: str) -> Rules:
    """The rules in a file's bytes. `source` names the file in a refusal."""
    check_size(data, source)
    text = decode_text(data, source)
    try:
        return _rules(text, source)
    except Refusal as refusal:
        raise _showing_a_ship(refusal, text) from None


def format_rules(rules: Rules) -> str:
    """A rule file that reads back as `rules`."""
    import tomli_w

    keys = {"format": rules.format, **to_builtins(rules)}
    del keys["ships"]
    weapons = {"weapons": keys.pop("weapons")} if "weapons" in keys else {}
    keys.pop("islands", None)
    head = tomli_w.dumps(keys) + _one_line(
        "islands", [cell_name(rules, at) for at in rules.islands]
    )
    parts = [head, tomli_w.dumps(weapons)] if weapons else [head]
    for ship, copies in groupby(rules.ships):
        entry: dict[str, object] = {"name": ship.name, "length": ship.length}
        if (count := len(list(copies))) > 1:
            entry["count"] = count
        if ship.letter is not None:
            entry["letter"] = ship.letter
        if ship.shape is not None:  # with no length, so that the shape can be redrawn
            del entry["length"]
        parts.append(f"[[ships]]\n{tomli_w.dumps(entry)}{_one_line('shape', ship.shape or ())}")
    return "\n".join(parts)


def _one_line(key: str, words: Sequence[str]) -> str:
    """A list of words that need no escapes. tomli_w would give each a line."""
    listed = ", ".join(f'"{word}"' for word in words)
    return f"{key} = [{listed}]\n" if words else ""


def _rules(text: str, source: str) -> Rules:
    keys = _table(text, source)
    try:
        return rules_from_keys(keys)
    except Refusal as refusal:
        raise located(refusal, source) from None


def _showing_a_ship(refusal: Refusal, text: str) -> Refusal:
    """`refusal` with the way to write a ship, if the ships are missing or written another way."""
    cause, line = refusal.values["cause"], refusal.values["line"]
    if line is not None:
        suspects = text.split("\n")[line - 1 : line]
    elif cause.reason in _NO_SHIP_TABLES or cause.values.get("key") == "ships":
        suspects = [*text.split("\n", 100)[:100], "Carrier 5"]
    elif cause.reason in ("context.keys", "context.likely"):  # `Flagship = 5` is valid TOML
        unknown = cause.values["cause"].values["typed"]
        suspects = [] if "[[" in text else [row for row in text.split("\n") if unknown in row][:1]
    else:
        suspects = []
    for ship in filter(None, (re.fullmatch(_SHIP_LINE, suspect[:200]) for suspect in suspects)):
        if not is_like_a_key(ship["name"]):
            name, length = ship["name"].strip(), int(ship["length"])
            return Refusal("context.ship_table", cause=refusal, ship=name, length=length)
    return refusal


def _table(text: str, source: str) -> dict[str, Any]:
    """Valid TOML is read as it stands. Only a file that fails is tidied, and tried again."""
    if text.count(".") > 20 and re.search(_LONG_DOTTED_KEY, text):
        raise located(Refusal("bad_rules.dotted_key"), source)
    # TOML would make two lists of [[ships]] and [[Ships]], and lose their order.
    text = re.sub(r"(?im)^[ \t]*+\[\[ *+ships *+\]\]", "[[ships]]", text)
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_tidied(text))
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(error, text, source) from None
    except (RecursionError, ValueError):
        raise located(Refusal("bad_rules.too_deep"), source) from None


def _tidied(text: str) -> str:
    """`text` without what phones and word processors do to it. Every line keeps its number."""
    lines = re.sub(r"[^\S\n]", " ", re.sub("[\u200b\ufeff]", "", text)).split("\n")
    for i, line in enumerate(lines):  # titles
        if line.lstrip()[:1] in ("", "#"):
            continue
        if "=" in line or "[" in line or re.match(_MISSING_EQUALS, line):
            break
        lines[i] = ""
    return "\n".join(map(_tidied_line, lines))


def _tidied_line(line: str) -> str:
    if line.startswith("```"):  # pasted from a chat or a manual
        return ""
    if "=" not in line or not (setting := re.fullmatch(_SETTING, line.rstrip(" ,;"))):
        return line
    key, value = "_".join(setting[1].split()), setting[2]
    if listed := re.fullmatch(_LIST_VALUE, value):
        words = re.sub(_CURLY_QUOTES, '"', listed[1])
        if not re.search("[\"'{\\[]", words):
            words = ", ".join(f'"{word}"' for word in re.findall(r"[^\s,;]+", words))
        return f"{key} = [{words}]"
    if bare := re.fullmatch(_PLAIN_VALUE, value) or re.fullmatch(_CURLY_VALUE, value):
        word = bare[1].strip()
        value = word.lower() if word.lower() in ("true", "false") else f'"{word}"'
    return f"{key} = {value}"


def _not_toml(error: tomllib.TOMLDecodeError, text: str, source: str) -> Refusal:
    cause, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip().split("\n")
    line = re.match(r"line (\d+)", place)
    number = min(int(line[1]), len(lines)) if line else len(lines)
    return located(
        Refusal("bad_rules.toml", typed=lines[number - 1], detail=cause[:200]), source, number
    )
