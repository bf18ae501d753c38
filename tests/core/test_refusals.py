"""The table of refusals agrees with the code that raises them, and with the protocol's page."""

import ast
import json
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import seabattle
from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.refusals import CODES
from seabattle.files.fleet_file import parse_fleet
from seabattle.files.presets import preset

NODES = [
    node
    for path in Path(seabattle.__file__).parent.rglob("*.py")
    if path.name != "refusals.py"
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
WORDS = {
    f"{code}.{cause}".rstrip("."): words
    for code, entry in CODES.items()
    for cause, words in entry.words.items()
    if words
}
TEXTS = {n.value for n in NODES if isinstance(n, ast.Constant) and isinstance(n.value, str)}
# Those that the code puts together from two parts.
JOINED = {
    *(f"bad_rules.{x}_{y}" for x in ("name", "ship_name") for y in ("length", "characters")),
    *(f"{x}.{y}_format" for x in ("bad_rules", "bad_fleet") for y in ("newer", "no")),
}


def test_every_sentence_is_used_and_every_reason_has_one():
    assert set(WORDS) - TEXTS == JOINED
    reasons = {text for text in TEXTS if re.fullmatch(rf"({'|'.join(CODES)})\.\w+", text)}
    assert reasons - set(WORDS) == {"bad_rules.name", "bad_rules.ship_name"}


def test_every_refusal_is_given_its_values_and_no_words():
    calls = [n for n in NODES if isinstance(n, ast.Call) and ast.unparse(n.func) == "Refusal"]
    literal = [call for call in calls if isinstance(call.args[0], ast.Constant)]
    assert len(literal) > 200
    for call in literal:
        (reason,) = call.args
        needed = {field for _, field, _, _ in Formatter().parse(WORDS[reason.value]) if field}
        given = {keyword.arg for keyword in call.keywords}
        assert needed <= given or None in given, reason.value


def test_the_protocols_page_lists_every_code_as_the_table_has_it():
    page = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")
    listed = {}
    for row in page.partition("## Refusals")[2].split("\n"):
        if found := re.match(r"\| (`.*?) \| (\d*) ?\| (yes)? ?\|", row):
            details = (int(found[2] or 400), bool(found[3]))
            listed |= dict.fromkeys(re.findall(r"`(\w+)`", found[1]), details)
    assert listed == {c: (e.status, e.retry) for c, e in CODES.items() if c != "context"}


def test_an_error_carries_the_reason_and_values_of_each_cause():
    with pytest.raises(Refusal) as caught:
        parse_fleet(b"Carrier A1 across\nCruiser B1 down", "my\x1b.txt", preset("classic"))
    overlap = "The Cruiser overlaps the Carrier at B1."
    assert json.loads(wire.encode(wire.error_of(pickle.loads(pickle.dumps(caught.value))))) == {
        "type": "error",
        "code": "bad_fleet",
        "message": f"my.txt, line 2: {overlap}",
        "reason": "context.line",
        "values": {
            "source": "my.txt",
            "line": 2,
            "cause": {
                "type": "error",
                "code": "bad_fleet",
                "message": overlap,
                "reason": "bad_fleet.overlaps",
                "values": {"ship": "Cruiser", "other": "Carrier", "cell": [0, 1], "at": "B1"},
            },
        },
    }


def test_a_value_is_never_read_as_a_format():
    assert (
        "{ship.__class__}"
        in Refusal("bad_fleet.touches", ship="A", other="{ship.__class__}").message
    )


def test_a_program_can_still_word_its_own_refusal():
    for refusal in (Refusal("my.code", "No {x}."), Refusal(code="my.code", message="No {x}.")):
        assert (refusal.code, refusal.message, str(refusal)) == ("my.code", "No {x}.", "No {x}.")
        assert refusal.args == ("my.code", "No {x}.")


def test_a_client_retries_what_an_older_or_a_newer_server_would_have_it_retry():
    errors = [wire.Error("busy", ""), wire.Error("new", "", retry=True), wire.Error("new", "")]
    assert [wire.refusal_of(error).retry for error in errors] == [True, True, False]
