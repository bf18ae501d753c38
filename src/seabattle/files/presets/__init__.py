"""The rule sets that ship with the game. Each is a rule file whose first line describes it."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules, for_the_wire
from seabattle.files.rule_file import parse_rules

PRESETS = ("classic", "junior", "salvo", "russian", "arsenal", "shapes", "fog", "armada", "retro")


def preset(name: str) -> Rules:
    """The preset called `name`, in any case. The name is looked up, never used as a path."""
    known = name.strip().lower()
    if known not in PRESETS:
        raise Refusal("bad_rules.preset", typed=name, choices=PRESETS)
    return _load(known)


def is_edited(rules: Rules) -> bool:
    """Whether `rules` have a preset's name, and would play differently."""
    name = rules.name.strip().lower()
    return name in PRESETS and rules != replace(_load(name), name=rules.name, level=rules.level)


def shown_name(rules: Rules) -> str:
    """A name that does not pass edited rules off as a preset."""
    return f"{rules.name} (edited)" if is_edited(rules) else rules.name


def preset_summary(name: str) -> str:
    return _text(name).splitlines()[0].removeprefix("# ")


def listed_presets() -> list[dict[str, object]]:
    """As the server and `seabattle rules --json` both give them."""
    return [
        {"name": name, "summary": preset_summary(name), "rules": for_the_wire(preset(name))}
        for name in PRESETS
    ]


@cache
def _load(name: str) -> Rules:
    return parse_rules(_text(name).encode(), name)


def _text(name: str) -> str:
    return Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")
