import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core import wire
from seabattle.core.commands import Command, Say
from seabattle.core.errors import Refusal
from seabattle.core.view import Unknown

PROTOCOL_PAGE = Path(__file__).parents[2] / "docs" / "protocol.md"
VIEW, COMMANDS, ERROR = re.findall(r"```json\n(.*?)```", PROTOCOL_PAGE.read_text("utf-8"), re.S)


def test_the_documented_messages_read_and_write_back_unchanged():
    for text in (VIEW, ERROR):
        assert json.loads(wire.encode(wire.decode_message(text))) == json.loads(text)
    for line in COMMANDS.splitlines():
        assert json.loads(wire.encode(wire.decode_command(line))) == json.loads(line)


def test_what_a_later_version_adds_is_ignored():
    view = json.loads(VIEW) | {"weather": "foul"}
    view["log"].insert(0, {"type": "storm"})
    log = wire.decode_message(json.dumps(view)).log
    assert (log[0], len(log)) == (Unknown(), 4)
    assert wire.decode_message('{"type": "news"}') is None


def test_a_newer_protocol_is_named():
    with pytest.raises(Refusal, match="protocol 3"):
        wire.decode_message('{"type": "view", "protocol": 3}')


def test_nesting_is_limited_but_brackets_in_text_are_not_nesting():
    with pytest.raises(Refusal, match="nested more than 16"):
        wire.decode_command('{"type": "resign", "x": ' + "[" * 50_000)
    text = '\\"' + "[{" * 100 + "\\"
    assert wire.decode_command(json.dumps({"type": "say", "text": text})) == Say(text)


@given(st.binary() | st.text(st.characters(exclude_categories=[])))
def test_anything_gives_a_command_or_a_refusal(data):
    try:
        assert isinstance(wire.decode_command(data), Command)
    except Refusal as refusal:
        assert refusal.code == "bad_message"
