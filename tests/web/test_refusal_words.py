"""The page has its own words for each code that the server can send it."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.network import CAUSES
from seabattle.core.refusals import CODES
from seabattle.files.rule_file import parse_rules
from seabattle.review import sentences
from seabattle.sharing import failure

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on PATH")

# These are the command line's, or are causes that the page's message leaves out.
CODES_NEVER_SHOWN = """
    no_reach not_a_cell not_a_place no_direction unknown_ship no_command bad_link newer_protocol
    unwritable bad_player bad_view impossible_view bad_option bad_host cannot_listen bad_store
"""
CAUSES_NEVER_SHOWN = {
    "bad_fleet": """no_mines mines_unplaced missing too_many row rows merged drawn_shape drawn_other
        drawn_length drawn_extra taken newer_format no_format""",
    "fleets_dealt": "file",
    "not_your_turn": "standing",
    "off_grid": "typed row number",
    "no_opponent": "resign",
    "bad_message": "endless too_long",
    "game_full": "in_use other_name",
    "not_host": "link",
    "store_failed": "copy unusable",
    "bad_rules": "size unlike_ships source",
    "bad_file": "damaged overwrite unreadable unwritable",
    "bad_record": "afloat",
    "unreachable": "broken stranger moved offline silent http_error",
    "context": "ship ships presets players fleet_line chat refused certificate",
}
# Sent beside the values in the server's own words. The wrong rule files below show that they are.
MORE_VALUES = {"bad_rules.type": {"kind"}, "bad_rules.choice": {"kind", "choices"}}
ENGLISH_VALUES = {
    "what",
    "source",
    "shown",
    "wanted",
    "others",
    "told",
    "true",
    "problem",
    "weapon",
}
SERVER_WORDS = {
    f"{code}.{cause}".rstrip("."): words
    for code, entry in CODES.items()
    for cause, words in entry.words.items()
    if words
}


def ask_the_page(**questions):
    command = ["node", Path(__file__).with_name("refusal-words.js")]
    run = subprocess.run(command, input=wire.encode(questions), stdout=subprocess.PIPE, check=True)
    return json.loads(run.stdout)


@pytest.fixture(scope="module")
def page():
    return ask_the_page()


def under(prefix, page):
    messages = page["messages"].items()
    return {key.removeprefix(prefix): text for key, text in messages if key.startswith(prefix)}


def message_names(page):
    """For each reason, the name of its message."""
    shared = {reason: name for name, reasons in page["shared"].items() for reason in reasons}
    return {reason: shared.get(reason, reason) for reason in SERVER_WORDS}


def placeholders(message):
    return set(re.findall(r"\{(\w+)(?:\}|[!:]|, (?:plural|select),)", message))


def is_never_shown(reason):
    code, _, cause = reason.partition(".")
    return code in CODES_NEVER_SHOWN.split() or cause in CAUSES_NEVER_SHOWN.get(code, "").split()


def test_each_reason_has_a_message_or_is_never_shown(page):
    messages = under("refusal.", page)
    for reason, name in message_names(page).items():
        assert (name in messages or reason in page["wrappers"]) != is_never_shown(reason), reason


def test_no_message_is_stale(page):
    assert set(under("refusal.", page)) - set(message_names(page).values()) == {"not_loaded"}
    assert {reason for each in page["shared"].values() for reason in each} <= set(SERVER_WORDS)


def test_messages_use_only_values_that_are_sent_and_are_not_english(page):
    messages = under("refusal.", page)
    for reason, name in message_names(page).items():
        sent = placeholders(SERVER_WORDS[reason]) | MORE_VALUES.get(reason, set())
        assert placeholders(messages.get(name, "")) <= sent - ENGLISH_VALUES, reason


def test_wrong_rule_files_are_worded_with_their_causes():
    expected = {
        'rows = "8"': "“rows” must be a whole number, without quotes.",
        "clues = 3": "“clues” must be true or false.",
        "touching = 3": '“touching” must be one of true, false, and "corners".',
        "shots = []": (
            '“shots” must be a whole number, or one of "one", "until-miss", and "salvo".'
        ),
        "colums = 8": "There is no key “colums”. Did you mean “columns”?",
        '[[ships]]\nname = "Ark"\nshape = [1]': (
            'Ship 1 (“Ark”): “shape” must be a list of rows, such as [".X.", "X.X"].'
        ),
    }
    errors = []
    for text in expected:
        with pytest.raises(Refusal) as refused:
            parse_rules(text.encode(), "The rule file")
        errors.append(wire.error_of(refused.value))
    assert ask_the_page(errors=errors)["words"] == list(expected.values())


def test_an_unknown_reason_keeps_the_servers_message():
    error = {"code": "bad_rules", "reason": "bad_rules.new", "message": "Something new."}
    assert ask_the_page(errors=[error])["words"] == ["Something new."]


@pytest.mark.parametrize(
    ("prefix", "codes"),
    [
        ("reason.", sentences.REASONS),
        ("review.luck.", sentences.LUCK),
        ("review.ending.", sentences.ENDINGS),
        ("sharing.cause.", failure.REASONS),
        ("sharing.why.", [*CAUSES, "stranger", "garbled"]),
    ],
)
def test_each_code_has_its_key(page, prefix, codes):
    assert set(under(prefix, page)) == set(codes)


def test_a_shots_reason_reads_as_the_server_has_it():
    shots = []
    for code, words in sentences.REASONS.items():
        values = {"weapon": "torpedo", "hit": "C3", "clue": "D4", "cells": 9, "lost": 4}
        values |= {"miss": "D4", "ship": "Carrier", "length": 5}
        if "{offer}" in words:
            values |= {"better": "B7", "better_chance": 0.4}
        if "{aim}" in words:
            values |= {"better_row": "2"}
        shots.append({"reason_code": code, "reason_values": values})
    expected = [sentences.reason_in_words(*shot.values()) for shot in shots]
    assert ask_the_page(shots=shots)["words"] == expected
