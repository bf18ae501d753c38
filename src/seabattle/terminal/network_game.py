"""A person's side of a network game, shared by the plain and the full-screen client.

It turns views into lines and a picture, and what is typed into commands.
"""

import re
import time
from collections.abc import Awaitable, Callable

from seabattle.client.seat import RemoteSeat
from seabattle.client.url import GameUrl
from seabattle.core.commands import Claim, Command, Fire, Place, Rematch, Resign, Say
from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, fleet_in_words
from seabattle.core.grid import Cell, cell_name
from seabattle.core.text import printable
from seabattle.core.view import Said, View
from seabattle.terminal import narration
from seabattle.terminal.entry import typed_cells, with_targets
from seabattle.terminal.narration import Line
from seabattle.terminal.picture import Picture
from seabattle.terminal.wording import advice

COMMANDS = {
    "/say TEXT": "send TEXT as chat, even if it looks like a shot",
    "/ships": "list your ships, and the enemy's that are afloat",
    "/undo": "take back the last cell of a salvo",
    "/hint": "ask where to shoot, against the computer",
    "/resign": "give up this game",
    "/claim": "take the win from an opponent who stays away",
    "/link": "as the host, make a link to your friend's seat",
    "/rematch": "offer or accept another game",
    "/decline": "turn a rematch down, or take your offer back",
    "/mute": "hide your opponent's chat, or show it again",
    "/help": "show this help",
    "/quit": "leave; the same link resumes your seat",
}
_SENT_AS: dict[str, Command] = {
    "resign": Resign(),
    "claim": Claim(),
    "rematch": Rematch(True),
    "decline": Rematch(False),
}


