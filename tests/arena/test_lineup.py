"""Folders of bots, and telling bots apart."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from seabattle.arena.lineup import MAX_PLAYERS, lineup
from seabattle.core.errors import Refusal

PLAYS = "import sys\nfor line in sys.stdin: pass\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
        Path(name).chmod(0o755)  # as on a memory stick


def entered(*texts):
    """The players' names, and why each other path was left out."""
    left_out = {}
    entrants = lineup(texts, lambda path, reason: left_out.update({path.name: reason}))
    return [entrant.name for entrant in entrants], left_out


def test_a_teachers_folder():
    files = {
        "ann.py": f"import grid\n{PLAYS}",
        "Bea.py": "from library import run\nrun()",
        "broken.py": "def (",
        "cy/bot.py": PLAYS,
        "cy/try_it.py": "print(1)",
        "dan": "\x7fELF",
        "dan.c": "",
        "dan.o": "\x7fELF",
        "eve.c": "",
        "fay/main.c": "",
        "gus/one.py": PLAYS,
        "gus/two.py": PLAYS,
        "hal": "\x7fELF",
        "grid.py": "print('loaded')",
        "library.py": "import sys\ndef run(): sys.stdin.read()",
        "unused.py": '"""Sizes."""\nSIDE = 10',
        "README.md": "# Bots",
        "__pycache__/grid.pyc": "",
        ".git/hook.py": PLAYS,
    }
    write({f"class/{name}": text for name, text in files.items()})
    Path("class/hal").chmod(0o644)
    os.mkfifo("class/pipe.py")
    names, left_out = entered("class", "captain")
    assert names == ["ann", "Bea", "broken", "cy", "dan", "captain"]
    expected = {
        "dan.c": "the program beside it plays",
        "dan.o": "not a program",
        "eve.c": "compile it first",
        "fay": "main.c is source code",
        "gus": "one.py and two.py",
        "hal": "is not executable",
        "grid.py": "ann.py imports",
        "library.py": "Bea.py imports",
        "unused.py": "no code that plays",
        "README.md": "not a program",
        "pipe.py": "not a program",
        "__pycache__": "no bot in it",
    }
    assert left_out.keys() == expected.keys()
    assert [name for name, words in expected.items() if words not in left_out[name]] == []


def test_a_bot_that_another_imports_still_plays():
    write({"ann.py": "if __name__ == '__main__': input()", "bob.py": f"import ann\n{PLAYS}"})
    assert entered(".") == (["ann", "bob"], {})


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on PATH")
def test_javascript_needs_node_and_has_modules_too(monkeypatch):
    write({"bob.js": "require('./grid')", "grid.js": "", "old.js": "exports.x = 1", "a.py": PLAYS})
    names, left_out = entered(".")
    assert (names, list(left_out)) == (["a", "bob"], ["grid.js", "old.js"])
    monkeypatch.setenv("PATH", "")
    assert "needs Node.js" in entered(".")[1]["bob.js"]


def test_a_program_in_the_current_folder_is_not_looked_for_on_path():
    write({"sh": "#!/bin/sh", "-x.py": PLAYS})
    commands = [entrant.argv[-1] for entrant in lineup(["."], print)]
    assert commands == [b"./-x.py", b"./sh"]


def test_a_level_is_not_taken_for_a_folder():
    write({"captain/bot.py": PLAYS})
    assert [entrant.level for entrant in lineup(["captain", "captain/"], print)] == [
        "captain",
        None,
    ]


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["ann/bot.py", "bob/bot.py", "random"], ["ann/bot.py", "bob/bot.py", "random"]),
        (["ann/src/bot.py", "bob/src/bot.py"], ["ann/src/bot.py", "bob/src/bot.py"]),
        (["dan", "random"], ["dan", "random"]),
        (["Ann=ann/bot.py", "bob/bot.py"], ["Ann", "bot.py"]),
        (["ann/bot.py", "ann/bot.py"], ["bot.py (1)", "bot.py (2)"]),
        (["a=random", "a=sailor", "a (1)=cadet"], ["a (1) (1)", "a (2)", "a (1) (3)"]),
        (["long"], ["...s_homework_ann.py", "...s_homework_bob.py"]),
        (["both", "random"], ["cy.py", "cy.sh", "random"]),
    ],
)
def test_names_differ(texts, names):
    for pupil in ("ann", "bob"):
        paths = [f"{pupil}/bot.py", f"{pupil}/src/bot.py", f"long/battleships_homework_{pupil}.py"]
        write(dict.fromkeys(paths, PLAYS))
    write({"both/cy.py": PLAYS, "both/cy.sh": "#!/bin/sh", "dan/bot.py": PLAYS})
    assert entered(*texts)[0] == names


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["empty"], "no bot in the folder"),
        (["class"], "in place of Python's own random"),
        (["random"] * (MAX_PLAYERS + 1), "at most 100 players, not 101"),
        ([sys.executable, "class/ann.py", "random"], "in quotes"),
    ],
)
def test_refusals_name_the_cause(texts, message):
    write({"empty/README": "", "class/random.py": PLAYS, "class/ann.py": f"import random\n{PLAYS}"})
    with pytest.raises(Refusal, match=message):
        entered(*texts)
