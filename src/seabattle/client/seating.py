"""Which seat a command gets: one that this user left, a pass's, the free one, or a new game's."""

import secrets
from pathlib import Path

from seabattle.client.saved_seats import HeldSeat, SavedSeat, SavedSeats
from seabattle.client.server import Pace, Server
from seabattle.client.url import GameUrl
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules, for_the_wire


async def start_game(
    server: Server,
    seats: SavedSeats,
    rules: Rules,
    opponent: str,
    pace: Pace,
    name: str | None,
    *,
    hosted: bool = False,
    bot: bool = False,
) -> HeldSeat:
    invite = await server.invite()
    game, token = await server.create(rules, opponent, name or "", pace, bot)
    if parse_code(game) != game:
        raise Refusal("unreachable.stranger", server=server.address)
    servers = [invite.base, server.address]
    return seats.add(
        SavedSeat(token=token, games=[game], servers=servers, name=name, made=True, hosted=hosted)
    )


async def take_seat(
    server: Server, seats: SavedSeats, link: GameUrl, name: str | None, bot: bool = False
) -> HeldSeat:
    """The seat for an invite or a pass, in the newest game of its series."""
    game = link.game
    assert game is not None

    def new() -> HeldSeat:
        key = secrets.token_urlsafe(16)
        return seats.add(SavedSeat(key=key, games=[game], servers=[link.server], name=name))

    failed_pass = None
    if link.seat_pass is not None:
        unanswered = _unanswered(seats, link)
        redeeming = unanswered or new()
        try:
            grant = await server.redeem(game, link.seat_pass, redeeming.saved.key or "")
        except Refusal as refusal:
            (redeeming.release if unanswered or refusal.retry else redeeming.discard)()
            failed_pass = refusal  # a pass works once, and it may be this user who used it
        else:
            redeeming.confirm(grant.token)
            redeeming.muted = grant.muted
            return redeeming
    known = await _seats_in_series(server, seats, game)
    if failed_pass:  # a pass is for its own seat, never the free one
        known = [(path, saved) for path, saved in known if saved.token]
    own = [(path, t) for path, t in known if t.is_for(name)]
    in_use = False
    # Of one user's two seats, this command is likelier to have taken the one that it names,
    # and then the one that was joined.
    for path, saved in sorted(own, key=lambda pair: (not pair[1].is_for(name or ""), pair[1].made)):
        held = seats.hold(path, saved)
        if held is None:
            in_use = True
        elif saved.token or await _join(server, held, bot):
            for later in await server.linked_games(saved.games[-1], "next"):
                held.follow(later)
            return held
    if failed_pass and not in_use:
        raise failed_pass
    if failed_pass is None:
        joining = new()
        if await _join(server, joining, bot):
            return joining
    if in_use:
        raise Refusal("game_full.in_use")
    raise Refusal("game_full.other_name" if len(known) > len(own) else "game_full")


async def rules_at(server: Server, seats: SavedSeats, game: str) -> Rules:
    """The rules of `game`. It may have been deleted, while a rematch with our seat lives on."""
    known = seats.find(lambda saved: game in saved.games and server.address in saved.servers)
    return (await server.view(known[0][1].games[-1] if known else game)).rules


async def hosted_game(
    server: Server, seats: SavedSeats, rules: Rules, pace: Pace, name: str | None
) -> HeldSeat | None:
    """This user's seat in the last game that they hosted, if it is like this one and unfinished."""
    for path, saved in seats.find(lambda saved: saved.hosted)[:1]:
        games = await server.linked_games(saved.games[-1], "next")
        try:
            view = await server.view(games[-1], saved.token)
        except Refusal:
            return None  # it is in another database, or has been deleted
        alike = view.rules == for_the_wire(rules) and Pace(view.clock, view.hurry) == pace
        alike &= saved.is_for(name)
        if alike and view.phase != "over":
            saved.servers = [(await server.invite()).base, server.address]  # the port may be new
            saved.games += games[1:]
            return seats.hold(path, saved)
    return None


async def _seats_in_series(
    server: Server, seats: SavedSeats, game: str
) -> list[tuple[Path, SavedSeat]]:
    """A seat may have come here in a later game than `game`, or last been used in an earlier."""
    here = seats.find(lambda saved: server.address in saved.servers)
    series = {game}
    if here:
        series.update(await server.linked_games(game, "previous"))
        series.update(await server.linked_games(game, "next"))
    return [(path, saved) for path, saved in here if series.intersection(saved.games)]


def _unanswered(seats: SavedSeats, link: GameUrl) -> HeldSeat | None:
    """The key with which an earlier run asked for a seat at `link`, and heard nothing."""
    asked = seats.find(lambda saved: (saved.games, saved.servers) == ([link.game], [link.server]))
    held = (seats.hold(path, saved) for path, saved in asked if not saved.token)
    return next(filter(None, held), None)


async def _join(server: Server, held: HeldSeat, bot: bool) -> bool:
    """Ask for the seat whose key is saved. False if the game is full.

    The key is on the disk first, so a run that never hears the answer leaves it for the next.
    """
    saved = held.saved
    try:
        held.confirm(await server.join(saved.games[0], saved.name or "", saved.key or "", bot))
    except Refusal as refusal:
        if refusal.retry:
            held.release()
            raise
        held.discard()
        if refusal.code != "game_full":
            raise
    return bool(saved.token)
