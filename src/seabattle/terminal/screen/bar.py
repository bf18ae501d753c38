"""The top line: what the game is waiting for, the score and the clock."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from seabattle.core.text import counted
from seabattle.terminal import narration
from seabattle.terminal.countdown import clock_face, countdown
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.screen.seas import Seas


class Bar(Horizontal):
    def __init__(self, game: NetworkGame, seas: Seas) -> None:
        super().__init__(id="bar")
        self._game = game
        self._seas = seas
        self.shows_invite = False  # where the messages are too narrow for a link in one piece
        self._left, self._right = Static(id="standing"), Static(id="tally")

    def compose(self) -> ComposeResult:
        yield self._left
        yield self._right

    def on_mount(self) -> None:
        self.set_interval(0.25, self.redraw)  # for the countdowns

    def redraw(self) -> None:
        view = self._game.view
        self.set_class((view.must_fire or view.must_place) and not self._game.seat.lost, "due")
        for label, text in ((self._left, self._standing()), (self._right, self._tally())):
            if str(label.content) != text:
                label.update(Content(text))

    def _standing(self) -> str:
        game, view = self._game, self._game.view
        if game.seat.lost:
            return "The connection is lost. Trying again..."
        if game.armed:
            cells = counted(len(self._seas.reach), "cell")
            turn = "this turn" if game.may_fire else "your next turn"
            return f"The {game.armed} takes {turn}: {cells} in reach. Esc cancels."
        if game.called and view.turn is not None and game.may_fire:
            return f"Your turn: {len(game.called)} of {view.turn.shots} shots aimed."
        if self.shows_invite and view.you is not None and None in view.players:
            return f"Invite: {game.invite}"
        standing = narration.standing(view, game.waited)
        if game.may_place:
            arrangement = self._seas.arrangement
            if (ship := arrangement.ship) is None:
                at = game.naming.cells(arrangement.cells(arrangement.chosen))
                return f"{standing} The yellow mine is at {at}."
            return f"{standing} The yellow ship is your {ship.name}."
        return standing

    def _tally(self) -> str:
        view = self._game.view
        tally = [narration.score(view) if view.previous else narration.rules_name(view)]
        if view.spectators:
            tally.append(f"{view.spectators} watching")
        if running := countdown(view):
            tally.append(clock_face(running.left - self._game.waited))
        return " · ".join(tally)
