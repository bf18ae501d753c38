import json

from seabattle.core.rules import for_the_wire
from seabattle.files.presets import PRESETS, preset
from seabattle.files.rule_file import parse_rules
from seabattle.files.rule_keys import rules_from_keys
from tests.support.console import seabattle


def test_the_presets_are_listed():
    lines = seabattle("rules").stdout.splitlines()
    assert [line.split()[0] for line in lines] == list(PRESETS)
    listed = json.loads(seabattle("rules", "--json").stdout)
    assert [rules_from_keys(entry["rules"]) for entry in listed] == [
        for_the_wire(preset(name)) for name in PRESETS
    ]


def test_a_rule_set_is_printed_in_both_forms(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(seabattle("rules", "Armada").stdout)
    assert parse_rules(path.read_bytes(), "house") == preset("armada")
    printed = json.loads(seabattle("rules", path, "--json").stdout)
    assert len(printed["ships"]) == 11
    assert rules_from_keys(printed) == preset("armada")


def test_a_fleet_that_cannot_fit_exits_2_naming_the_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('rows = 3\ncolumns = 3\n[[ships]]\nname = "Barge"\nlength = 4')
    done = seabattle("rules", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        f"Error: {path}: The fleet does not fit on the 3x3 grid: the Barge is 4 cells long.\n"
    )
