"""A finished game as a file. It is made from a view, so it can hold no token, and it takes no chat.

Saved records must open in every later version, so add fields with defaults and change none.
"""

import hashlib
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name
from seabattle.core.levels import WireLevel
from seabattle.core.rules import Rules, Weapon, changed_keys
from seabattle.core.view import Dud, Move, Outcome, PlayerView, Radar, Result, Shot, View
from seabattle.files.record_replay import replay
from seabattle.files.text import as_utf8, check_size

FORMAT = 2  # the newest. A record has the format of its rules.
# The longest game takes 3 MB, and several times that once an editor has indented it.
MAX_RECORD_BYTES = 16 * 2**20
# Bounds on what is built from a file. With no indentation, and every name of escaped emoji, the
# longest game takes 3.8 MB, or a tenth more with escaped letters, and a sealed text has 36,000
# characters.
_MAX_COMPACT_BYTES = 5 * 2**20
_MAX_TEXT = 100_000


class Player(Struct, frozen=True, omit_defaults=True):
    name: str
    seal: str | None
    level: WireLevel | None = None  # set for the computer
    level_name: str | None = None  # the true level, where `level` is only the nearest


class Record(Struct, frozen=True, kw_only=True):
    game: str
    rules: Rules
    clock: int | None
    players: tuple[Player, Player]
    moves: tuple[Move, ...]
    outcome: Outcome

    @property
    def shots(self) -> list[Shot]:
        return [move for move in self.moves if isinstance(move, Shot)]


class _Line(Struct, frozen=True, gc=False, omit_defaults=True):
    """A move as it is written: with its cell's name, and without what can be deduced."""

    turn: int
    seat: int
    cell: Cell
    at: str
    result: Result | Literal["radar", "dud"]
    ship: str | None = None
    length: int | None = None
    clue: int | None = None
    weapon: Weapon | None = None
    aim: Cell | None = None
    backfire: bool = False
    count: int | None = None


class _File(Struct, frozen=True, kw_only=True):
    format: int
    game: str
    rules: Rules
    clock: int | None
    players: tuple[Player, Player]
    shots: list[_Line]
    # A resigned game replays just as well without its last shots, or with a miss moved.
    shot_count: int
    outcome: Outcome
    checksums: dict[str, str]


class _Heading(Struct):
    format: msgspec.Raw = msgspec.Raw(b"null")
    shots: msgspec.Raw = msgspec.Raw()


def record_of(view: View) -> Record:
    """The record of the game in `view`, which must hold its whole log. All viewers get the same."""
    if view.outcome is None:
        raise Refusal("not_over.record")
    first, second = (Player(p.name, p.seal, p.level, p.level_name) for p in view.players if p)
    return Record(
        game=view.game,
        rules=view.rules,
        clock=view.clock,
        players=(first, second),
        moves=tuple(entry for entry in view.log if isinstance(entry, Move)),
        outcome=view.outcome,
    )


def encode_record(record: Record) -> bytes:
    """JSON in UTF-8, with a line for each shot and each ship."""
    file = _file_of(record)
    parts = msgspec.to_builtins(replace(file, shots=[]))
    if file.shots:  # in one call, since there may be 30,000
        shots = _on_one_line(file.shots)[1:-1].replace(b', {"turn":', b',\n    {"turn":')
        parts["shots"] = [shots]
    return _laid_out(parts, b"") + b"\n"


def parse_record(data: bytes, source: str) -> Record:
    """The record in a file's bytes, if all of it checks out. `source` names it in a refusal."""
    check_size(data, source, MAX_RECORD_BYTES)
    text = as_utf8(data, source, MAX_RECORD_BYTES)
    try:
        return _checked(_read(text))
    except Refusal as refusal:
        raise Refusal("bad_record.file", source=source, cause=refusal) from None


def _file_of(record: Record) -> _File:
    name_of = cache(partial(cell_name, record.rules))
    lines = [_line_of(move, name_of(move.cell)) for move in record.moves]
    parts: dict[str, object] = {
        "game": record.game,
        "rules": changed_keys(record.rules),  # so that a new rule key changes no old checksum
        "clock": record.clock,
        "players": [replace(player, level_name=None) for player in record.players],
        "shots": lines,
        "outcome": record.outcome,
    }
    # Apart from the players, whose checksum the first release works out without this field.
    if any(level_names := [player.level_name for player in record.players]):
        parts["level_name"] = level_names
    return _File(
        format=record.rules.format,
        game=record.game,
        rules=record.rules,
        clock=record.clock,
        players=record.players,
        shots=lines,
        shot_count=len(lines),
        outcome=record.outcome,
        checksums={name: _checksum(part) for name, part in parts.items()},
    )


def _line_of(move: Move, at: str) -> _Line:
    place = (move.turn, move.seat, move.cell, at)
    if isinstance(move, Radar):
        return _Line(*place, "radar", count=move.count)
    if isinstance(move, Dud):
        return _Line(*place, "dud", weapon=move.weapon)
    answer = (move.result, move.ship, move.length, move.clue)
    return _Line(*place, *answer, move.weapon, move.aim, move.backfire)


