"""Reads a request's token and body, within the limits, and writes JSON answers."""

import asyncio
import io
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from seabattle.core import wire
from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.server.node import NODE
from seabattle.server.settings import MAX_REQUEST
from seabattle.server.tokens import device_of

T = TypeVar("T")

_BODY_SECONDS = 30
_DECODED = 20  # bytes of objects for one of JSON


def bearer_token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def required_token(request: web.Request) -> str:
    if (token := bearer_token(request)) is None:
        raise Refusal("bad_token.missing")
    return token


async def profile_of(request: web.Request) -> str:
    """The profile that the caller's secret opens."""
    return await request.app[NODE].store.profiles.of_device(device_of(bearer_token(request)))


async def read_body(request: web.Request, most: int = MAX_REQUEST) -> bytes:
    too_large = Refusal("too_large", most=most)
    if (request.content_length or 0) > most:
        raise too_large
    body = io.BytesIO()  # which gives its bytes up without a copy
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body.write(chunk)
                if body.tell() > most:
                    raise too_large
    except TimeoutError:
        raise Refusal("too_slow", seconds=_BODY_SECONDS) from None
    except (ConnectionError, web.RequestPayloadError, HttpProcessingError):
        raise Refusal("bad_message.body") from None
    await request.app[NODE].turn(_DECODED * body.tell())
    return body.getvalue()


async def read_json(request: web.Request, shape: type[T]) -> T:
    body = (await read_body(request)).removeprefix(b"\xef\xbb\xbf")
    return wire.decode(body or b"{}", msgspec.json.Decoder(shape), "The request")


def json_response(value: object, status: int = 200) -> web.Response:
    return web.Response(body=wire.encode(value), status=status, content_type="application/json")


def fleet_fields(place: Place) -> dict[str, object]:
    """A dealt fleet, with the fields that `place` takes."""
    return {"ships": place.ships, **({"mines": place.mines} if place.mines else {})}