class NetworkGame:
    def __init__(self, seat: RemoteSeat, invite: GameUrl, first: View) -> None:
        self.seat = seat
        self.invite = invite
        self.return_link: str | None = None  # the newest, until its player is back
        self.tell: Callable[[Line], None] = lambda line: None
        self.view = first
        self.picture = Picture(first.rules, first.you or 0)
        self.called: list[Cell] = []  # the salvo so far
        self.end_delivered = False  # whether the opponent was connected once it was over
        self._before: View | None = None
        self._seen_at = time.monotonic()
        self._acted: tuple[str, int] | None = None
        self._muted = False
        seat.on_connection = self._note_connection

    @property
    def waited(self) -> float:
        """Seconds since the view came."""
        return time.monotonic() - self._seen_at

    @property
    def moment(self) -> tuple[str, int]:
        """The game and its turn, which is 0 outside the battle."""
        return self.view.game, self.view.turn.number if self.view.turn else 0

    @property
    def unanswered(self) -> bool:
        """Whether a move was sent that the view does not show yet."""
        return (self.view.must_place or self.view.must_fire) and self._acted == self.moment

    @property
    def may_place(self) -> bool:
        return self.view.must_place and not self.unanswered

    @property
    def may_fire(self) -> bool:
        return self.view.must_fire and not self.unanswered

    def note(self, text: str) -> None:
        self.tell(Line("note", printable(text)))

    def _note_connection(self, connected: bool) -> None:
        self.note("Connected again." if connected else "The connection is lost. Trying again...")
        own = self.view.players[self.view.you or 0]
        if not connected and own and own.tunnel:
            self.note("If this lasts, the address may have changed. Ask the host for a new link.")

    def update(self, view: View) -> None:
        before = self._before if self._before and self._before.game == view.game else None
        moment = self.moment
        self.view = self._before = view
        self._seen_at = time.monotonic()
        if self.moment != moment:
            self.called = []
        if before is None:
            self.picture = Picture(view.rules, view.you or 0)
            for text in narration.opening(view):
                self.note(text)
            if None in view.players:
                self.note(f"Invite your opponent with this link: {self.invite}")
        for text in narration.changes(before, view):
            self.note(text)
        self.picture.take(fresh := view.log[len(before.log) if before else 0 :])
        for entry in fresh:
            if not (self._muted and isinstance(entry, Said) and entry.seat != view.you):
                for line in narration.told(view, entry):
                    self.tell(line)
        self.picture.show_own_fleet(view)
        self.picture.show_enemy_fleet(view)
        other = narration.opponent(view)
        here = other is not None and bool(other.present)
        if here or view.outcome is not None:
            self.return_link = None
        self.end_delivered = view.outcome is not None and (here or self.end_delivered)
        if view.outcome is not None and not (before and before.outcome):
            self.note(narration.ending(view))
            if view.previous is not None:
                self.note(f"The series: {narration.score(view)}.")

    def is_shot(self, text: str) -> bool:
        """Whether `text` is one cell or several, on the grid or off it."""
        try:
            typed_cells(self.view.rules, text)
        except Refusal as refusal:
            return refusal.code != "not_a_cell"
        return True

    async def enter(self, text: str, arrange: Callable[[str], Awaitable[None]]) -> None:
        """Act on a typed line, or raise the `Refusal`. `arrange` takes a ship's place."""
        if command := re.fullmatch(r"/([A-Za-z]+)(?:\s+(.*))?", text):
            await self._obey(command[1].lower(), command[2] or "")
        elif self.may_place and re.search(r"(?i)(?<![a-z])[a-z][ ,;]?\d|\d[ ,;]?[a-z]\b", text):
            try:  # even with a typo in it: as chat it would give the ship away
                await arrange(text)
            except Refusal as refusal:
                if refusal.code != "not_a_place":
                    raise
                raise Refusal("context.chat", cause=refusal) from None
        elif self.view.outcome is None and self.is_shot(text):
            await self.aim(typed_cells(self.view.rules, text))
        elif text:
            await self.seat.send(Say(text))

    async def make_return_link(self) -> None:
        self.return_link = await self.seat.return_link(1 - (self.view.you or 0))
        name = narration.opponent_name(self.view)
        self.note(f"Send {name} this link to their seat. It works once, and you are both told:")
        self.note(self.return_link)

    async def place(self, fleet: Fleet) -> None:
        await self._move(Place(fleet))

    async def aim(self, cells: list[Cell]) -> None:
        """Add `cells` to this turn's shots, and fire when they are all called."""
        turn = self.view.turn
        if turn is None or not self.may_fire:
            raise Refusal("not_your_turn.standing", standing=narration.standing(self.view))
        tried = self.picture.enemy.known.tried
        self.called = with_targets(self.view.rules, self.called, cells, turn.shots, tried)
        if len(self.called) == turn.shots:
            salvo, self.called = tuple(self.called), []
            await self._move(Fire(turn.number, salvo))

    async def _move(self, command: Place | Fire) -> None:
        self._acted = self.moment
        try:
            await self.seat.send(command)
        except Refusal:
            self._acted = None
            raise

    async def _obey(self, word: str, rest: str) -> None:
        rules = self.view.rules
        match word:
            case "say":
                await self.seat.send(Say(rest))
            case "undo":
                del self.called[-1:]
            case "hint":
                hint = await self.seat.hint()
                self.note(advice(hint.cells, hint.chances, lambda cell: cell_name(rules, cell)))
            case "link":
                await self.make_return_link()
            case "mute":
                self._muted = not self._muted
                self.note(f"Your opponent's chat is {'hidden' if self._muted else 'shown'}.")
            case "ships":
                self._list_ships()
            case _ if word in _SENT_AS:
                await self.seat.send(_SENT_AS[word])
            case _:
                raise Refusal("no_command", typed="/" + word)

    def _list_ships(self) -> None:
        rules = self.view.rules
        if self.view.fleet is not None:
            self.note(f"Your fleet: {', '.join(fleet_in_words(rules, self.view.fleet))}.")
        for whose, sea in (("Yours", self.picture.own), ("Theirs", self.picture.enemy)):
            names = ", ".join(name for name, _ in sea.known.afloat.elements())
            self.note(f"{whose} afloat: {names or 'none'}.")
