"""Which seat a command gets: one that this user left, a pass's, the free one, or a new game's."""

from seabattle.client.saved_seats import HeldSeat, SavedSeat, SavedSeats
from seabattle.client.server import Pace, Server
from seabattle.client.url import GameUrl
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules


async def start_game(
    server: Server,
    seats: SavedSeats,
    rules: Rules,
    opponent: str,
    pace: Pace,
    name: str | None,
    *,
    hosted: bool = False,
) -> HeldSeat:
    invite = await server.invite()
    game, token = await server.create(rules, opponent, name or "", pace)
    if parse_code(game) != game:
        raise Refusal("unreachable.stranger", server=server.address)
    servers = [invite.base, server.address]
    return seats.add(
        SavedSeat(token=token, games=[game], servers=servers, name=name, made=True, hosted=hosted)
    )


async def take_seat(server: Server, seats: SavedSeats, link: GameUrl, name: str | None) -> HeldSeat:
    """The seat for an invite or a pass."""
    game = link.game
    assert game is not None

    def new(token: str) -> HeldSeat:
        return seats.add(SavedSeat(token=token, games=[game], servers=[link.server], name=name))

    failed_pass = None
    if link.seat_pass is not None:
        try:
            return new(await server.redeem(game, link.seat_pass))
        except Refusal as refusal:
            failed_pass = refusal  # a pass works once, and it may be this user who used it
    known = seats.find(lambda saved: game in saved.games and link.server in saved.servers)
    own = [(path, t) for path, t in known if name is None or _same(t.name, name)]
    # Of one user's two seats, this command is likelier to have taken the one that it names,
    # and then the one that was joined.
    for path, saved in sorted(own, key=lambda pair: (not _same(pair[1].name, name), pair[1].made)):
        if held := seats.hold(path, saved):
            return held
    if failed_pass and not own:
        raise failed_pass
    try:
        if failed_pass is None:
            return new(await server.join(game, name or ""))
    except Refusal as refusal:
        if refusal.code != "game_full" or not known:
            raise
        if not own:
            raise Refusal("game_full.other_name") from None
    raise Refusal("game_full.in_use")


async def hosted_game(
    server: Server, seats: SavedSeats, rules: Rules, pace: Pace, name: str | None
) -> HeldSeat | None:
    """This user's seat in the last game that they hosted, if it is like this one and unfinished."""
    for path, saved in seats.find(lambda saved: saved.hosted)[:1]:
        try:
            view = await server.view(saved.games[-1], saved.token)
        except Refusal:
            return None  # it is in another database, or has been deleted
        alike = view.rules == rules and Pace(view.clock, view.hurry) == pace
        alike &= _same(saved.name, name or saved.name)
        if alike and view.phase != "over" and None not in view.players:
            saved.servers = [(await server.invite()).base, server.address]  # the port may be new
            return seats.hold(path, saved)
    return None


def _same(name: str | None, other: str | None) -> bool:
    return (name or "").casefold() == (other or "").casefold()
