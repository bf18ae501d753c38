"""One game, kept in step with its log.

A table decides, appends at the length it expects, and only then shows the result. If another
table got there first, it catches up and decides again. It never calls a player.
"""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NamedTuple, Self

from seabattle.core import events as ev
from seabattle.core import referee
from seabattle.core.commands import Command, Place
from seabattle.core.errors import Refusal
from seabattle.core.game import Game, begin, fold
from seabattle.core.levels import Level, true_level
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.core.viewing import Attendance, view
from seabattle.table.dealer import Dealer
from seabattle.table.log import Conflict, Log, Postponed
from seabattle.table.sizes import memory_for

# A very long game must not hold up the others, so it is read in pages and replayed in steps.
_FIRST_PAGE = 8  # events: until the rules are known, each could be a salvo of hundreds
_PAGE = 100
_SHOTS_A_PAGE = 2_000
_STEP = 20_000  # bytes by `memory_for`, which grows as the work does

_ALREADY_LOCKED = nullcontext()

Step = Callable[[Game], Awaitable[Sequence[ev.Event]]]


class Contradiction(Refusal):
    """Stored events that each decode, but make no game together."""

    CAUSE = "its moves contradict each other"
    SIGNS = (AssertionError, LookupError, ValueError, ArithmeticError, MemoryError)  # in a replay

    def __init__(self, code: str) -> None:
        super().__init__("unreadable_game", game=code, detail=self.CAUSE)


class Guest(NamedTuple):
    name: str
    keys: tuple[str, ...] = ()  # hashes of the seat's tokens
    level: Level | None = None  # for the computer
    tunnel: str | None = None  # its address, for a player who comes through one
    bot: bool = False


