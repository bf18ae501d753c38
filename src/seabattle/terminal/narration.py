"""A network game in words: its rules, its players' comings and goings, and how things stand.

A player is "you". A spectator hears of both players by name.
"""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from seabattle.client.server import Hint
from seabattle.core.fleet import fleet_in_words
from seabattle.core.rules import Kind
from seabattle.core.text import counted, printable
from seabattle.core.view import PlayerView, View
from seabattle.review.sentences import CALLED_OFF, ENDINGS
from seabattle.terminal.countdown import clock_face, countdown, own_seconds
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import Picture
from seabattle.terminal.turn_words import ended_by_backfire
from seabattle.terminal.wording import (
    a_grid,
    advice,
    both_sides,
    fleet_summary,
    opening_rules,
    weapon_advice,
)


def opponent(view: View) -> PlayerView | None:
    return view.players[1 - (view.you or 0)]


def name_of(view: View, seat: int) -> str:
    player = view.players[seat] if seat in (0, 1) else None
    if player is None:
        return f"Player {seat + 1}" if view.you is None else "Your opponent"
    return printable(player.name)


def opponent_name(view: View) -> str:
    return name_of(view, 1 - (view.you or 0))


def rules_name(view: View) -> str:
    return f"{view.rules.name} (edited)" if view.edited is True else view.rules.name


def opening(view: View, followed: bool) -> Iterator[str]:
    """`followed` says that the game before this one was on show, and its rules with it."""
    rules = view.rules
    if view.previous is not None:
        under_way = view.outcome or view.moves_by(0) or view.moves_by(1)
        yield "This game is a rematch." if under_way else "The rematch begins."
    if followed:
        return
    yield f"{rules_name(view)}, on {a_grid(rules)}: {fleet_summary(rules)}."
    yield from opening_rules(rules)
    if view.clock is not None:
        yield f"Each turn may take {counted(view.clock, 'second')}."
    if not view.hurry and view.you is not None:
        yield "There is no hurry: leave and come back as you like. Nobody can claim the win."


def changes(before: View | None, view: View, missed: bool) -> Iterator[str]:
    """What has happened to the players since `before`, which is not in the log.

    `missed` says that the player has been told of the opponent's `absence`.
    """
    if view.you is None:
        yield from _arrivals(before, view)
    else:
        yield from _opponent_changes(before, view, missed)
    if before is not None and before.phase == "placing" and view.phase == "battle":
        yield "The battle begins."
    if clock_starts(before, view) and (seconds := own_seconds(view)) is not None:
        yield f"The clock has started. {time_allowed(view, seconds)}"


def clock_starts(before: View | None, view: View) -> bool:
    """Whether time begins to count against the viewer, for a move that was already due."""
    if before is None or before.phase != view.phase or before.must_fire != view.must_fire:
        return False
    return countdown(before) is None and own_seconds(view) is not None


def time_allowed(view: View, seconds: float) -> str:
    purpose = " to place your fleet" if view.must_place else ""
    return f"You have {counted(round(seconds), 'second')}{purpose}."


def absence(last: View | None, view: View) -> str | None:
    """What to say of an awaited opponent. `last` may be of the game before this one."""
    now = opponent(view)
    if view.you is None or now is None or not now.awaited or now.present:
        return None
    if last is not None:
        was = opponent(last)
        # Whoever has just joined, or was there for the rematch, is only connecting.
        if was is None or (was.present if last.game != view.game else was.awaited):
            return None
    if view.tournament:
        return f"{opponent_name(view)} is not here yet. If they don't come soon, you win."
    clock = "" if view.clock is None else " No clock runs until they are."
    return f"{opponent_name(view)} is not here yet.{clock} /cancel calls the game off."


def _arrivals(before: View | None, view: View) -> Iterator[str]:
    if before is None:
        names = [name_of(view, seat) for seat in (0, 1) if view.players[seat]]
        yield f"You are watching {' and '.join(names)}."
    elif None in before.players and None not in view.players:
        yield f"{name_of(view, before.players.index(None))} has joined."


def _opponent_changes(before: View | None, view: View, missed: bool) -> Iterator[str]:
    was, now = opponent(before) if before else None, opponent(view)
    name = opponent_name(view)
    if now is not None and was is None:
        yield f"{name} has joined." if before else f"You are playing {name}."
    elif now is not None and was is not None and view.hurry:
        if was.present and now.present is False:
            claim = "" if now.claim_in is None else " If they stay away, you can /claim the win."
            yield f"{name} has left.{claim}"
        elif is_here(now) and (missed or (not was.present and (view.log or was.placed))):
            yield f"{name} is here."  # and not merely connecting for the first time


def is_here(player: PlayerView) -> bool:
    """A tab in the background is connected, though its player has not come."""
    return bool(player.present) and not player.awaited


def while_offline(view: View) -> Iterator[str]:
    if view.you is None:
        return
    begun = all(player and not player.awaited for player in view.players)
    if begun and view.clock is not None and view.outcome is None:
        yield "If the server is up, the clock does not wait for you."
    if (own := view.players[view.you]) and own.tunnel:
        yield "If this lasts, the address may have changed. Ask the host for a new link."


