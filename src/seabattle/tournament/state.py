"""A tournament's whole state, as the fold of its events. `evolve` trusts them."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.limits import MAX_DEVICES
from seabattle.tournament import events as ev
from seabattle.tournament.events import Board

T = TypeVar("T")

Phase = Literal["entry", "round", "break", "over"]


class Player(Struct, frozen=True):
    name: str
    keys: tuple[str, ...]  # hashes of the tokens, which hold the seat in each of the games too
    tunnel: str | None
    bot: bool
    granted: str | None = None  # the key that came by the organiser's last pass
    renamed: bool = False
    out: bool = False  # not to be paired until they are back
    removed: bool = False

    @property
    def available(self) -> bool:
        return not (self.out or self.removed)


class Tournament(Struct, frozen=True):
    setup: ev.Created
    keys: tuple[str, ...]  # the organiser's
    players: tuple[Player, ...] = ()
    rounds: tuple[tuple[Board, ...], ...] = ()
    planned: int = 0
    locked: bool = False
    paused: bool = False
    called: bool = False
    ended: bool = False
    dropped: bool = False  # the last round does not count
    decided_at: float = 0.0  # of the latest result
    passes: tuple[ev.PassIssued, ...] = ()  # the newest for each holder
    used_passes: tuple[str, ...] = ()
    changes: int = 1  # its events

    @property
    def boards(self) -> tuple[Board, ...]:
        """Those of the latest round."""
        return self.rounds[-1] if self.rounds else ()

    @property
    def counted_rounds(self) -> tuple[tuple[Board, ...], ...]:
        return self.rounds[:-1] if self.dropped else self.rounds

    @property
    def phase(self) -> Phase:
        if any(board.result is None for board in self.boards):
            return "round"
        return "over" if self.ended else "break" if self.rounds else "entry"

    @property
    def is_knockout(self) -> bool:
        return self.setup.system == "knockout"

    @property
    def available(self) -> list[int]:
        return [number for number, player in enumerate(self.players) if player.available]

    @property
    def entrants(self) -> list[int]:
        return [number for number, player in enumerate(self.players) if not player.removed]

    def running_board(self, player: int) -> int | None:
        running = (n for n, b in enumerate(self.boards) if player in b.players and not b.result)
        return next(running, None)

    def sides(self) -> Iterator[tuple[int, Board, int]]:
        """Each player of each board so far, with the board and their side of it."""
        for boards in self.counted_rounds:
            for board in boards:
                for side, player in enumerate(board.players):
                    if player is not None:
                        yield player, board, side


def begin(setup: ev.Created) -> Tournament:
    return Tournament(setup, (setup.key,))


def fold(state: Tournament, events: Iterable[ev.Event]) -> Tournament:
    for event in events:
        state = replace(evolve(state, event), changes=state.changes + 1)
    return state


def evolve(state: Tournament, event: ev.Event) -> Tournament:
    match event:
        case ev.Entered(name, key, tunnel, bot):
            return replace(state, players=(*state.players, Player(name, (key,), tunnel, bot)))
        case ev.Renamed(player, name):
            return _with_player(state, player, name=name, renamed=True)
        case ev.Removed(player):  # the name goes too, since it may be the reason
            return _with_player(state, player, name="", renamed=True, removed=True)
        case ev.SatOut(player, out):
            return _with_player(state, player, out=out)
        case ev.Locked(on):
            return replace(state, locked=on)
        case ev.Paused(on):
            return replace(state, paused=on, called=False)
        case ev.Called():
            return replace(state, called=True, paused=False)
        case ev.Paired(boards, planned):
            return replace(state, rounds=(*state.rounds, boards), planned=planned, called=False)
        case ev.ByeFilled(board, pairing):
            return replace(_with_board(state, -1, board, pairing), called=False)
        case ev.Opened(boards, at):
            for board in boards:
                state = _with_board(state, -1, board, replace(state.boards[board], opened=at))
            return state
        case ev.Decided(number, board, result, at):
            decided = replace(state.rounds[number][board], result=result)
            return replace(_with_board(state, number, board, decided), decided_at=at)
        case ev.Ended(drop):
            return replace(state, ended=True, dropped=drop)
        case ev.PassIssued(player):
            others = (issued for issued in state.passes if issued.player != player)
            return replace(state, passes=(*others, event))
        case ev.PassUsed():
            return _pass_used(state, event)
        case ev.Created():
            raise ValueError("a tournament is created only once")


def _pass_used(state: Tournament, event: ev.PassUsed) -> Tournament:
    (issued,) = (each for each in state.passes if each.digest == event.digest)
    unused = tuple(each for each in state.passes if each is not issued)
    state = replace(state, passes=unused, used_passes=(*state.used_passes, event.digest))
    if issued.player is None:
        return replace(state, keys=(*state.keys, event.key)[-MAX_DEVICES:])
    player = state.players[issued.player]
    keys, granted = (*player.keys, event.key)[-MAX_DEVICES:], player.granted
    if issued.by_organiser:  # the old devices lose the place, so she can't share it unnoticed
        keys, granted = (event.key,), event.key
    return _with_player(state, issued.player, keys=keys, granted=granted, tunnel=event.tunnel)


def _with_player(state: Tournament, number: int, **changes: Any) -> Tournament:
    player = replace(state.players[number], **changes)
    return replace(state, players=_with(state.players, number, player))


def _with_board(state: Tournament, number: int, index: int, board: Board) -> Tournament:
    boards = _with(state.rounds[number], index, board)
    return replace(state, rounds=_with(state.rounds, number, boards))


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
