"""Serves the page's files as they are. A request picks one from a list, and is never a path."""

import zlib
from pathlib import Path

from aiohttp import web

routes = web.RouteTableDef()

_FOLDER = Path(__file__).parent.parent / "web"
# Named here because Windows' registry often calls .js text, and browsers then refuse to run it.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_FILES = {
    path.relative_to(_FOLDER).as_posix(): path
    for path in _FOLDER.rglob("*")
    if path.suffix in _TYPES
}


@routes.get("/")
@routes.get("/g/{code}")
@routes.get("/g/{code}/")
@routes.get("/review")
async def show_page(request: web.Request) -> web.Response:
    return _file(request, "index.html")


@routes.get("/static/{name:.+}")
async def send_file(request: web.Request) -> web.Response:
    return _file(request, request.match_info["name"])


def _file(request: web.Request, name: str) -> web.Response:
    if name not in _FILES:
        raise web.HTTPNotFound
    body = _FILES[name].read_bytes()
    # By content, since installers give every version's files the same dates.
    tag = f'"{zlib.crc32(body):x}-{len(body)}"'
    # "no-cache" means "ask first", so an upgrade never mixes old modules with new.
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if tag in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, headers=headers | {"Content-Type": _TYPES[_FILES[name].suffix]})
