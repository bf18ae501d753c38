"""A game's whole state, secrets included, as the fold of its events.

`evolve` trusts its events: `referee.decide` has already checked them.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core.grid import Cell
from seabattle.core.history import History
from seabattle.core.limits import ARRIVAL_TIME, MAX_DEVICES, MAX_SIDE, PLACING_TIME
from seabattle.core.rules import Rules, Weapon
from seabattle.core.sea import Sea, new_sea
from seabattle.core.turns import play_turn
from seabattle.core.view import Phase, RematchNote, Returned, Said, Shot

T = TypeVar("T")

# Each returns the equal value that it saw first, so that thousands of games hold one copy.
_shared_cell: Callable[[Cell], Cell] = lru_cache(MAX_SIDE * MAX_SIDE)(lambda cell: cell)
_shared_rules: Callable[[Rules], Rules] = lru_cache(32)(lambda rules: rules)


class Game(Struct, frozen=True, kw_only=True):
    setup: ev.Created
    rules: Rules
    players: tuple[ev.Joined | None, ev.Joined | None] = (None, None)
    seas: tuple[Sea | None, Sea | None] = (None, None)
    phase: Phase = "placing"
    turn: int = 1
    shooter: int
    since: float | None = None  # the time of the last move or arrival
    ending: ev.Ended | None = None
    offers: tuple[bool, bool] = (False, False)
    next: str | None = None
    passes: tuple[ev.PassIssued | None, ev.PassIssued | None] = (None, None)
    used_passes: tuple[ev.PassIssued, ...] = ()
    # A new return link does not cancel one that may be on its way. Using one spends them all.
    return_links: tuple[ev.PassIssued, ...] = ()
    spent_links: tuple[ev.PassIssued, ...] = ()
    used: tuple[tuple[Weapon, ...], tuple[Weapon, ...]] = ((), ())
    shots: History  # for everyone: the moves
    log: History  # for the players: the moves and their talk
    non_moves: int = 0

    def sea(self, seat: int) -> Sea:
        sea = self.seas[seat]
        assert sea is not None, "asked for a sea before its fleet was placed"
        return sea

    @property
    def awaited(self) -> list[int]:
        """The seats whose players have yet to arrive, once there is a game for them to come to."""
        first, second = self.players
        if first is None or second is None or self.phase == "over":
            return []
        return [player.seat for player in (first, second) if player.awaited]

    @property
    def on_the_clock(self) -> int | None:
        """The seat that keeps the game waiting. None until both have arrived and one has placed."""
        if None in self.players or self.phase == "over" or self.awaited:
            return None
        if self.phase == "battle":
            return self.shooter
        if any(player and player.level for player in self.players):
            return None  # the computer does not mind waiting for a fleet
        return self.seas.index(None) if any(self.seas) else None

    @property
    def deadline(self) -> float | None:
        clock = self.setup.clock
        if clock is None or self.since is None:
            return None
        if self.awaited:
            return self.since + max(clock, ARRIVAL_TIME)
        if self.on_the_clock is None:
            return None
        return self.since + (clock if self.phase == "battle" else max(clock, PLACING_TIME))

    @property
    def shots_due(self) -> int:
        shots = self.sea(self.shooter).afloat if self.rules.shots == "salvo" else self.rules.shots
        if isinstance(shots, str):
            return 1
        return min(shots, self.sea(1 - self.shooter).known.untried.bit_count())

    @property
    def uses_left(self) -> dict[Weapon, int]:
        """The shooter's."""
        used = self.used[self.shooter]
        return {each: uses - used.count(each) for each, uses in self.rules.weapons.uses.items()}

    @property
    def series(self) -> tuple[int, int]:
        before = self.setup.series
        if self.ending is None or self.ending.winner is None:
            return before
        return _with(before, self.ending.winner, before[self.ending.winner] + 1)


def begin(setup: ev.Created) -> Game:
    rules = _shared_rules(setup.rules)
    return Game(
        setup=replace(setup, rules=rules),
        rules=rules,
        shooter=setup.first,
        shots=History([]),
        log=History([]),
    )


