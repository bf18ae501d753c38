"""Games between two people at the console: their names, and a rematch for as long as they like."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from seabattle.core.errors import Refusal
from seabattle.core.referee import player_name
from seabattle.core.rules import Rules
from seabattle.core.text import quoted
from seabattle.core.view import View
from seabattle.table.dealer import Dealer
from seabattle.table.play import play_both
from seabattle.table.table import Contradiction, Guest, Table
from seabattle.terminal.console import PlayerLeft, is_quit
from seabattle.terminal.game_file import GameFile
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


async def start_series(
    console: SharedConsole,
    rules: Rules,
    names: Sequence[str],
    quick: bool,
    chance: Random,
    keep: Callable[[View], None],
) -> None:
    file, dealer = GameFile(quick), Dealer(Random(chance.getrandbits(128)))
    table = await Table.create(file, dealer, rules, [Guest(name) for name in names], first=0)
    await _play_series(console, file, dealer, table, chance, keep)


async def resume_series(
    console: SharedConsole, chance: Random, keep: Callable[[View], None]
) -> None:
    file, dealer = await GameFile.latest(), Dealer(Random(chance.getrandbits(128)))
    try:
        table = await Table.load(file, dealer, file.code)
        first, second = _names(table.view(None))
    except (Contradiction, ValueError):
        raise Refusal("bad_file.damaged", path=file.path) from None
    console.say(f"Back to {first} against {second}.")
    await _play_series(console, file, dealer, table, chance, keep)


async def _play_series(
    console: SharedConsole,
    file: GameFile,
    dealer: Dealer,
    table: Table,
    chance: Random,
    keep: Callable[[View], None],
) -> None:
    """The first shot alternates, and `keep` is handed each game that ends."""
    rules, names = table.game.rules, _names(table.view(None))
    while True:
        both = TwoPlayers(console, rules, names, file.quick, chance)
        try:
            console.say(_result(await play_both(table, *both.players)))
        finally:
            if table.game.phase == "over":
                file.discard()
                keep(table.view(None))
            else:
                with suppress(OSError):  # the output may be closed
                    both.hide()
                    _leave(console, file, table.view(None))
        if not _play_again(console):
            return
        console.clear()
        guests, game = [Guest(name) for name in names], table.game
        first = 1 - game.setup.first
        table = await Table.create(file, dealer, rules, guests, first=first, after=game)


def _leave(console: SharedConsole, file: GameFile, view: View) -> None:
    placed = view.rules.placement == "chosen" and any(p and p.placed for p in view.players)
    if not (view.log or placed or view.previous):
        file.discard()  # or it would hide an earlier game that has something in it
    elif file.failure:
        console.say(f"The game could not be kept. {file.failure.message}")
    else:
        console.say("To go on with this game: seabattle play --two --resume")


def _names(view: View) -> list[str]:
    return [player.name for player in view.players if player]


def _result(view: View) -> str:
    winner, names = view.outcome.winner if view.outcome else None, _names(view)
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