class Table:
    __slots__ = ("_dealer", "_lock", "_log", "_receipts", "game", "length", "size", "watchers")

    def __init__(self, log: Log, dealer: Dealer, game: Game, events: Sequence[ev.Event]) -> None:
        self.game = game
        self.watchers: list[Callable[[], None]] = []  # called after every change
        self._log = log
        self._dealer = dealer
        self.length = len(events)
        self.size = memory_for(events)
        self._lock = asyncio.Lock()
        self._receipts = bytearray()  # end to end: a set of them would double a game's memory

    @classmethod
    async def create(
        cls,
        log: Log,
        dealer: Dealer,
        rules: Rules,
        guests: Sequence[Guest],
        *,
        first: int | None = None,
        clock: int | None = None,
        listed: bool = False,
        hurry: bool = True,
        after: Game | None = None,
        code: str | None = None,
        chat: bool = True,
        tournament: str | None = None,
    ) -> Self:
        """A new game with `guests` seated in order. Unless given, `first` is drawn by lot.

        If a `code` is given and in use, this raises `Conflict`.
        """
        referee.check_pace(clock, hurry)
        while True:
            setup = ev.Created(
                format=rules.format,
                game=code or dealer.code(),
                rules=rules,
                first=dealer.lot() if first is None else first,
                clock=clock,
                listed=listed,
                previous=after.setup.game if after else None,
                series=after.series if after else (0, 0),
                hurry=hurry,
                chat=chat,
                tournament=tournament,
            )
            game = begin(setup)
            events: list[ev.Event] = [setup]
            for guest in guests:
                seating = await _seating(game, dealer, guest)
                game = fold(game, seating)
                events += seating
            try:
                await _append_when_allowed(log, setup.game, events)
            except Conflict:
                if code:
                    raise
                continue  # the code is in use
            return cls(log, dealer, game, events)

    @classmethod
    async def load(cls, log: Log, dealer: Dealer, code: str) -> Self:
        events = await log.read(code, 0, _FIRST_PAGE)
        if not events:
            raise Refusal("no_such_game", game=code)
        setup = events[0]
        if not isinstance(setup, ev.Created):
            raise Contradiction(code)
        if setup.format > ev.FORMAT:
            raise unreadable(code, "a newer version of Seabattle stored it")
        table = cls(log, dealer, begin(setup), [setup])
        await table._take_in(events[1:])
        if len(events) == _FIRST_PAGE:
            await table._read_on()
        return table

    @property
    def code(self) -> str:
        return self.game.setup.game

    def view(self, seat: int | None, start: int = 0, attendance: Attendance | None = None) -> View:
        return view(self.game, seat, start, self._dealer.now(), attendance)

    def has_done(self, seat: int, id: str | None) -> bool:
        """Has the seat's command with this `id` been carried out?"""
        return id is not None and _receipt(seat, id).encode() in self._receipts

    async def join(self, guest: Guest) -> None:
        """Seat `guest`, unless a seat already has their token."""
        await self.apply(lambda game: _seating(game, self._dealer, guest))

    async def submit(
        self,
        seat: int,
        command: Command,
        id: str | None = None,
        claim_at: Callable[[int], float | None] = lambda seat: None,
        arriving: bool = False,
    ) -> None:
        """Carry out `seat`'s command, once for each `id`, or raise the `Refusal`.

        `claim_at` gives the time at which an absent seat forfeits. With `arriving`, the command
        also shows that the player has arrived.
        """

        async def step(game: Game) -> list[ev.Event]:
            if self.has_done(seat, id):
                return []
            events = referee.decide(
                game,
                seat,
                command,
                self._dealer.now(),
                salt=self._dealer.salt() if isinstance(command, Place) else "",
                claim_at=claim_at(1 - seat),
                receipt="" if id is None else _receipt(seat, id),
            )
            if arriving and seat in game.awaited:
                events += referee.arrive(fold(game, events), seat, self._dealer.now())
            if game.phase == "over" and game.next is None and all(fold(game, events).offers):
                # The new game is stored first, so `next` never names one that does not exist.
                events.append(ev.RematchBegun(await self._create_rematch(game)))
            return events

        await self.apply(step)

    async def arrive(self, seat: int) -> None:
        if seat in self.game.awaited:
            await self.record(lambda game: referee.arrive(game, seat, self._dealer.now()))

    async def call_time(self) -> None:
        """End the game if its deadline has passed."""
        await self.record(lambda game: referee.call_time(game, self._dealer.now()))

    async def record(self, decide: Callable[[Game], Sequence[ev.Event]]) -> None:
        """`apply`, for a decision that waits for nothing."""

        async def step(game: Game) -> Sequence[ev.Event]:
            return decide(game)

        await self.apply(step)

    async def apply(self, step: Step) -> None:
        """Store the events that `step` makes of the newest state."""
        while True:
            try:
                async with self._lock:
                    while not await self._try(step):
                        pass
                    return
            except Postponed as postponed:
                wait = postponed.wait
            await wait()  # with the table unlocked, or one seat could run the other's clock down

    async def catch_up(self) -> None:
        """Take in whatever other tables have stored."""
        await self._read_on(self._lock)  # not locked while it reads, so no move waits for that

    def announce(self) -> None:
        for watcher in tuple(self.watchers):
            watcher()

    async def _try(self, step: Step) -> bool:
        """False if the table was behind its log, and has to decide again."""
        try:
            events = await step(self.game)
        except Refusal:
            if await self._read_on():
                return False  # the refusal may have come from being behind
            raise
        if not events:
            return not await self._read_on()
        game = fold(self.game, events)  # now, so that little is left to do when a commit ends
        try:
            await self._log.append(self.code, self.length, events)
        except Conflict:
            if not await self._read_on():
                raise Refusal("no_such_game.deleted") from None
            return False
        self._advance(game, events)
        self.announce()
        return True

    async def _read_on(self, lock: AbstractAsyncContextManager[None] = _ALREADY_LOCKED) -> bool:
        rules = self.game.rules
        salvo = max(len(rules.ships), rules.shots if isinstance(rules.shots, int) else 1)
        before, page = self.length, min(_PAGE, _SHOTS_A_PAGE // salvo)
        while events := await self._log.read(self.code, start := self.length, page):
            async with lock:
                if new := events[self.length - start :]:
                    await self._take_in(new)
                    self.announce()
            if len(events) < page:
                break
        return self.length > before

    async def _take_in(self, events: Sequence[ev.Event]) -> None:
        game = self.game
        for step in _in_steps(events):
            await self._dealer.pause()
            try:
                game = fold(game, step)
                view(game, None, len(game.shots))  # a game that can't be shown is not taken in
            except Contradiction.SIGNS as error:
                raise Contradiction(self.code) from error
        self._advance(game, events)

    def _advance(self, game: Game, events: Sequence[ev.Event]) -> None:
        self.game = game
        self.length += len(events)
        self.size += memory_for(events)
        for event in events:
            self._receipts += getattr(event, "receipt", "").encode()

    async def _create_rematch(self, game: Game) -> str:
        guests = [
            Guest(p.name, p.keys, true_level(p.level, p.level_name), p.tunnel, p.bot)
            for p in game.players
            if p
        ]
        table = await self.create(
            self._log,
            self._dealer,
            game.rules,
            guests,
            first=1 - game.setup.first,
            clock=game.setup.clock,
            hurry=game.setup.hurry,
            after=game,
        )
        return table.code


def unreadable(code: str, why: str) -> Refusal:
    return Refusal("unreadable_game", game=code, detail=why)


def _receipt(seat: int, id: str) -> str:
    return hashlib.sha256(f"{seat} {id}".encode()).hexdigest()[:20]


def _in_steps(events: Sequence[ev.Event]) -> Iterator[Sequence[ev.Event]]:
    start = size = 0
    for end, event in enumerate(events, 1):
        size += memory_for((event,))
        if size >= _STEP or end == len(events):
            yield events[start:end]
            start, size = end, 0


async def _append_when_allowed(log: Log, code: str, events: Sequence[ev.Event]) -> None:
    while True:
        try:
            return await log.append(code, 0, events)
        except Postponed as postponed:
            await postponed.wait()


async def _seating(game: Game, dealer: Dealer, guest: Guest) -> list[ev.Event]:
    if any(key in player.keys for player in game.players if player for key in guest.keys):
        return []
    joined = referee.await_player(game, referee.admit(game, *guest), dealer.now())
    if joined.seat == 0 or game.rules.placement == "chosen":
        return [joined]
    dealt = [await dealer.place(game.rules), await dealer.place(game.rules)]
    return [joined, *referee.deal(dealt, [dealer.salt(), dealer.salt()], dealer.now())]
