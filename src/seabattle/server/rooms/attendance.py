"""What follows from who is connected to a game: who may claim the win, and its public listing."""

from collections.abc import Sequence
from math import inf

from seabattle.core import wire
from seabattle.core.game import Game
from seabattle.core.viewing import Attendance
from seabattle.files.presets import shown_name
from seabattle.store.presence import Headcount


def attendance_after(
    before: Attendance, game: Game, counts: Sequence[Headcount], tunnel: str | None, due: float
) -> Attendance:
    """`tunnel` is the working address. A player who has only now left forfeits at `due`."""

    def absence(seat: int) -> tuple[float | None, bool]:
        player = game.players[seat]
        if any((count.seat0, count.seat1)[seat] for count in counts) or (player and player.level):
            return None, False
        if player is None:  # a view may show whoever takes the seat before this runs again
            return inf, False
        cut_off = player.tunnel not in (None, tunnel)
        # Absence counts only if it keeps someone waiting, and is the player's own doing.
        no_claims = not game.setup.hurry or game.setup.tournament
        if None in game.players or game.awaited or no_claims or cut_off:
            return inf, cut_off
        return (due if before.claim_at[seat] in (None, inf) else before.claim_at[seat]), False

    (claim_0, cut_0), (claim_1, cut_1) = absence(0), absence(1)
    return Attendance((claim_0, claim_1), sum(count.spectators for count in counts), (cut_0, cut_1))


def listing_of(game: Game) -> str | None:
    """The game's entry in the list of open games, as JSON."""
    maker, guest = game.players
    if not game.setup.listed or maker is None or guest is not None:
        return None
    entry = {
        "game": game.setup.game,
        "name": maker.name,
        "rules": shown_name(game.rules),
        "rows": game.rules.rows,
        "columns": game.rules.columns,
        "clock": game.setup.clock,
        "hurry": game.setup.hurry,
    }
    return wire.encode(entry).decode()
