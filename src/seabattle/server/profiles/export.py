"""All that is stored of a profile, as one file. It is built up, so it holds no secret."""

from msgspec import Raw

from seabattle.core import wire
from seabattle.server.costs.payer import PAYER
from seabattle.server.node import Node
from seabattle.store.daily import StoredTry
from seabattle.store.profile_games import StoredGame

FORMAT = 1


async def export(node: Node, profile: str) -> bytes:
    await node.rooms.links.settle(profile)
    games: list[Raw] = []
    async for page in node.store.profile_games.pages(profile):
        games += (encoded := [Raw(wire.encode(_game(stored))) for stored in page])
        PAYER.get().hold(size := sum(map(len, encoded)))
        await node.turn(size)
    return wire.encode(
        {
            "format": FORMAT,
            "devices": await node.store.profiles.count_devices(profile),
            "games": games,
            "daily": [_try(stored) for stored in await node.store.daily.tries(profile)],
        }
    )


def _game(stored: StoredGame) -> dict[str, object]:
    return {
        "game": stored.game,
        "seat": stored.seat,
        "at": stored.at,
        "rules": _json(stored.rules),
        "result": _json(stored.result),
        "grade": _json(stored.grade),
        "admiral_remembers": _json(stored.sighting),
    }


def _try(stored: StoredTry) -> dict[str, object]:
    return {
        "day": stored.day,
        "at": stored.at,
        "local_day": stored.local_day,
        "offset": stored.utc_offset,
        "cells": _json(stored.cells),
        "shots": stored.score,
        "grade": _json(stored.grade),
        "puzzle": _json(stored.puzzle) if stored.score else None,
    }


def _json(text: str | None) -> Raw:
    return Raw(text or "null")
