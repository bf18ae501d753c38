"""A player's or a spectator's side of a network game, for the plain and the full-screen client.

It turns views into lines and a picture, and what is typed into commands.
"""

import time
from collections.abc import Awaitable, Callable
from random import Random
from typing import Literal

from seabattle.client.seat import RemoteSeat
from seabattle.client.url import GameUrl
from seabattle.core.commands import Cancel, Claim, Command, Fire, Place, Rematch, Resign, Say
from seabattle.core.dealing import with_mines
from seabattle.core.errors import Refusal
from seabattle.core.fleet import as_stored
from seabattle.core.grid import Cell, cell_name
from seabattle.core.limits import MAX_MESSAGE
from seabattle.core.notation import shots_in_message, typed_cells
from seabattle.core.rules import Weapon
from seabattle.core.text import printable, quoted
from seabattle.core.view import RematchNote, Turn, View
from seabattle.files.placement import mentions_cell
from seabattle.terminal import arming, narration, saving
from seabattle.terminal.commands import is_for_players_only, split_command, takes_text
from seabattle.terminal.entry import with_targets
from seabattle.terminal.log_lines import Line, told
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import Picture
from seabattle.terminal.wording import battle_rules, mines_laid, rules_met

_SENT_AS: dict[str, Command] = {
    "resign": Resign(),
    "claim": Claim(),
    "cancel": Cancel(),
    "rematch": Rematch(True),
}


