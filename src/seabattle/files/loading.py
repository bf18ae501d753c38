"""What a command line names, read from the disk and checked."""

import os
from pathlib import Path

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.packing import check_fit
from seabattle.core.rules import Rules
from seabattle.files.fleet_file import parse_fleet
from seabattle.files.presets import PRESETS, preset
from seabattle.files.rule_file import parse_rules
from seabattle.files.text import located, read_bytes, suggesting


def load_rules(name_or_path: str | Path) -> Rules:
    """A preset, or else a rule file whose fleet fits. `./classic` names a file."""
    source = str(name_or_path)
    if isinstance(name_or_path, str) and source.strip().lower() in PRESETS:
        return preset(source)
    try:
        data = read_bytes(Path(source))
    except Refusal:
        if source.replace("-", "").isalnum() and not os.path.lexists(source):
            raise suggesting(
                Refusal("bad_rules.source", source=source), source, PRESETS, "context.presets"
            ) from None
        raise
    rules = parse_rules(data, source)
    try:
        check_fit(rules)
    except Refusal as refusal:
        raise located(refusal, source) from None
    return rules


def load_fleet(path: str | Path, rules: Rules) -> Place:
    if rules.placement == "random":
        raise Refusal("fleets_dealt.file")
    return parse_fleet(read_bytes(Path(path)), str(path), rules)
