"""The full-screen client: keys and the pointer act on a `NetworkGame`, which is then redrawn."""

from collections.abc import Awaitable, Callable
from contextlib import aclosing
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.theme import Theme
from textual.widgets import Footer, Input

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet, check_mines
from seabattle.core.grid import Cell
from seabattle.core.rules import Weapon
from seabattle.core.text import quoted
from seabattle.core.view import View
from seabattle.terminal import narration
from seabattle.terminal.arming import weapon_call
from seabattle.terminal.commands import split_command
from seabattle.terminal.console import PlayerLeft
from seabattle.terminal.countdown import own_seconds
from seabattle.terminal.log_lines import Line
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.screen.bar import Bar
from seabattle.terminal.screen.box import MessageField, Transcript
from seabattle.terminal.screen.pages import Help, Page, ReviewPage
from seabattle.terminal.screen.placeholder import placeholder
from seabattle.terminal.screen.presses import Presses
from seabattle.terminal.screen.sea import Sea
from seabattle.terminal.screen.seas import Seas
from seabattle.terminal.screen.sizing import best_sizing
from seabattle.terminal.screen.squares import AMBER, marks_of
from seabattle.terminal.screen.weapon_row import WEAPON_KEYS, WeaponRow

_THEME = Theme(
    "seabattle",
    primary="#6cc4ff",
    secondary="#33536e",
    accent=AMBER,
    foreground="#e8ebee",
    background="#0a1724",
    surface="#0e2133",
    panel="#162d4a",
)
_KEYS = [
    ("enter", "ready", "Ready"),
    ("space", "arrange('next')", "Next ship"),
    ("r,R", "arrange('turn')", "Turn"),
    ("m,M", "arrange('mirror')", "Mirror"),
    ("s,S", "arrange('shuffle')", "Shuffle"),
    ("enter", "fire", "Fire"),
    *((key, f"arm('{weapon}')", "") for weapon, key in WEAPON_KEYS.items()),
    ("escape", "arm(None)", ""),
    ("ctrl+t", "hint", "Hint"),
    ("ctrl+n", "rematch", "Rematch"),
    ("ctrl+r", "resign", "Resign"),
    ("ctrl+l", "copy_link", "Copy link"),
    ("f1", "help", "Help"),
    ("ctrl+q", "leave('quit')", "Quit"),
    ("ctrl+c", "leave('interrupt')", ""),
    ("tab,shift+tab", "switch", ""),
    ("up", "steer(-1, 0)", ""),
    ("down", "steer(1, 0)", ""),
    ("left", "steer(0, -1)", ""),
    ("right", "steer(0, 1)", ""),
    ("pageup", "page(-1)", ""),
    ("pagedown", "page(1)", ""),
]
_SEND_AT_SECONDS = 3
_ARRANGING_KEYS = " rRsS"


