"""A file's text, however Notepad, a spreadsheet or a phone saved it."""

import codecs
import io
from collections.abc import Sequence
from pathlib import Path

from seabattle.core.errors import Refusal

MAX_FILE = 256 * 1024  # bytes in a rule or fleet file; the largest fleet takes a fifth of it
_PIECE = 64 * 1024
_MOST_CHOICES = 20

Line = tuple[int, str]  # its number from 1, and its text

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int = MAX_FILE) -> bytes:
    """The file's bytes. One past `limit` is refused without being read to its end."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal("bad_file.unreadable", path=path, detail=cause) from None
    check_size(data, str(path), limit)
    return data


def check_size(data: bytes, source: str, limit: int = MAX_FILE) -> None:
    if len(data) > limit:
        raise Refusal("bad_file.too_large", source=source, kilobytes=limit // 1024)


def decode_text(data: bytes, source: str) -> str:
    """The text in `data`, with no byte order mark and with every line ended by a line feed."""
    return as_utf8(data, source, 3 * len(data)).decode()


def as_utf8(data: bytes, source: str, limit: int) -> bytes:
    """`decode_text` in at most `limit` bytes. One emoji makes a whole `str` four times as large."""
    for encoding in _encodings(data):
        try:
            text = _recoded(data, encoding, limit)
        except UnicodeError:
            continue
        if b"\0" not in text:
            check_size(text, source, limit)
            for ending in (b"\r\r\n", b"\r\n", b"\r"):
                text = text.replace(ending, b"\n")
            return text.rstrip(b"\x1a")  # DOS ended a file with Ctrl-Z
    raise Refusal("bad_file.not_text", source=source)


def _recoded(data: bytes, encoding: str, limit: int) -> bytes:
    pieces = (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    text = io.BytesIO()
    for piece in codecs.iterdecode(pieces, encoding):
        text.write((piece if text.tell() else piece.lstrip("\ufeff")).encode())
        if text.tell() > limit:
            break
    return text.getvalue()


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if (
        data.count(0) > len(data) // 8
    ):  # UTF-16 with no mark: the high half of each Latin letter is zero
        return ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    return ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]


def located(refusal: Refusal, source: str, line: int | None = None) -> Refusal:
    """`refusal`, saying which file and line it is about."""
    reason = "context.file" if line is None else "context.line"
    return Refusal(reason, source=source, line=line, cause=refusal)


def suggesting(refusal: Refusal, typed: str, choices: Sequence[str], otherwise: str) -> Refusal:
    """`refusal` with the choice nearest to `typed`, or with a list of them if none is near."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(typed[:100].casefold(), folded, n=1):
        return Refusal("context.likely", cause=refusal, nearest=folded[nearest[0]])
    return Refusal(otherwise, cause=refusal, choices=choices[:_MOST_CHOICES])


def check_format(version: int, known: int, code: str) -> None:
    if version > known:
        raise Refusal(f"{code}.newer_format", format=version, known=known)
    if version < 1:
        raise Refusal(f"{code}.no_format", format=version, known=known)
