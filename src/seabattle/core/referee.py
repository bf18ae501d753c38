"""Decides what a command does: the events to store, or a refusal that changes nothing."""

from collections.abc import Sequence
from math import ceil, inf

from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core.commands import Cancel, Claim, Command, Fire, Place, Rematch, Resign, Say
from seabattle.core.errors import Refusal
from seabattle.core.fleet import as_stored, check_fleet, check_mines
from seabattle.core.game import Game
from seabattle.core.levels import Level, level_fields
from seabattle.core.limits import (
    ARRIVAL_LASTS,
    MAX_CLOCK,
    MAX_MESSAGE,
    MAX_NAME,
    MAX_NON_MOVES,
    MAX_SHOTS,
    MIN_CLOCK,
)
from seabattle.core.sea import check_targets, check_weapon
from seabattle.core.text import printable


def decide(
    game: Game,
    seat: int,
    command: Command,
    now: float,
    *,
    salt: str = "",
    claim_at: float | None = None,
    receipt: str = "",
) -> list[ev.Event]:
    """`salt` seals a placed fleet. While the opponent is away, `claim_at` is when they forfeit."""
    events = _decide(game, seat, command, now, salt, claim_at)
    if not receipt:
        return [*events]
    if not events:  # a repeated offer changes nothing, but its id must be remembered too
        require_room_in_log(game)
        events = [ev.RematchAnswered(seat, True)]
    return [replace(events[0], receipt=receipt), *events[1:]]


def _decide(
    game: Game, seat: int, command: Command, now: float, salt: str, claim_at: float | None
) -> Sequence[ev.Commanded]:
    match command:
        case Fire():
            return call_time(game, now) or _fire(game, seat, command, now)
        case Place():
            return call_time(game, now) or _place(game, seat, command, salt, now)
        case Say(text):
            return _say(game, seat, text)
        case Resign():
            _require_opponent(game, seat)
            require_running(game)
            return [ev.Ended(1 - seat, "resigned")]
        case Claim() | Cancel() | Rematch() if game.setup.tournament:
            raise Refusal("in_tournament")
        case Claim():
            return _claim(game, seat, now, claim_at)
        case Cancel():
            return _cancel(game, seat)
        case Rematch(accept):
            return _rematch(game, seat, accept)


def check_pace(clock: int | None, hurry: bool) -> None:
    if clock is not None and not MIN_CLOCK <= clock <= MAX_CLOCK:
        raise Refusal("bad_clock", least=MIN_CLOCK, most=MAX_CLOCK)
    if clock is not None and not hurry:
        raise Refusal("bad_clock.no_hurry")


def player_name(text: str) -> str:
    """A name as it is stored and shown. It may be empty."""
    name = " ".join(printable(text).split())
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", most=MAX_NAME)
    return name


def free_seat(game: Game) -> int:
    if None not in game.players:
        raise Refusal("game_full")
    return game.players.index(None)


def admit(
    game: Game,
    name: str,
    keys: tuple[str, ...],
    level: Level | None,
    tunnel: str | None = None,
    bot: bool = False,
) -> ev.Joined:
    seat = free_seat(game)
    name = player_name(name) or f"Player {seat + 1}"
    nearest, level_name = level_fields(level)
    return ev.Joined(seat, name, keys, nearest, tunnel, level_name=level_name, bot=bot)


def await_player(game: Game, joined: ev.Joined, now: float) -> ev.Joined:
    """A player with a token may be anywhere. With no hurry, it does not matter when they come."""
    return replace(joined, awaited=bool(joined.keys) and game.setup.hurry, at=now)


def arrive(game: Game, seat: int, now: float) -> list[ev.Event]:
    """Note that the player is in the game. Once both are, clocks and claims count."""
    if seat not in game.awaited:
        return []
    if late := call_time(game, now):
        return [*late]
    player, other = game.players[seat], game.players[1 - seat]
    assert player is not None and other is not None
    events: list[ev.Event] = [replace(player, awaited=False, at=now)]
    # Whoever came first may have tired of waiting. If they are still there, they arrive again.
    both_fired = all(sea and sea.known.tried for sea in game.seas)
    if other.keys and not (other.awaited or both_fired) and now - (other.at or 0) > ARRIVAL_LASTS:
        events.append(await_player(game, other, now))
    return events


