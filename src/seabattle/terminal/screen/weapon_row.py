"""The weapons and their uses left. A click on one arms it, as its key does."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from seabattle.core.rules import Weapon
from seabattle.terminal import narration
from seabattle.terminal.arming import weapons_left
from seabattle.terminal.network_game import NetworkGame

WEAPON_KEYS: dict[Weapon, str] = {"bomb": "f2", "torpedo": "f3", "radar": "f4"}


class WeaponButton(Static):
    ALLOW_SELECT = False

    def __init__(self, weapon: Weapon) -> None:
        super().__init__()
        self.weapon = weapon

    async def on_mouse_down(self) -> None:
        await self.run_action(f"app.arm('{self.weapon}')")


class WeaponRow(Horizontal):
    def __init__(self, game: NetworkGame) -> None:
        super().__init__()
        self._game = game
        weapons = {} if game.view.you is None else game.view.rules.weapons.uses
        self._buttons = [WeaponButton(weapon) for weapon in weapons]
        self._others = Static(id="others")

    def compose(self) -> ComposeResult:
        yield from self._buttons
        yield self._others

    def redraw(self) -> None:
        game, view, picture = self._game, self._game.view, self._game.picture
        self.display = view.phase == "battle" and bool(view.rules.weapons.uses)
        if not self.display:
            return
        for button in self._buttons:
            weapon, uses = button.weapon, picture.enemy.weapons_left[button.weapon]
            key = " »" if weapon == game.armed else WEAPON_KEYS[weapon]
            button.update(f"{key} {weapon.capitalize()} {uses}")
            button.set_classes("armed" if weapon == game.armed else "" if uses else "spent")
        others = f"Theirs: {weapons_left(picture.own)}"
        if view.you is None:
            seas = enumerate((picture.enemy, picture.own))
            others = " · ".join(
                f"{narration.name_of(view, s)}: {weapons_left(sea)}" for s, sea in seas
            )
        self._others.update(Content(others))
