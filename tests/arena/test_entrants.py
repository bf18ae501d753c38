import os
import sys

import pytest

from seabattle.arena.entrants import parse_entrant
from seabattle.core.errors import Refusal
from seabattle.core.referee import player_name


def argv(text):
    return [os.fsdecode(word) for word in parse_entrant(text).argv]


def test_a_level_may_have_any_case():
    assert parse_entrant(" Admiral ").level == "admiral"


def test_a_command_is_split_as_a_shell_would():
    assert argv("""python 'my bot.py' --tag "a #b" #c""")[1:] == [
        "my bot.py",
        "--tag",
        "a #b",
        "#c",
    ]


def test_this_environments_programs_are_found_without_activating_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert argv("seabattle bot")[0].startswith(sys.prefix)


def test_a_python_file_needs_no_interpreter_even_with_spaces_in_its_path(tmp_path):
    script = tmp_path / "my bot.py"
    script.touch()
    assert argv(str(script)) == [sys.executable, str(script)]
    assert parse_entrant(str(script)).name == "my bot.py"


def test_a_program_in_the_current_folder_is_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.exe").touch(0o755)
    assert argv("mine.exe 3") == [str(tmp_path / "mine.exe"), "3"]


@pytest.mark.parametrize("name", ["Ann", "Ann O'Brien", "AC/DC", "Аня"])
def test_a_player_can_be_named(name):
    level, bot = parse_entrant(f"{name}=Captain"), parse_entrant(f"{name} = python bot.py a=1")
    assert (level.name, level.level, bot.name) == (name, "captain", name)
    assert bot.argv == parse_entrant("python bot.py a=1").argv


def test_a_player_with_an_equals_sign_of_its_own_has_no_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "depth=3.py").touch()
    (tmp_path / "3.py").touch()
    assert argv("depth=3.py") == [sys.executable, "depth=3.py"]
    assert argv("python bot.py --level=captain")[1:] == ["bot.py", "--level=captain"]


def test_a_name_is_short_and_harmless():
    name = parse_entrant("python \x1b[2J" + "x" * 5_000).name
    assert player_name(f"{name} (2) #1000000") == f"{name} (2) #1000000"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("  ", "can't be blank"),
        ("''", "no level or program"),
        ("python 'bot.py", "No closing quotation"),
        ("x" * 5_000, "no level or program"),
        ("README.md", "is not executable"),
        ("examples/bot.c", "Compile it"),
        ("examples", "is a folder"),
        ("Ann=captian", 'Did you mean "captain"'),
        ("Ann=", "can't be blank"),
        ("=random", "1 to 20 characters"),
        ("x" * 21 + "=random", "1 to 20 characters"),
        ("pyhton bot.py --level=captain", 'called "pyhton"'),
        ("pyhton examples/bot.py level=captain", 'called "pyhton"'),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse_entrant(text)
