"""Serves the page. A request picks a file from a list, and is never a path.

The page names its files by the version of them all. So a browser may keep them for ever, and
can't mix two versions: it is refused the files of any but this one.
"""

import re

from aiohttp import web

from seabattle.server.node import NODE
from seabattle.server.routes.page_files import File
from seabattle.server.routes.preview import preview_tags

routes = web.RouteTableDef()

_FOR_EVER = "public, max-age=31536000, immutable"
_ASK_FIRST = "no-cache"
_PRIMARY_TAG = re.compile(r"(?:^|,) ?([a-z]+)")
_HEAD_MARK = "<!-- The server adds a link preview and the first screen's modules here. -->"


@routes.get("/")
async def show_home(request: web.Request) -> web.Response:
    return await _page(request, "home/home.js")


@routes.get("/g/{code}")
@routes.get("/g/{code}/")
async def show_game(request: web.Request) -> web.Response:
    return await _page(request, "game/enter.js")


@routes.get("/review")
async def show_review(request: web.Request) -> web.Response:
    return await _page(request, "review-screen.js")


@routes.get("/progress")
async def show_progress(request: web.Request) -> web.Response:
    return await _page(request, "progress/progress.js")


@routes.get("/daily")
@routes.get(r"/daily/{day:\d{4}-\d\d-\d\d}")
async def show_daily(request: web.Request) -> web.Response:
    return await _page(request, "daily/daily.js")


@routes.get("/t")
async def show_new_tournament(request: web.Request) -> web.Response:
    return await _page(request, "tournament/setup.js")


@routes.get("/t/{tournament}")
@routes.get("/t/{tournament}/")
@routes.get("/t/{tournament}/projector")
async def show_tournament(request: web.Request) -> web.Response:
    return await _page(request, "tournament/tournament.js")


@routes.get("/manifest.webmanifest")
async def send_manifest(request: web.Request) -> web.Response:
    return _response(request, request.app[NODE].page.files["manifest.webmanifest"], _ASK_FIRST)


@routes.get("/static/{name:.+}")
async def send_file(request: web.Request) -> web.Response:
    page, path = request.app[NODE].page, request.match_info["name"]
    name = path.removeprefix(f"{page.version}/")
    if name not in page.files:
        raise web.HTTPNotFound
    if name != path:
        return _response(request, page.versioned[name], _FOR_EVER)
    # With no version, the address is one that lasts, as a home screen's icon needs.
    headers = {"ETag": f'W/"{page.version}"', "Cache-Control": _ASK_FIRST}
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return web.Response(status=304, headers=headers)
    response = _response(request, page.files[name], _ASK_FIRST)
    response.headers.update(headers)
    return response


async def _page(request: web.Request, screen: str) -> web.Response:
    page = request.app[NODE].page
    static = f"/static/{page.version}/"
    # Named at once, the modules need no round trip for each level of imports.
    language = _likely_language(request, page.languages)
    modules = page.modules_for("main.js", f"languages/{language}.js", screen)[1:]
    head = await preview_tags(request, f"{static}images/preview.jpg")
    head.append(f'<meta name="languages" content="{" ".join(page.languages)}">')
    head += [f'<link rel="modulepreload" href="{static}{name}">' for name in modules]
    text = page.files["index.html"].body.decode().replace('"/static/', f'"{static}')
    text = text.replace(_HEAD_MARK, "\n    ".join(head))
    return _response(request, File("index.html", text.encode(errors="replace")), _ASK_FIRST)


def _likely_language(request: web.Request, languages: list[str]) -> str:
    """Only to load its file early. The page decides, since it may have a choice saved."""
    by_primary = {language.partition("-")[0]: language for language in languages}
    wanted = _PRIMARY_TAG.findall(request.headers.get("Accept-Language", "").lower())
    return next((by_primary[tag] for tag in wanted if tag in by_primary), "en")


def _response(request: web.Request, file: File, caching: str) -> web.Response:
    headers = {"Content-Type": file.type, "Cache-Control": caching, "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", "") and not file.name.endswith(
        (".png", ".jpg")
    ):
        return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.body, headers=headers)
