"""How a level that the first release lacks travels."""

import json

import pytest

from seabattle.core import wire
from seabattle.core.commands import Rematch, Resign
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS, level_fields, true_level
from seabattle.files.presets import preset
from seabattle.files.record import encode_record, parse_record, record_of
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.table import Guest, Table


def test_only_a_later_level_has_a_name_beside_it():
    assert [level for level in LEVELS if level_fields(level) != (level, None)] == ["cadet"]
    assert [true_level(*level_fields(level)) for level in LEVELS] == list(LEVELS)
    assert true_level("admiral", "commodore") == "admiral"


async def test_cadet_keeps_its_name_in_a_view_a_record_and_a_rematch():
    log, guests = MemoryLog(), [Guest("Ann"), Guest("Cadet", level="cadet")]
    table = await Table.create(log, Dealer(), preset("junior"), guests)
    await table.submit(0, Resign())
    await table.submit(0, Rematch(True))
    rematch = await Table.load(log, Dealer(), table.game.next)
    view = json.loads(wire.encode(rematch.view(0)))
    assert view["rules"]["level"] == view["players"][1]["level"] == "sailor"
    assert [player.get("level_name") for player in view["players"]] == [None, "cadet"]

    record = encode_record(record_of(table.view(0)))
    assert parse_record(record, "game").players[1].level_name == "cadet"
    with pytest.raises(Refusal, match="level_name"):
        parse_record(record.replace(b'"cadet"', b'"bosun"'), "game")