def fold(game: Game, events: Iterable[ev.Event]) -> Game:
    for event in events:
        game = evolve(game, event)
    return game


def evolve(game: Game, event: ev.Event) -> Game:
    match event:
        case ev.Fired():
            return _fired(game, event)
        case ev.Joined(seat):
            return replace(game, players=_with(game.players, seat, event), since=event.at)
        case ev.Placed(seat, fleet, salt, at):
            sea = new_sea(game.rules, fleet, salt, event.mines)
            game = replace(game, seas=_with(game.seas, seat, sea))
            if game.seas[1 - seat] is not None:
                return replace(game, phase="battle", since=at)
            # A game stored with no time of joining was made with no limit on placing.
            return game if game.since is None else replace(game, since=at)
        case ev.Spoke(seat, text):
            return replace(game, log=game.log.plus(Said(seat, text)), non_moves=game.non_moves + 1)
        case ev.Ended():
            return replace(game, phase="over", ending=event)
        case ev.RematchAnswered():
            return _rematch_answered(game, event)
        case ev.RematchBegun(code):
            return replace(game, next=code)
        case ev.PassIssued(by_host=True):
            return replace(
                game, return_links=(*game.return_links, event), non_moves=game.non_moves + 1
            )
        case ev.PassIssued(seat):
            return replace(
                game, passes=_with(game.passes, seat, event), non_moves=game.non_moves + 1
            )
        case ev.PassUsed():
            return _pass_used(game, event)
        case ev.Created():
            raise ValueError("a game is created only once")


def _fired(game: Game, event: ev.Fired) -> Game:
    seat, weapon, cells = event.seat, event.weapon, tuple(map(_shared_cell, event.cells))
    seas, moves = play_turn(game.rules, (game.sea(0), game.sea(1)), game.turn, seat, cells, weapon)
    hit = isinstance(moves[0], Shot) and moves[0].result in ("hit", "sunk")
    again = game.rules.shots == "until-miss" and hit and weapon is None
    if (player := game.players[seat]) and player.awaited:  # whoever fires has arrived
        game = evolve(game, replace(player, awaited=False, at=event.at))
    game = replace(
        game,
        seas=seas,
        used=_with(game.used, seat, (*game.used[seat], weapon)) if weapon else game.used,
        turn=game.turn + 1,
        shooter=seat if again else 1 - seat,
        since=event.at,
        shots=game.shots.plus(*moves),
        log=game.log.plus(*moves),
    )
    for loser, sea in enumerate(seas):
        if not sea.afloat:
            return evolve(game, ev.Ended(1 - loser, "sunk"))
    return game


def _rematch_answered(game: Game, event: ev.RematchAnswered) -> Game:
    seat = event.seat
    if event.accept and game.offers[seat]:
        return replace(game, non_moves=game.non_moves + 1)
    if event.accept:
        note = RematchNote(seat, "accepted" if game.offers[1 - seat] else "offered")
        offers = _with(game.offers, seat, True)
    else:
        note = RematchNote(seat, "withdrawn" if game.offers[seat] else "declined")
        offers = (False, False)
    return replace(game, offers=offers, log=game.log.plus(note), non_moves=game.non_moves + 1)


def _pass_used(game: Game, event: ev.PassUsed) -> Game:
    seat = event.seat
    player = game.players[seat]
    assert player is not None
    # Only return links pass the limit, and the oldest token is at an address long dead.
    keys = (*player.keys, event.key)[-MAX_DEVICES:]
    player = replace(player, keys=keys, tunnel=event.tunnel or player.tunnel)
    game = replace(game, players=_with(game.players, seat, player))
    if event.returned_at is None:
        used = (*game.used_passes, *filter(None, [game.passes[seat]]))
        return replace(game, passes=_with(game.passes, seat, None), used_passes=used)
    return replace(
        game,
        return_links=tuple(link for link in game.return_links if link.seat != seat),
        spent_links=(*game.spent_links, *(link for link in game.return_links if link.seat == seat)),
        log=game.log.plus(Returned(seat, event.returned_at)),
    )


def _with(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    return (pair[0], value) if seat else (value, pair[1])
