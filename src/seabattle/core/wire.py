"""The protocol as JSON: commands in one direction, views and errors in the other."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Struct

from seabattle.core.commands import Command
from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_ID
from seabattle.core.text import printable
from seabattle.core.view import PROTOCOL, View

T = TypeVar("T")

_DEPTH_BITS = 4
MAX_NESTING = 2**_DEPTH_BITS
_KNOWN_ENTRIES = ("shot", "radar", "dud", "said", "rematch", "returned")
_NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
_QUOTES_AS_ONES = bytes.maketrans(b'"[{]}', b"10000")
_OPENS_AS_ONES = bytes.maketrans(b'"[{]}', b"01100")


CommandId = Annotated[str, msgspec.Meta(max_length=MAX_ID)]


class Hello(Struct, frozen=True, tag="hello"):
    token: str | None = None
    id: CommandId | None = None
    says_arrive: bool = False  # being connected does not show that the player is there


class Done(Struct, frozen=True, tag="done"):
    id: str


class Error(Struct, frozen=True, omit_defaults=True, tag="error"):
    code: str
    message: str
    id: str | None = None
    retry: bool = False
    overtaken: bool = False
    reason: str | None = None
    values: dict[str, Any] = {}


def error_of(refusal: Refusal, id: str | None = None) -> Error:
    values = {k: error_of(v) if isinstance(v, Refusal) else v for k, v in refusal.values.items()}
    flags = (refusal.retry, refusal.overtaken)
    return Error(refusal.code, refusal.message, id, *flags, refusal.reason, values)


def refusal_of(error: Error) -> Refusal:
    """Another program's refusal. An older one sends no `retry`, and a newer one has more codes."""
    refusal = Refusal(error.code, printable(error.message)[:500])
    refusal.retry |= error.retry
    return refusal


encode = msgspec.json.Encoder().encode
_commands: msgspec.json.Decoder[Command] = msgspec.json.Decoder(Command)


def decode(data: bytes | str, decoder: msgspec.json.Decoder[T], what: str) -> T:
    """Read JSON from outside. `what` names it in the refusal, as in "The command"."""
    try:
        raw = data.encode() if isinstance(data, str) else data
        if _too_deep(raw):
            raise Refusal("bad_message.nested", what=what, most=MAX_NESTING)
        return decoder.decode(raw)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise _unreadable(what, error) from None


def decode_command(data: bytes | str) -> Command:
    return decode(data, _commands, "The command")


_objects = msgspec.json.Decoder(dict[str, Any])


def decode_message(data: bytes | str) -> View | Done | Error | None:
    """What a table sent, or None for a kind of message that this version does not know."""
    message = decode(data, _objects, "The message")
    try:
        if message.get("type") == "error":
            return msgspec.convert(message, Error)
        if message.get("type") == "done":
            return msgspec.convert(message, Done)
        if message.get("type") != "view":
            return None
        protocol = message.get("protocol")
        if isinstance(protocol, int) and protocol > PROTOCOL:
            raise Refusal("newer_protocol", protocol=protocol, known=PROTOCOL)
        if isinstance(log := message.get("log"), list):
            message["log"] = [entry if _is_known(entry) else {"type": "unknown"} for entry in log]
        return msgspec.convert(message, View)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _unreadable("The message", error) from None


def _is_known(entry: object) -> bool:
    return isinstance(entry, dict) and entry.get("type") in _KNOWN_ENTRIES


def _unreadable(what: str, error: Exception) -> Refusal:
    """msgspec says where JSON is malformed, or that it is cut short, only in its error's text."""
    detail = str(error)[:200]
    if malformed := re.fullmatch(r"(JSON is malformed.*) \(byte (\d+)\)", detail):
        problem, byte = malformed[1], int(malformed[2])
        return Refusal("bad_message", what=what, detail=detail, problem=problem, byte=byte)
    truncated = detail == "Input data was truncated"
    return Refusal("bad_message", what=what, detail=detail, truncated=truncated)


def _too_deep(raw: bytes) -> bool:
    """Each bracket or quote is a bit of an integer, since a loop over them would be slow."""
    if raw.count(b"[") + raw.count(b"{") <= MAX_NESTING:
        return False
    marks = _brackets_and_quotes(raw)
    quotes, opens = (int(marks.translate(ones), 2) for ones in (_QUOTES_AS_ONES, _OPENS_AS_ONES))
    brackets = ((1 << len(marks)) - 1) ^ (quotes | _odd_so_far(quotes))  # those outside strings
    opens &= brackets
    closes = brackets ^ opens
    opens ^= 1 << opens.bit_length() >> 1  # count from 0 inside the first bracket
    # The depth is a binary counter. Each round keeps the brackets that carry into its next digit.
    for _ in range(_DEPTH_BITS):
        digit = _odd_so_far(opens | closes)
        opens, closes = opens & ~digit, closes & digit
    return opens > closes  # it overflows before the first bracket is closed


def _brackets_and_quotes(raw: bytes) -> bytes:
    if b"\\" in raw:
        raw = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    return raw.translate(None, _NOT_BRACKETS)


def _odd_so_far(bits: int) -> int:
    """The places at which an odd number of `bits` have been set, reading from the highest."""
    for power in range(bits.bit_length().bit_length()):
        bits ^= bits >> (1 << power)
    return bits