def deal(dealt: Sequence[Place], salts: Sequence[str], now: float) -> list[ev.Event]:
    return [
        ev.Placed(seat, place.ships, salts[seat], now, mines=place.mines)
        for seat, place in enumerate(dealt)
    ]


def call_time(game: Game, now: float) -> list[ev.Commanded]:
    """The end of the game if its deadline has passed, and otherwise nothing."""
    if (deadline := game.deadline) is None or now < deadline:
        return []
    late = game.on_the_clock
    return [ev.Ended(None, "abandoned") if late is None else ev.Ended(1 - late, "time")]


def require_room_in_log(game: Game) -> None:
    if game.non_moves >= MAX_NON_MOVES:
        raise Refusal("log_full", most=MAX_NON_MOVES)


def require_running(game: Game) -> None:
    if game.phase == "over":
        raise Refusal("game_over")


def _require_opponent(game: Game, seat: int) -> None:
    if game.players[1 - seat] is None:
        raise Refusal("no_opponent")


def _place(game: Game, seat: int, place: Place, salt: str, now: float) -> list[ev.Commanded]:
    if game.rules.placement == "random":
        raise Refusal("fleets_dealt")
    require_running(game)
    if game.seas[seat] is not None:
        raise Refusal("already_placed")
    check_fleet(game.rules, place.ships)
    check_mines(game.rules, place.ships, place.mines)
    fleet, mines = as_stored(game.rules, place.ships), tuple(sorted(place.mines))
    return [ev.Placed(seat, fleet, salt, now, mines=mines)]


def _fire(game: Game, seat: int, command: Fire, now: float) -> list[ev.Commanded]:
    require_running(game)
    if game.phase == "placing":
        raise Refusal("not_started")
    if seat != game.shooter:
        raise Refusal("not_your_turn")
    if command.turn != game.turn:
        raise Refusal("wrong_turn", turn=game.turn)
    if command.weapon is not None:
        check_weapon(game.rules, command.weapon, command.cells, game.uses_left)
    elif len(command.cells) != (due := game.shots_due):
        raise Refusal("wrong_count", due=due, count=len(command.cells))
    else:
        check_targets(game.rules, command.cells, game.sea(1 - seat).known.tried)
    if len(game.shots) + len(command.cells) > MAX_SHOTS:
        return [ev.Ended(None, "limit")]
    return [ev.Fired(seat, command.cells, now, weapon=command.weapon)]


def _say(game: Game, seat: int, text: str) -> list[ev.Commanded]:
    if not game.setup.chat:
        raise Refusal("no_chat")
    if len(text) > MAX_MESSAGE:
        raise Refusal("message_too_long", most=MAX_MESSAGE)
    if not (text := printable(text)):
        raise Refusal("empty_message")
    require_room_in_log(game)
    return [ev.Spoke(seat, text)]


def _claim(game: Game, seat: int, now: float, claim_at: float | None) -> list[ev.Commanded]:
    _require_opponent(game, seat)
    require_running(game)
    if not game.setup.hurry:
        raise Refusal("no_hurry")
    if game.awaited:
        raise Refusal("not_arrived")
    if claim_at is None:
        raise Refusal("opponent_present")
    if claim_at == inf:
        raise Refusal("cut_off")
    if (wait := claim_at - now) > 0:
        raise Refusal("too_soon", seconds=ceil(wait))
    return [ev.Ended(seat, "abandoned")]


def _cancel(game: Game, seat: int) -> list[ev.Commanded]:
    _require_opponent(game, seat)
    require_running(game)
    if 1 - seat not in game.awaited:
        raise Refusal("arrived")
    return [ev.Ended(None, "abandoned")]


def _rematch(game: Game, seat: int, accept: bool) -> list[ev.Commanded]:
    if game.phase != "over":
        raise Refusal("not_over.rematch")
    if game.next is not None and not accept:
        raise Refusal("rematch_begun")
    if accept and game.offers[seat]:
        return []
    opponent = game.players[1 - seat]
    if accept and opponent is not None and opponent.level is not None:
        return [ev.RematchAnswered(seat, True), ev.RematchAnswered(1 - seat, True)]
    # An offer can be repeated only after a "no", so limiting those bounds the log.
    if not accept:
        require_room_in_log(game)
    return [ev.RematchAnswered(seat, accept)]
