"""Game codes: short enough to read aloud, with no two characters that look alike."""

import re
import unicodedata
from random import Random

from seabattle.core.errors import Refusal

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
_CODE = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


def new_code(rng: Random) -> str:
    return "".join(rng.choices(_ALPHABET, k=_LENGTH))


def parse_code(text: str) -> str | None:
    """The code in `text`, whatever its case, spaces and punctuation."""
    code = _plain(text)
    return code if _CODE.fullmatch(code) else None


def require_code(text: str) -> str:
    if len(code := _plain(text)) != _LENGTH:
        raise Refusal("no_such_game.not_a_code", typed=text)
    for character in code:
        if character not in _ALPHABET:
            raise Refusal("no_such_game.wrong_character", typed=text, character=character)
    return code


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()
