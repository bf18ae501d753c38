"""Grading a game for a profile, in slices."""

import gc
from random import Random
from unittest.mock import AsyncMock, MagicMock

from seabattle.core.view import View
from seabattle.files.presets import preset
from seabattle.profiles.summary import Grade
from seabattle.server.profiles.links import as_text
from seabattle.server.profiles.progress import grade_some
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.table import Guest, Table


def copies_of(code):
    gc.collect()
    tables = sum(type(each) is Table and each.code == code for each in gc.get_objects())
    return tables + sum(type(each) is View and each.game == code for each in gc.get_objects())


async def test_between_slices_a_request_keeps_only_the_work_that_it_is_charged_for():
    log, dealer = MemoryLog(), Dealer(Random())
    code = (await Table.create(log, dealer, preset("classic"), [Guest("N"), Guest("S")])).code
    grade, kept = Grade(1.5, []), []

    async def run(job, work, seat):
        kept.append(copies_of(code))
        return grade if work == b"the rest" else b"the rest"

    node = MagicMock(store=AsyncMock(), rooms=AsyncMock())
    node.store.daily.tries.return_value = []
    node.store.profile_games.ungraded.return_value = [(0.0, code, 1)]
    node.rooms.links.load = lambda name: Table.load(log, dealer, name)
    node.resources.pools.for_game.return_value.run = run

    assert await grade_some(node, "profile") == 0
    assert kept == [1, 0]  # the view, for the first job alone
    node.store.profile_games.set_grade.assert_awaited_once_with("profile", code, as_text(grade))