class BattleApp(App[Exception], inherit_bindings=False):
    """It exits with the reason: `PlayerLeft`, or the `Refusal` that ended the connection."""

    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        # With priority a key acts before the next is dealt out, however fast they come.
        Binding(key, action, label, show=bool(label), priority=True)
        for key, action, label in _KEYS
    ]

    def __init__(self, game: NetworkGame, fleet: Place | None) -> None:
        super().__init__()
        self._game = game
        self._fleet = fleet
        self._seas = Seas(game)
        self._transcript = Transcript()
        self._field = MessageField(select_on_focus=False, compact=True)
        self._bar = Bar(game, self._seas)
        self._weapons = WeaponRow(game)
        self._body = Container(id="body")
        self._keys, self._clicks = Presses(), Presses()
        self._in_hand: list[str] = []  # lines that were entered, and are not yet dealt with
        self._stage: object = None
        self._resigning: object = None
        self.register_theme(_THEME)
        self.theme = _THEME.name
        game.tell = self._transcript.add

    def compose(self) -> ComposeResult:
        yield self._bar
        with self._body:
            yield self._seas
            with Vertical(id="box") as box:
                box.border_title = "Messages"
                marks = marks_of(self._game.view.rules).items()
                box.border_subtitle = " · ".join(f"{mark} {meaning}" for mark, meaning in marks)
                yield self._transcript
                yield self._weapons
                yield self._field
        yield Footer(compact=self._seas.arrangement.mirrors)  # which takes one more key

    def unsent(self) -> list[str]:
        """What the player has entered, and would lose by leaving now."""
        ships = ["your fleet"] if self._game.may_place and self._seas.arrangement.by_hand else []
        lines = [quoted(line) for line in (*self._in_hand, self._field.value) if line.strip()]
        return ships + self._game.unsent_salvo() + lines

    def on_mount(self) -> None:
        self._fit(*self.size)
        self.run_worker(self._follow())
        self.set_interval(1, self._place_in_time)

    def _place_in_time(self) -> None:
        """A player who is still arranging when time is nearly up plays with what they have."""
        game, seconds = self._game, own_seconds(self._game.view)
        if game.may_place and seconds is not None and seconds - game.waited <= _SEND_AT_SECONDS:
            self.action_ready()

    def on_resize(self, event: events.Resize) -> None:
        self._fit(*event.size)

    def _fit(self, width: int, height: int) -> None:
        sizing = best_sizing(self._game.view.rules, width, height)
        self._body.set_classes(sizing.layout)
        self._seas.fit(sizing)
        self._bar.shows_invite = sizing.tight
        self._redraw()

    def on_descendant_focus(self) -> None:
        self._redraw()

    async def _follow(self) -> None:
        try:
            async with aclosing(self._game.seat.views()) as views:
                async for view in views:
                    self._show(view)
        except Refusal as refusal:
            self.exit(refusal)

    def _show(self, view: View) -> None:
        game, seas = self._game, self._seas
        before = game.view
        game.update(view)
        if view.game != before.game:
            seas.arrangement.shuffle()
        hurried = own_seconds(before) is None and own_seconds(view) is not None
        if isinstance(self.screen, Page) and (hurried or view.game != before.game):
            self.pop_screen()  # it would hide a game whose clock may be running
        if view.log != before.log:
            seas.show_latest_shots()
        # Only once: by a rematch, the opponent has seen this fleet.
        fleet, self._fleet = game.from_file(self._fleet), None
        if fleet:
            seas.arrangement.lay(fleet)
            self.action_ready()
        begins = before.phase == "placing" and view.phase == "battle"
        if begins or narration.clock_starts(before, view):
            self.bell()  # the wait for an opponent can be long
        self._redraw()

    def _redraw(self) -> None:
        if not self.screen_stack:  # a change of focus can arrive after the app has closed
            return
        view = self._game.view
        self._seas.redraw()
        if (stage := (view.game, view.must_place, view.phase)) != self._stage:
            self._stage = stage
            to_grid = view.must_place and not self._field.value
            self._bar.screen.set_focus(self._seas.own if to_grid else self._field)
        self._bar.redraw()
        self._weapons.redraw()
        self._field.placeholder = placeholder(self._game, self._seas, self._body.has_class("tight"))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        game, view = self._game, self._game.view
        other = narration.opponent(view)
        if isinstance(self.screen, Page):
            return action == "leave"
        if view.you is None and action in ("fire", "hint", "arm", "rematch", "resign", "copy_link"):
            return False
        arranging = game.may_place and self.focused is self._seas.own
        editing = self.focused is self._field and bool(self._field.value)
        return {
            "steer": not (editing and parameters[:1] == (0,)),
            "ready": arranging,
            "arrange": arranging and (parameters != ("mirror",) or self._seas.arrangement.mirrors),
            "arm": view.phase == "battle" and bool(view.rules.weapons.uses),
            "fire": view.phase == "battle" and self.focused is self._seas.enemy,
            "hint": view.phase == "battle" and other is not None and other.level is not None,
            "rematch": view.phase == "over" and not view.tournament,
            "resign": view.phase != "over" and other is not None and not arranging,
            "copy_link": other is None or game.return_link is not None,
        }.get(action, True)

    def _attempt(self, deed: Callable[[], Awaitable[None]], typed: str = "") -> None:
        """Do `deed` without holding up the keys. If it is refused, what was `typed` comes back."""

        async def attempt() -> None:
            try:
                await deed()
            except Refusal as refusal:
                # With the next line begun there is no room for this one, so it is named.
                named = f"{quoted(typed)}: " if typed and self._field.value else ""
                self._transcript.add(Line("error", named + refusal.message))
                if typed and not named:
                    self._field.value = typed
                    self._field.select_all()  # so that typing replaces it
            self._in_hand.remove(typed)
            self._redraw()

        self._in_hand.append(typed)
        self._transcript.anchor()
        self.run_worker(attempt())

    def _enter(self, text: str, typed: str = "") -> None:
        async def arrange(line: str) -> None:
            self._seas.arrangement.take(line)

        self._attempt(lambda: self._game.enter(text, arrange), typed)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text = event.value.strip()
        word, _ = split_command(text)
        call = weapon_call(self._game.view.rules, text)
        if word == "quit":
            self.exit(PlayerLeft("quit"))
        elif word == "help":
            self.action_help()
        elif word == "review":
            self._attempt(self._review)
        elif call and not (call.where or call.looking) and self.check_action("arm", ()):
            self._game.arm(None)  # so that it is not put away
            self.action_arm(call.weapon)
        elif text:
            self._enter(text, typed=text)
        elif self._game.may_place:
            self.set_focus(self._seas.own)

    async def _review(self) -> None:
        await self.push_screen(ReviewPage(self._game.last_finished("review")))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            if self._is_second_press(event):
                return
            if isinstance(self.focused, Sea) and self._is_typing(event):
                self.set_focus(self._field)
        await super().on_event(event)

    def _is_second_press(self, event: events.Event) -> bool:
        if isinstance(event, events.MouseDown):
            # Off the grids the target is a line, since the first click may move the footer's keys.
            target = self._seas.cell_at(event) or event.screen_y
            return self._clicks.repeats(target, event.time)
        if isinstance(event, events.Key | events.Paste):
            key = event.key if isinstance(event, events.Key) else "paste"
            return self._keys.repeats(key, event.time) and key == "enter"
        return False

    def _is_typing(self, event: events.Event) -> bool:
        """Text goes to the message field even from a grid, unless the grid has a use for it."""
        if isinstance(event, events.Key) and event.is_printable:
            keys = _ARRANGING_KEYS + ("mM" if self._seas.arrangement.mirrors else "")
            return not (self._game.may_place and str(event.character) in keys)
        return isinstance(event, events.Paste)

    def on_sea_pointer(self, pointer: Sea.Pointer) -> None:
        game, seas = self._game, self._seas
        if pointer.deed == "hover":
            if not (game.armed and pointer.sea is seas.enemy) or seas.cursor == pointer.cell:
                return
            seas.cursor = pointer.cell
        elif pointer.sea is seas.own and game.may_place:
            seas.arrange_with(pointer)
        elif pointer.sea is seas.enemy and (pointer.deed, pointer.button) == ("press", 1):
            # Some terminals report only clicks. There the first one shows a weapon's reach.
            unseen = game.armed and seas.cursor != pointer.cell
            seas.cursor = pointer.cell
            if game.view.phase == "battle" and game.view.you is not None and not unseen:
                self._shoot(pointer.cell)
        self._redraw()

    def _shoot(self, cell: Cell) -> None:
        if cell in self._game.called and self._game.may_fire and not self._game.armed:
            self._game.called.remove(cell)
            self._redraw()
        else:
            self._attempt(lambda: self._game.point_at(cell))

    def action_switch(self) -> None:
        sea = self._seas.own if self._game.view.must_place else self._seas.enemy
        self.set_focus(sea if self.focused is self._field else self._field)
        self._seas.steer(0, 0)
        self._redraw()

    def action_steer(self, rows: int, columns: int) -> None:
        if self.focused is self._field:
            self.action_switch()  # the first press only shows the cursor
        else:
            self._seas.steer(rows, columns)
            self._redraw()

    def action_arrange(self, how: str) -> None:
        ships = self._seas.arrangement
        deeds = {"next": ships.choose_next, "turn": ships.turn, "mirror": ships.mirror}
        deeds.get(how, ships.shuffle)()
        self._redraw()

    def action_ready(self) -> None:
        async def place() -> None:
            rules, fleet = self._game.view.rules, self._seas.arrangement.place
            check_fleet(rules, fleet.ships)
            check_mines(rules, fleet.ships, fleet.mines)
            await self._game.place(fleet)

        self._attempt(place)

    def action_arm(self, weapon: Weapon | None) -> None:
        """A second time, or with None, put it away."""
        try:
            self._game.arm(None if weapon == self._game.armed else weapon)
        except Refusal as refusal:
            self._transcript.add(Line("error", refusal.message))
        if self._game.armed:
            self.set_focus(self._seas.enemy)
            self._seas.steer(0, 0)
        self._redraw()

    def action_fire(self) -> None:
        self._shoot(self._seas.cursor)

    def action_hint(self) -> None:
        self._enter("/hint")

    def action_rematch(self) -> None:
        self._enter("/rematch")

    def action_resign(self) -> None:
        if self._resigning == self._game.moment:
            self._enter("/resign")
        else:
            self._resigning = self._game.moment
            self._transcript.add(
                Line("error", "To resign, press ctrl+r again before the next shot.")
            )

    def action_copy_link(self) -> None:
        link = self._game.return_link or str(self._game.invite)
        self.copy_to_clipboard(link)
        self._game.note(f"Copied, if this terminal allows it: {link}")

    def action_help(self) -> None:
        self.push_screen(Help(self._game.view))

    def action_page(self, step: int) -> None:
        (self._transcript.scroll_page_down if step > 0 else self._transcript.scroll_page_up)()

    def action_leave(self, how: str) -> None:
        self.exit(PlayerLeft("quit" if how == "quit" else "interrupt"))
