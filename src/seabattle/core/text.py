"""People's text, made safe to show in a terminal, a log or a page."""

import re
import unicodedata

from seabattle.core.limits import MAX_NAME

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Controls, the overrides that reorder the text around them, lone surrogates and the BOM.
# Joiners stay: emoji and several scripts are spelt with them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_DASH = re.compile("[\u2010-\u2015\u2212\u30fc]")  # the last is a Japanese keyboard's hyphen key


def plain(text: str) -> str:
    """`text` in capitals, with ASCII's digits and hyphen, and with nothing invisible."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return re.sub(r"\d", lambda digit: str(int(digit[0])), _DASH.sub("-", text)).upper()


def printable(text: str) -> str:
    """`text` on one line, with nothing left that a terminal would obey."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", text)).strip()


def quoted(text: str) -> str:
    """`text` as a message may repeat it: harmless, short and in quotes."""
    shown = printable(text[: 4 * MAX_NAME])
    return f'"{shown}"' if len(shown) <= MAX_NAME else f'"{shown[:MAX_NAME]}..."'


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
