"""What the empty message field says may be typed."""

from seabattle.core.grid import cell_name
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.screen.seas import Seas


def placeholder(game: NetworkGame, seas: Seas, short: bool) -> str:
    """It has fewer words where the field is `short`."""
    or_chat = "" if game.view.chat is False else ", or chat"
    if game.may_place:
        place = _example_place(game, seas)
        return f"Type {place}{or_chat}" if short else f"Type a place such as {place}{or_chat}"
    if game.may_fire:
        what = f"the {game.armed}'s aim," if game.armed and not short else "a shot"
        shot = f"Type {what} such as {cell_name(game.view.rules, seas.cursor)}"
        return shot if short else f"{shot}, or aim with arrows or mouse"
    if game.view.outcome is not None:
        return "Type /review or /save" + ("" if short or game.view.you is None else or_chat)
    return "Type a message" if or_chat and game.view.you is not None else "Type /help for commands"


def _example_place(game: NetworkGame, seas: Seas) -> str:
    arrangement = seas.arrangement
    if arrangement.ship is not None and arrangement.ship.straight:
        return f"{game.naming.cell((0, 0))} across"
    return game.naming.cells(arrangement.cells(arrangement.chosen))
