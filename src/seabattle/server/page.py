"""Serves the page's files as they are. A request picks one from a list, and is never a path."""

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
async def show_page(request: web.Request) -> web.FileResponse:
    return _file("index.html")


@routes.get("/static/{name:.+}")
async def send_file(request: web.Request) -> web.FileResponse:
    return _file(request.match_info["name"])


def _file(name: str) -> web.FileResponse:
    if name not in _FILES:
        raise web.HTTPNotFound
    path = _FILES[name]
    # "no-cache" means "ask first", so an upgrade never mixes old modules with new.
    headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)
