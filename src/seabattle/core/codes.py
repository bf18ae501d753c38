"""Game codes: short enough to read aloud, with no two characters that look alike."""

import re
import unicodedata
from random import Random

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 8
_CODE = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


def new_code(rng: Random) -> str:
    return "".join(rng.choices(_ALPHABET, k=_LENGTH))


def parse_code(text: str) -> str | None:
    """The code in `text`, whatever its case, spaces and dashes."""
    code = re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", text)).upper()
    return code if _CODE.fullmatch(code) else None
