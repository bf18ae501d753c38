"""The routes of a profile. Each takes its secret as the bearer token."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_GAMES_OFFERED, MAX_PROFILE_DEVICES, PASS_LIFETIME
from seabattle.server import tokens
from seabattle.server.node import NODE, Node, paying_transport
from seabattle.server.profiles.export import export
from seabattle.server.profiles.links import LINK_BYTES
from seabattle.server.profiles.progress import grade_some, progress
from seabattle.server.routes.bodies import bearer_token, json_response, profile_of, read_json
from seabattle.server.routes.games import TypedPass

routes = web.RouteTableDef()


class HeldSeat(Struct):
    game: str
    token: str


class Offer(Struct):
    games: Annotated[list[HeldSeat], Meta(max_length=MAX_GAMES_OFFERED)]


@routes.get("/api/profile")
async def show_progress(request: web.Request) -> web.Response:
    return json_response(await progress(*await _admit(request)))


@routes.post("/api/profile/games")
async def take_games(request: web.Request) -> web.Response:
    node, profile = await _admit(request)
    answer: dict[str, list[str]] = {"taken": [], "refused": []}
    for seat in (await read_json(request, Offer)).games:
        taken = await node.rooms.links.take(profile, seat.game, seat.token)
        answer["taken" if taken else "refused"].append(seat.game)
    await node.rooms.links.settle(profile)
    return json_response(answer)


@routes.post("/api/profile/grade")
async def grade_games(request: web.Request) -> web.Response:
    return json_response({"pending": await grade_some(*await _admit(request))})


@routes.post("/api/profile/forget")
async def make_admiral_forget(request: web.Request) -> web.Response:
    node, profile = await _admit(request)
    await node.rooms.links.settle(profile)  # or a game that has just ended would be learnt later
    async with node.resources.disk.writing():
        await node.store.profile_games.erase_sightings(profile)
    return json_response({})


@routes.post("/api/profile/pass")
async def issue_pass(request: web.Request) -> web.Response:
    node, profile = await _admit(request)
    async with node.resources.disk.writing(LINK_BYTES):
        await node.store.profiles.issue_pass(profile, tokens.digest(code := tokens.new_pass()))
    return json_response({"pass": code, "seconds": PASS_LIFETIME})


@routes.post("/api/profile/pass/state")
async def show_pass(request: web.Request) -> web.Response:
    asked = await read_json(request, TypedPass)
    node, profile = await _admit(request)
    return json_response(await node.store.profiles.pass_state(profile, asked.digest))


@routes.post("/api/profile/resume")
async def redeem_pass(request: web.Request) -> web.Response:
    asked = await read_json(request, TypedPass)
    node, own = await _admit(request)
    profiles, device = node.store.profiles, tokens.device_of(bearer_token(request))
    async with node.resources.disk.writing(LINK_BYTES):
        # Checked in here, where an address has one request at a time.
        node.guesses.check(paying_transport().address)
        with node.counting_guesses("bad_pass"):
            if (target := await profiles.use_pass(asked.digest, device)) is None:
                raise Refusal("bad_pass")
        if target != own:
            devices = await profiles.count_devices(own) + await profiles.count_devices(target)
            if devices > MAX_PROFILE_DEVICES:
                raise Refusal("log_full.profile", most=MAX_PROFILE_DEVICES)
            await node.store.profile_games.trim(own)
            await profiles.merge(own, target)
    return json_response({})


@routes.get("/api/profile/export")
async def export_profile(request: web.Request) -> web.Response:
    return web.Response(
        body=await export(*await _admit(request)),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="seabattle-profile.json"'},
    )


@routes.post("/api/profile/delete")
async def delete_profile(request: web.Request) -> web.Response:
    node, profile = await _admit(request)
    async with node.resources.disk.writing():
        await node.store.profiles.delete(profile)
    return json_response({})


async def _admit(request: web.Request) -> tuple[Node, str]:
    """Count the request, and find its profile."""
    node = request.app[NODE]
    node.profiles.spend(paying_transport().address)
    return node, await profile_of(request)
