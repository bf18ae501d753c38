"""Both seas, with what the player is doing to them: arranging a fleet, or aiming."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from seabattle.core.grid import Cell
from seabattle.terminal import narration
from seabattle.terminal.arming import untried_reach
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.screen import squares
from seabattle.terminal.screen.arrangement import Arrangement
from seabattle.terminal.screen.sea import Sea
from seabattle.terminal.screen.sizing import Sizing
from seabattle.terminal.wording import hits_so_far

_RIGHT_BUTTON = 3


class Seas(Container):
    def __init__(self, game: NetworkGame) -> None:
        super().__init__(id="seas")
        self._game = game
        rules = game.view.rules
        self.arrangement = Arrangement(rules)
        self.cursor: Cell = ((rules.rows - 1) // 2, (rules.columns - 1) // 2)
        self.enemy = Sea(lambda: game.picture.enemy, self._enemy_square, "enemy")
        self.own = Sea(lambda: game.picture.own, self._own_square, "own")
        self._tight = False
        self._clashes: set[Cell] = set()
        self._chosen: list[Cell] = []
        self._reach: list[Cell] = []

    def compose(self) -> ComposeResult:
        yield self.enemy
        yield self.own

    @property
    def reach(self) -> list[Cell]:
        """The untried cells that the armed weapon would reach from the cursor."""
        weapon, sea = self._game.armed, self._game.picture.enemy
        if weapon is None or (self.cursor in sea.rules.islands and weapon != "torpedo"):
            return []
        return untried_reach(sea, weapon, self.cursor)

    def fit(self, sizing: Sizing) -> None:
        self._tight = sizing.tight
        self.enemy.follow(sizing)
        self.own.follow(sizing)

    def cell_at(self, event: events.MouseEvent) -> Cell | None:
        return self.enemy.cell_at(event) or self.own.cell_at(event)

    def steer(self, rows: int, columns: int) -> None:
        if self._game.may_place:
            self.arrangement.nudge(rows, columns)
            return
        rules, (row, column) = self._game.view.rules, self.cursor
        self.cursor = ((row + rows) % rules.rows, (column + columns) % rules.columns)
        self.enemy.bring_into_view(self.cursor)
        if self._game.view.outcome or self._game.view.you is None:  # both are to be looked over
            self.own.bring_into_view(self.cursor)

    def arrange_with(self, pointer: Sea.Pointer) -> None:
        arrangement = self.arrangement
        if pointer.button == _RIGHT_BUTTON and arrangement.mirrors:
            if pointer.deed == "press":
                arrangement.mirror_at(pointer.cell)
        elif pointer.deed == "release":
            arrangement.release()
        else:
            (arrangement.press if pointer.deed == "press" else arrangement.drag)(pointer.cell)

    def show_latest_shots(self) -> None:
        picture = self._game.picture
        for sea, shown in ((self.own, picture.own), (self.enemy, picture.enemy)):
            if shown.known.latest and not sea.has_focus:
                sea.bring_into_view(shown.known.latest[-1].cell)

    def redraw(self) -> None:
        game, arrangement = self._game, self.arrangement
        view, picture = game.view, game.picture
        self._clashes, self._chosen = set(), []
        if view.must_place:
            picture.own.lay(arrangement.place.ships, arrangement.place.mines)
        if game.may_place:
            self._clashes, self._chosen = (
                arrangement.clashes(),
                arrangement.cells(arrangement.chosen),
            )
            self.own.bring_into_view(self._chosen[-1])
            self.own.bring_into_view(self._chosen[0])
        self.own.marked = self._chosen[0] if self._chosen else None
        self.enemy.marked = self.cursor if self.enemy.has_focus or game.armed else None
        self._reach = self.reach
        self.own.can_focus, self.enemy.can_focus = view.must_place, not view.must_place
        total = "" if self._tight else f" of {len(view.rules.ships)}"
        sides = (self.own, picture.own, picture.you), (self.enemy, picture.enemy, 1 - picture.you)
        for sea, shown, seat in sides:
            sea.title = narration.whose_sea(view, seat)
            afloat = shown.afloat
            sea.caption = (
                hits_so_far(shown) if afloat is None else f"{afloat.total()}{total} afloat"
            )
            sea.redraw()

    def _own_square(self, cell: Cell) -> squares.Square:
        picture = self._game.picture
        square = squares.square(picture, picture.own, cell)
        if cell in self._chosen:
            square = squares.selected(square)
        return squares.clashing(square) if cell in self._clashes else square

    def _enemy_square(self, cell: Cell) -> squares.Square:
        picture = self._game.picture
        square = squares.square(picture, picture.enemy, cell)
        if cell in self._reach:
            square = squares.in_reach()
        elif cell in self._game.called and not self._game.armed:
            square = squares.aimed(square)
        return squares.pointed(square) if cell == self.enemy.marked else square
