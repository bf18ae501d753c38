"""Games' and tournaments' codes: short enough to read aloud, with no look-alike characters."""

import re
import unicodedata
from random import Random

from seabattle.core.errors import Refusal

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
TOURNAMENT = 6  # characters, so that one field can take either kind


def new_code(rng: Random, length: int = _LENGTH) -> str:
    return "".join(rng.choices(_ALPHABET, k=length))


def parse_code(text: str, length: int = _LENGTH) -> str | None:
    """The code in `text`, whatever its case, spaces and punctuation."""
    code = _plain(text)
    return code if len(code) == length and not code.strip(_ALPHABET) else None


def require_code(text: str) -> str:
    if len(code := _plain(text)) != _LENGTH:
        raise Refusal("no_such_game.not_a_code", typed=text)
    for character in code:
        if character not in _ALPHABET:
            raise Refusal("no_such_game.wrong_character", typed=text, character=character)
    return code


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()
