"""Games between two people at the console: their names, and a rematch for as long as they like."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from seabattle.core.commands import Resign
from seabattle.core.errors import Refusal
from seabattle.core.referee import player_name
from seabattle.core.rules import Rules
from seabattle.core.text import quoted
from seabattle.core.view import View
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.play import play_both
from seabattle.table.table import Guest, Table
from seabattle.terminal.console import PlayerLeft, is_quit
from seabattle.terminal.shared_console import SharedConsole
from seabattle.terminal.two_players import TwoPlayers


def with_name(names: Sequence[str], typed: str) -> list[str]:
    """`names` and the next player's, or a refusal."""
    name = player_name(typed) or f"Player {len(names) + 1}"
    if any(name.casefold() == other.casefold() for other in names):
        raise Refusal("bad_option.same_names", name=name)
    return [*names, name]


def ask_names(console: SharedConsole) -> list[str]:
    names: list[str] = []
    while len(names) < 2:
        typed = console.ask_name(f"What is the {'second' if names else 'first'} player's name?\n")
        if is_quit(typed):
            raise PlayerLeft("quit")
        try:
            names = with_name(names, typed)
        except Refusal as refusal:
            console.say(refusal.message)
    return names


async def play_series(
    console: SharedConsole,
    rules: Rules,
    names: Sequence[str],
    quick: bool,
    chance: Random,
    keep: Callable[[View], None],
) -> None:
    """The first shot alternates. However a battle ends, `keep` is handed it."""
    log, dealer = MemoryLog(), Dealer(Random(chance.getrandbits(128)))
    guests = [Guest(name) for name in names]
    first, last_game = 0, None
    while True:
        table = await Table.create(log, dealer, rules, guests, first=first, after=last_game)
        both = TwoPlayers(console, rules, names, quick, chance)
        try:
            console.say(_result(await play_both(table, *both.players), names))
        finally:
            if table.game.phase != "over":
                with suppress(OSError):  # the output may be closed, and the record still wanted
                    both.hide()
            if table.game.phase == "battle":  # whoever leaves, resigns
                await table.submit(both.at_keyboard or 0, Resign())
            if table.game.phase == "over":
                keep(table.view(None))
        if not _play_again(console):
            return
        console.clear()
        first, last_game = 1 - first, table.game


def _result(view: View, names: Sequence[str]) -> str:
    winner = view.outcome.winner if view.outcome else None
    score = ", ".join(f"{name} {wins}" for name, wins in zip(names, view.series, strict=True))
    return f"{'Nobody' if winner is None else names[winner]} wins. Games won: {score}."


def _play_again(console: SharedConsole) -> bool:
    while True:
        try:
            answer = console.ask("Play again? (y/n)\n")
        except PlayerLeft as left:
            if left.how == "end of input":  # the game was played to its end
                return False
            raise
        if answer.lower() in ("y", "yes", "n", "no") or is_quit(answer):
            return answer.lower().startswith("y")
        console.say(f"{quoted(answer)} is not y or n.")
