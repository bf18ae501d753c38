"""JSON texts in ASCII and back, for a database whose encoding lacks some characters."""

import json
import re
from typing import Any

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# An escaped backslash is matched too, so that a "u" after it starts no escape.
_ESCAPES = re.compile(r"\\\\|((?:\\u(?!00[0-7])[0-9a-f]{4})+)")


def escaped(value: object) -> object:
    if isinstance(value, list | tuple):
        return [escaped(item) for item in value]
    if isinstance(value, str):
        return _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], value)
    return value


def unescaped(value: Any) -> Any:
    """Undoes `escaped` exactly, since our encoder escapes nothing beyond ASCII."""
    if isinstance(value, str):
        return _ESCAPES.sub(
            lambda found: json.loads(f'"{found[1]}"') if found[1] else found[0], value
        )
    return value