def ship_lists(view: View, picture: Picture) -> Iterator[str]:
    if view.fleet is not None:
        yield f"Your fleet: {', '.join(fleet_in_words(view.rules, view.fleet, view.mines or ()))}."
    owners = ["Yours", "Theirs"]
    if view.you is None:
        owners = [f"{name_of(view, seat)}'s" for seat in (0, 1)]
    yield from both_sides(picture, owners, _names)


def _names(afloat: Counter[Kind]) -> str:
    return ", ".join(name for name, _ in afloat.elements()) or "none"


def hint_in_words(hint: Hint, naming: Naming) -> str:
    if hint.weapon is None:
        return advice(hint.cells, hint.chances, naming.cell)
    return weapon_advice(hint.weapon, hint.cells[0], hint.chances[0], naming)


def ending(view: View) -> str:
    assert view.outcome is not None
    name = opponent_name(view)
    if view.tournament and view.outcome.reason == "abandoned":
        seat = view.outcome.winner
        result = "nobody won" if seat is None else f"{name_of(view, seat)} won"
        return f"The game was not played to its end, and {result}."
    if view.outcome.called_off:
        return f"{CALLED_OFF} It was waiting for a player."
    if view.outcome.winner is None:
        return "The game has reached the limit on its length, and nobody wins."
    by_mine = ended_by_backfire(view)
    if view.you is None:
        winner, loser = name_of(view, view.outcome.winner), name_of(view, 1 - view.outcome.winner)
        if by_mine:
            return f"{winner} won: a mine's backfire sunk {loser}'s last ship."
        return ENDINGS[view.outcome.reason].format(winner=winner, loser=loser)
    placing = " to place a fleet" if view.outcome.fleets[1 - view.outcome.winner] is None else ""
    if_won, if_lost = {
        "sunk": (f"You sunk all of {name}'s ships.", f"{name} sunk all your ships."),
        "resigned": (f"{name} resigned.", "You resigned."),
        "time": (f"{name} ran out of time{placing}.", f"You ran out of time{placing}."),
        "abandoned": (f"{name} left the game.", "You were away too long."),
    }.get(view.outcome.reason, ("", ""))
    if by_mine:
        if_won, if_lost = (
            f"Your mine sunk {name}'s last ship.",
            f"{name}'s mine sunk your last ship.",
        )
    return f"You won! {if_won}" if view.outcome.winner == view.you else f"You lost. {if_lost}"


def score(view: View) -> str:
    you = view.you or 0
    first = name_of(view, 0) if view.you is None else "You"
    return f"{first} {view.series[you]}, {opponent_name(view)} {view.series[1 - you]}"


def standing(view: View, waited: float = 0.0) -> str:
    """What the game is waiting for, `waited` seconds after `view` came."""
    if view.you is None:
        return _standing_of_both(view, waited)
    other, name = opponent(view), opponent_name(view)
    if view.outcome is not None:
        return f"{name} offers a rematch." if other and other.rematch else ending(view)
    if view.must_place:
        return "Place your fleet."
    if other is None:
        return "Waiting for an opponent to open the link."
    if view.turn is not None and view.must_fire:
        shots = view.turn.shots
        return "Your turn." if shots == 1 else f"Your turn: {shots} shots."
    if other.cut_off:
        return f"{name} is cut off: the address that they used does not work."
    if other.awaited:
        if view.tournament:  # whose own limit is the shorter one
            return f"Waiting for {name} to come to the game."
        return f"{_waiting_for(name, other, waited)} You can /cancel."
    if other.claim_in is not None:
        wait = ceil(other.claim_in - waited)
        when = f"in {counted(wait, 'second')}" if wait > 0 else "now"
        return f"{name} is away. You can /claim the win {when}."
    if not (view.hurry or other.present):
        return f"Waiting for {name}. There is no hurry."
    return f"{name} is placing ships." if view.turn is None else f"{name} is aiming."


def _waiting_for(name: str, player: PlayerView, waited: float) -> str:
    limit = "" if player.left is None else f" within {clock_face(player.left - waited)}"
    return f"Waiting for {name} to come{limit}."


def _standing_of_both(view: View, waited: float) -> str:
    if view.outcome is not None:
        return ending(view)
    first, second = view.players
    if first is None or second is None:
        return "Waiting for a second player."
    if late := [seat for seat, player in enumerate((first, second)) if player.awaited]:
        names = " and ".join(name_of(view, seat) for seat in late)
        return _waiting_for(names, (first, second)[late[0]], waited)
    due = (
        [view.turn.seat]
        if view.turn
        else [s for s, p in enumerate((first, second)) if not p.placed]
    )
    if len(due) != 1:
        return "The players are placing their ships."
    name = name_of(view, due[0])
    if (first, second)[due[0]].present is False:
        return f"Waiting for {name}, who is away."
    return f"{name} is placing ships." if view.turn is None else f"{name} is aiming."


def whose_sea(view: View, seat: int) -> str:
    return "Your sea" if seat == view.you else f"{name_of(view, seat)}'s sea"