def _move_of(number: int, line: _Line) -> Move:
    place = (line.turn, line.seat, line.cell)
    if line.result != "radar" and line.result != "dud":
        answer = (line.ship, line.length, line.clue)
        return Shot(*place, line.result, *answer, (), line.weapon, line.aim, line.backfire)
    if line.result == "radar" and line.count is not None:
        return Radar(*place, line.count)
    if line.result == "dud" and line.weapon is not None:
        return Dud(*place, line.weapon)
    raise Refusal("bad_record.at_shot", first=number, cause=Refusal("bad_record.line"))


def _checksum(part: object) -> str:
    return hashlib.sha256(msgspec.json.encode(part, order="sorted")).hexdigest()[:8]


def _laid_out(value: Any, indent: bytes) -> bytes:
    """The top two levels and every list of objects or texts get a line for each item."""
    inner = indent + b"  "
    if isinstance(value, dict) and len(indent) < 4:
        items = [b'%b"%b": %b' % (inner, k.encode(), _laid_out(v, inner)) for k, v in value.items()]
        return b"{\n%b\n%b}" % (b",\n".join(items), indent)
    if isinstance(value, list | tuple) and value and not _is_cells(value):
        items = [inner + _laid_out(item, inner) for item in value]
        return b"[\n%b\n%b]" % (b",\n".join(items), indent)
    return value if isinstance(value, bytes) else _on_one_line(value)


def _is_cells(items: Sequence[object]) -> bool:
    return isinstance(first := items[0], list | tuple) and bool(first) and isinstance(first[0], int)


def _on_one_line(value: object) -> bytes:
    return msgspec.json.format(wire.encode(value), indent=0)


def _read(text: bytes) -> _File:
    if not text or text.isspace():
        raise Refusal("bad_record.empty")
    if not text.lstrip().startswith(b"{"):
        raise Refusal("bad_record.not_object")
    heading = _decode(text, _Heading)
    version = _decode(bytes(heading.format), object) if len(heading.format) < 100 else None
    if type(version) is int and version > FORMAT:
        raise Refusal("bad_record.newer", format=version, known=FORMAT)
    if version not in range(1, FORMAT + 1) or not heading.shots:
        raise Refusal("bad_record.no_shots")
    if len(msgspec.json.format(text, indent=-1)) > _MAX_COMPACT_BYTES:
        raise Refusal("bad_record.too_large", megabytes=_MAX_COMPACT_BYTES // 2**20)
    file = _decode(text, _File)
    texts = (file.game, *(player.name for player in file.players), *file.outcome.sealed)
    if any(len(each or "") > _MAX_TEXT for each in texts):
        raise Refusal("bad_record.long_text", most=_MAX_TEXT)
    return file


def _decode(text: bytes, kind: type[wire.T]) -> wire.T:
    try:
        return wire.decode(text, msgspec.json.Decoder(kind), "The record")
    except Refusal as refusal:
        if refusal.values.get("truncated"):
            line = text.rstrip().count(b"\n") + 1
            raise Refusal("bad_record.cut_at_line", line=line) from None
        if "byte" in refusal.values:
            line, problem = (
                text.count(b"\n", 0, refusal.values["byte"]) + 1,
                refusal.values["problem"],
            )
            raise Refusal("bad_record.malformed", problem=problem, line=line) from None
        raise


def _checked(file: _File) -> Record:
    """The story is checked before the checksums, which can name only a part and no cause."""
    first, second = (
        PlayerView(p.name, p.seal is not None, p.seal, p.level, p.level_name) for p in file.players
    )
    if file.format != file.rules.format:
        cause = Refusal("bad_record.format", format=file.format, true=file.rules.format)
        raise Refusal("bad_record.at_part", part="rules", cause=cause)
    shots = [_move_of(number, line) for number, line in enumerate(file.shots, 1)]
    record = record_of(
        replay(file.game, file.rules, file.clock, (first, second), shots, file.outcome)
    )
    expected = _file_of(replace(record, players=file.players))  # a view tells namesakes apart
    for number, (line, true) in enumerate(zip(file.shots, expected.shots, strict=True), 1):
        if line != true:
            cause = Refusal("bad_record.cell", typed=line.at, at=true.at)
            cause = cause if line.at != true.at else Refusal("bad_record.line")
            raise Refusal("bad_record.at_shot", first=number, cause=cause)
    if file.shot_count != len(shots):
        cause = Refusal("bad_record.shot_count", count=file.shot_count, listed=len(shots))
        if file.shot_count > len(shots):
            raise Refusal("bad_record.cut_short", listed=len(shots), cause=cause)
        raise Refusal("bad_record.at_end", cause=cause)
    for part, checksum in expected.checksums.items():
        if file.checksums.get(part) != checksum:
            raise Refusal("bad_record.at_part", part=part, cause=Refusal("bad_record.checksum"))
    return record
