"""The examples and tables in the manual's pages on rules and terminals."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec import to_builtins

from seabattle.cli import host, join
from seabattle.cli import play as play_command
from seabattle.cli.serve import command as serve
from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules, Ship
from seabattle.files.loading import load_fleet, load_rules
from seabattle.files.presets import PRESETS, preset
from seabattle.files.rule_keys import rules_from_keys
from seabattle.terminal.commands import COMMANDS
from tests.support.console import play

DOCS = Path(__file__).parents[2] / "docs"
RULES, CONSOLE, TERMINAL = (
    (DOCS / f"{page}.md").read_text(encoding="utf-8") for page in ("rules", "console", "terminal")
)
ANSWER = re.compile(r"(?m)^(?:(?:Pick |Place your \w+ \(|Do you want).*\n|Please enter.*: )(.*)")


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


@pytest.mark.parametrize("block", blocks(CONSOLE, "console"), ids=lambda block: block.split()[3])
def test_a_transcript_is_what_the_game_prints(block):
    command, transcript = block.split("\n", 1)
    assert play(*command.split()[3:], typed=ANSWER.findall(transcript)).stdout == transcript


def test_the_example_files_and_their_mistake():
    (house, more), (fleet, picture, bent, error) = blocks(RULES, "toml"), blocks(RULES, "text")
    Path("more.toml").write_text(more, "utf-8")
    Path("bent.txt").write_text(bent, "utf-8")
    assert len(load_fleet("bent.txt", load_rules("more.toml")).mines) == 2
    Path("house.toml").write_text(house)
    Path("fleet.txt").write_text(fleet)
    assert "\n1|MMM----- " in play("house.toml", "--fleet", "fleet.txt").stdout
    Path("picture.txt").write_text(picture)
    rules = load_rules("house.toml")
    assert load_fleet("picture.txt", rules) == load_fleet("fleet.txt", rules)
    Path("fleet.txt").write_text(fleet.replace("A1", "G1"))
    with pytest.raises(Refusal) as refusal:
        load_fleet("fleet.txt", rules)
    assert f"Error: {refusal.value}\n" == error


def test_the_tables_of_presets_and_defaults():
    for name in PRESETS:
        rules = preset(name)
        lengths = ", ".join(str(ship.length) for ship in rules.ships)
        assert f"| `{name}` | {rules.rows}x{rules.columns} | {lengths} |" in RULES
    ships = (Ship("Raft", 1),)
    rows = re.findall(r"(?m)^\| `(\w+)` \| `([^`]+)` \|", RULES)
    documented = tomllib.loads("\n".join(f"{key} = {default}" for key, default in rows))
    assert rules_from_keys({**documented, "ships": to_builtins(ships)}) == Rules(ships=ships)
    assert [key for key in Rules.__struct_fields__[:-1] if f"\n| `{key}` |" not in RULES] == []


def options(command):
    return {name for parameter in command.params for name in parameter.opts if "--" in name}


def test_every_option_and_typed_command_is_listed():
    assert [name for name in options(play_command.command) if f"`{name}" not in CONSOLE] == []
    names = {*options(join.command), *options(host.command), *COMMANDS} - options(serve)
    assert [name for name in names if f"`{name}" not in TERMINAL] == []
