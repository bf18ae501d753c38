"""The commands that can be typed in a network game."""

import re

from seabattle.core.rules import WEAPONS
from seabattle.core.view import View

COMMANDS = {
    "/say TEXT": "send TEXT as chat, even if it looks like a shot",
    "/ships": "list the ships afloat, and where your own lie",
    "/undo": "take back the last cell of a salvo",
    "/bomb CELL": "shoot the 3x3 square round CELL",
    "/torpedo ROW": "shoot along ROW from the left",
    "/radar CELL": "count the ship cells in the 3x3 square round CELL",
    "/reach ...": "list a weapon's cells without using it, as in /reach bomb B2",
    "/hint": "ask where to shoot, against the computer",
    "/resign": "give up this game",
    "/claim": "take the win from an opponent who stays away",
    "/cancel": "call off a game that your opponent has not come to",
    "/link": "as the host, make a link to your friend's seat",
    "/rematch": "offer or accept another game",
    "/decline": "turn a rematch down, or take your offer back",
    "/mute": "hide your opponent's chat, or show it again",
    "/save [FILE]": "write the last finished game's record",
    "/review": "grade the last finished game's shots",
    "/help": "show this help",
    "/quit": "leave; the same link brings you back",
}
_FOR_SPECTATORS = ("ships", "save", "review", "help", "quit")
_USAGES = {usage[1:].split()[0]: usage for usage in COMMANDS}


def commands_for(view: View) -> dict[str, str]:
    """Each command that this viewer has, as it is written, with its effect."""
    words = _FOR_SPECTATORS if view.you is None else _USAGES
    uses = view.rules.weapons.uses
    lacking = [weapon for weapon in WEAPONS if weapon not in uses] + ([] if uses else ["reach"])
    lacking += ["claim", "cancel", "rematch", "decline"] if view.tournament else []
    lacking += ["say", "mute"] if view.chat is False else []
    return {_USAGES[word]: COMMANDS[_USAGES[word]] for word in words if word not in lacking}


def split_command(text: str) -> tuple[str, str]:
    """A command's word and what follows it. The word is empty if `text` is no command."""
    command = re.fullmatch(r"/([A-Za-z]+)(?:\s+(.*))?", text)
    return (command[1].lower(), command[2] or "") if command else ("", text)


def is_for_players_only(word: str) -> bool:
    return word in _USAGES and word not in _FOR_SPECTATORS


def takes_text(word: str) -> bool:
    return " " in _USAGES.get(word, "")