class NetworkGame:
    def __init__(
        self, seat: RemoteSeat, invite: GameUrl, first: View, save_as: str | None = None
    ) -> None:
        self.seat = seat
        self.invite = invite
        self.return_link: str | None = None  # the newest, until its player is back
        self.tell: Callable[[Line], None] = lambda line: None
        self.view = first
        self.picture = Picture(first.rules, first.you or 0)
        self.naming = Naming(first.rules)
        self.armed: Weapon | None = None
        self.called: list[Cell] = []  # the salvo so far
        self.end_delivered = False  # whether the opponent was connected once it was over
        self.finished: View | None = None  # the last game that is over
        self.saves: list[str | Refusal] = []  # what became of each game's record, under `save_as`
        self.muted = False
        self.is_last = False  # in a tournament: no game will follow this one
        self.waits_for_connection = False  # rather than refuse a command while there is none
        self._save_as = save_as
        self._before: View | None = None
        self._seen_at = time.monotonic()
        self._acted: tuple[str, int] | None = None
        self._explained = False  # the rules of the battle
        self._met: set[str] = set()  # and those that wait until they matter
        self._missed = False  # the opponent was said not to be here yet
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

    def unsent_salvo(self) -> list[str]:
        cells = ", ".join(cell_name(self.view.rules, cell) for cell in self.called)
        return [f"your salvo at {cells}"] if cells and self.may_fire else []

    def note(self, text: str) -> None:
        self.tell(Line("note", printable(text)))

    def _note_connection(self, connected: bool) -> None:
        self.note("Connected again." if connected else "The connection is lost. Trying again...")
        if connected:
            return
        if self._before is None and self.seat.failure:  # it never worked, so waiting may not help
            self.note(self.seat.failure.message)
        for text in narration.while_offline(self.view):
            self.note(text)

    def update(self, view: View) -> None:
        before = self._before if self._before and self._before.game == view.game else None
        moment, last = self.moment, self._before
        self.view = self._before = view
        self._seen_at = time.monotonic()
        if self.moment != moment:
            self.called = []
        if before is None:
            self.picture = Picture(view.rules, view.you or 0)
            for text in narration.opening(view, followed=last is not None):
                self.note(text)
            if self.muted and last is None:
                self.note("Your opponent's chat is hidden, as on your other device. See /mute.")
            if None in view.players and view.you is not None:
                self.note(f"Invite your opponent with this link: {self.invite}")
        self._note_players(last, before, view)
        self.picture.take(fresh := view.log[len(before.log) if before else 0 :])
        if view.phase != "battle":
            self.armed = None
        elif not self._explained:
            self._explained = True
            for text in battle_rules(view.rules):
                self.note(text)
        for line in told(view, fresh):
            if not (self.muted and line.kind == "chat" and not line.own):
                self.tell(line)
        for text in rules_met(view.rules, fresh):
            if text not in self._met:
                self._met.add(text)
                self.note(text)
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
            self.finished = view
            self._save_unasked(view)

    def _note_players(self, last: View | None, before: View | None, view: View) -> None:
        for text in narration.changes(before, view, self._missed):
            self.note(text)
        if before is None or ((other := narration.opponent(view)) and narration.is_here(other)):
            self._missed = False
        if not self._missed and (absence := narration.absence(last, view)):
            self._missed = True
            self.note(absence)

    def _save_unasked(self, view: View) -> None:
        if self._save_as is None:
            return
        try:
            self.saves.append(saving.save(view, self._save_as))
        except Refusal as refusal:
            self.saves.append(refusal)
        self.note(str(self.saves[-1]))

    def last_finished(self, purpose: Literal["record", "review"]) -> View:
        if self.finished is None:
            raise Refusal(f"not_over.{purpose}")
        return self.finished

    def is_shot(self, text: str) -> bool:
        """Whether `text` is one cell or several, on the grid or off it, or a weapon's use."""
        if call := arming.call_in_message(self.view.rules, text):
            return bool(call.where)
        try:
            typed_cells(self.view.rules, text)
        except Refusal as refusal:
            return refusal.code != "not_a_cell"
        return True

    async def enter(self, text: str, arrange: Callable[[str], Awaitable[None]]) -> None:
        """Act on a typed line, or raise the `Refusal`. `arrange` takes a ship's place."""
        word, rest = split_command(text)
        if self.view.you is None and text and (not word or is_for_players_only(word)):
            raise Refusal("spectator")
        call = arming.call_in_message(self.view.rules, text)
        if call and (word or self.view.turn or (call.where and self.view.outcome is None)):
            await self._call_weapon(call, chat=not word)
        elif word:
            await self._obey(word, rest)
            if rest and not takes_text(word):
                self.note(f"/{word} takes no text, so {quoted(rest)} was not sent.")
        elif self.may_place and mentions_cell(text):
            try:  # even with a typo in it: as chat it would give the ship away
                await arrange(text)
            except Refusal as refusal:
                if refusal.code != "not_a_place":
                    raise
                raise Refusal("context.chat", cause=refusal) from None
        elif self.view.outcome is None and (cells := shots_in_message(self.view.rules, text)):
            await self.aim(cells)
        elif text:
            await self._say(text)

    async def make_return_link(self) -> None:
        self.return_link = await self.seat.return_link(1 - (self.view.you or 0))
        name = narration.opponent_name(self.view)
        self.note(f"Send {name} this link to their seat. It works once, and you are both told:")
        self.note(self.return_link)

    async def place(self, fleet: Place) -> None:
        await self._move(fleet)

    def from_file(self, fleet: Place | None) -> Place | None:
        """What to send for a fleet file, if anything. Missing mines are laid at random."""
        rules = self.view.rules
        if fleet and self.may_place:
            if rules.mines and not fleet.mines:
                fleet = with_mines(rules, fleet.ships, Random())
                self.note(mines_laid(fleet.mines, self.naming))
            return fleet
        if fleet and self.view.fleet not in (None, as_stored(rules, fleet.ships)):
            self.note("Your fleet was already placed, so --fleet is not used.")
        return None

    def arm(self, weapon: Weapon | None) -> None:
        """Make the next cell that is aimed at the target of `weapon`, or with None of a shot."""
        if weapon is not None:
            arming.check_left(self.picture.enemy, weapon)
        self.armed = weapon

    async def point_at(self, cell: Cell) -> None:
        """`aim`, for the pointer and the cursor. They slip, so they never spend a turn in vain."""
        sea, at = self.picture.enemy, cell_name(self.view.rules, cell)
        shooting = self.may_fire and not self.armed
        if shooting and sea.mark(cell):
            raise Refusal("already_shot", at=at)
        if shooting and sea.is_clear(cell):
            why = "beside a wreck" if sea.is_beside_wreck(cell) else "by the radar"
            self.note(f"No ship can be at {at}, {why}. To shoot there anyway, type {at}.")
        elif self.may_fire and self.armed and arming.is_in_vain(sea, self.armed, cell):
            typed = arming.as_typed(self.armed, cell, self.naming)
            self.note(f"No ship can be within that reach. To use it anyway, type {typed}.")
        else:
            await self.aim([cell])

    async def aim(self, cells: list[Cell]) -> None:
        """Add `cells` to this turn's shots, and fire when they are all called."""
        turn = self._own_turn()
        if self.armed:
            if len(cells) > 1:
                raise Refusal("wrong_count.weapon", weapon=self.armed, count=len(cells))
            await self._use(self.armed, cells[0])
            return
        tried = self.picture.enemy.known.tried
        called = with_targets(self.view.rules, self.called, cells, turn.shots, tried)
        if len(called) < turn.shots:
            self.called = called
        else:  # if this is refused, the cells called before it still stand
            await self._move(Fire(turn.number, tuple(called)))

    def _own_turn(self) -> Turn:
        if self.view.turn is None or not self.may_fire:
            standing = narration.standing(self.view)
            if self.unanswered:
                standing = "Your last move is still on its way."
            raise Refusal("not_your_turn.standing", standing=standing)
        return self.view.turn

    async def _call_weapon(self, call: arming.Call, chat: bool) -> None:
        """`chat` says that the line may have been meant as chat."""
        sea = self.picture.enemy
        try:
            aim = arming.typed_aim(sea, call, self.naming)
        except Refusal as refusal:
            if chat and refusal.code == "not_a_cell":
                raise Refusal("context.chat", cause=refusal) from None
            raise
        if call.looking:
            aim = arming.checked_aim(sea, call.weapon, aim, self.naming)
            self.note(arming.reach_in_words(sea, call.weapon, aim, self.naming))
        else:
            await self._use(call.weapon, aim)

    async def _use(self, weapon: Weapon, aim: Cell) -> None:
        """It takes the place of any salvo that was begun."""
        turn = self._own_turn()
        aim = arming.checked_aim(self.picture.enemy, weapon, aim, self.naming)
        armed, self.armed = self.armed, None
        try:
            await self._move(Fire(turn.number, (aim,), weapon))
        except Refusal:
            self.armed = armed
            raise

    async def _move(self, command: Place | Fire) -> None:
        self._acted = self.moment
        try:
            await self._send(command)
        except Refusal:
            self._acted = None
            raise

    async def _say(self, text: str) -> None:
        if len(text) > MAX_MESSAGE:  # the server hangs up on a very long one, and gives no reason
            raise Refusal("message_too_long", most=MAX_MESSAGE)
        await self._send(Say(text))

    async def _send(self, command: Command) -> None:
        if self.seat.lost and not self.waits_for_connection:
            raise Refusal("unreachable.offline")
        await self.seat.send(command)

    async def _obey(self, word: str, rest: str) -> None:
        match word:
            case "say":
                await self._say(rest)
            case "undo" if self.called and self.may_fire:
                del self.called[-1]
            case "undo":
                self.note("No cell of a salvo is waiting to be taken back.")
            case "decline":
                await self._decline()
            case "save":
                self.note(saving.save(self.last_finished("record"), rest.strip("\"'")))
            case "hint":
                self.note(narration.hint_in_words(await self.seat.hint(), self.naming))
            case "reach" if uses := self.view.rules.weapons.uses:
                example = arming.example_of(next(iter(uses)), self.naming)
                raise Refusal("not_a_cell.weapon", weapon="weapon", example=f"/reach {example}")
            case "link":
                await self.make_return_link()
            case "mute":
                self.muted = not self.muted
                self.note(f"Your opponent's chat is {'hidden' if self.muted else 'shown'}.")
            case "ships":
                for text in narration.ship_lists(self.view, self.picture):
                    self.note(text)
            case _ if word in _SENT_AS:
                await self._send(_SENT_AS[word])
            case _:
                raise Refusal("no_command", typed="/" + word)

    async def _decline(self) -> None:
        """Only once. After taking an offer back, a second "no" would turn the opponent down."""
        notes = [entry for entry in self.view.log if isinstance(entry, RematchNote)]
        if (
            notes
            and notes[-1].seat == self.view.you
            and notes[-1].answer in ("withdrawn", "declined")
        ):
            self.note("No rematch is on offer.")
        else:
            await self._send(Rematch(False))
