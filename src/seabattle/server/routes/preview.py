"""What a page's HTML says of its game, which is no more than a spectator may know."""

import asyncio
from contextlib import suppress
from html import escape

from aiohttp import web

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_NAME
from seabattle.core.text import counted
from seabattle.core.view import View
from seabattle.files.presets import shown_name
from seabattle.server.node import NODE

_LOOKUP_SECONDS = 1  # the page must not wait on a database that has stalled


async def preview_tags(request: web.Request, image_path: str) -> list[str]:
    node = request.app[NODE]
    base, view = "", None
    with suppress(Refusal, TimeoutError):
        base = node.invite(request).base
        if "code" in request.match_info:
            async with asyncio.timeout(_LOOKUP_SECONDS), node.visit(request) as (room, _):
                view = room.view(None, len(room.table.game.shots))
    tags = _for_messaging_apps(view, base + image_path)
    if view and None in view.players:
        # With this the page shows Join without another round trip.
        invitation = wire.encode({"view": view, "name_limit": MAX_NAME}).decode()
        tags.append(f'<meta name="invitation" content="{escape(invitation)}">')
    return tags


def _for_messaging_apps(view: View | None, image: str) -> list[str]:
    title, description = (
        _words(view) if view else ("Seabattle", "Place your fleet. Call your shots.")
    )
    tags = {
        "type": "website",
        "site_name": "Seabattle",
        "title": title,
        "description": description,
        "image": image,
        "image:width": "1200",
        "image:height": "630",
    }
    return [f'<meta property="og:{name}" content="{escape(text)}">' for name, text in tags.items()]


def _words(view: View) -> tuple[str, str]:
    rules, names = view.rules, [player.name for player in view.players if player]
    name = shown_name(rules)
    game = f"{name[:1].upper()}{name[1:]}: {rules.rows}×{rules.columns}"
    game += f", {counted(len(rules.ships), 'ship')}{'' if view.hurry else ', no hurry'}."
    if len(names) == 1:
        return f"{names[0]} challenges you to Battleships", f"{game} Open the link and play."
    return f"Battleships: {' against '.join(names)}", game
