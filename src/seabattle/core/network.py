"""Why a connection failed, in a player's words."""

import os
import socket
import ssl

from seabattle.core.text import printable

CAUSES = {
    "timeout": "it did not answer in time",
    "certificate": "its certificate is not trusted",
    "insecure": "no secure connection could be made",
    "unknown_host": "no computer of that name was found",
    "refused": "nothing is listening there",
    "closed": "the connection was closed",
}


def cause_of(error: BaseException) -> str:
    """A clause with no capital and no full stop."""
    code = cause_code(error)
    return CAUSES[code] if code else _own_words(error)


def cause_code(error: BaseException) -> str | None:
    """A key of `CAUSES`, or None if the error's own words must do."""
    match error:
        case TimeoutError():
            return "timeout"
        case ssl.SSLCertVerificationError():
            return "certificate"
        case ssl.SSLError():
            return "insecure"
        case socket.gaierror():
            return "unknown_host"
        case ConnectionRefusedError():
            return "refused"
    return None if _own_words(error) else "closed"


def _own_words(error: BaseException) -> str:
    if isinstance(error, OSError) and isinstance(error.errno, int):
        return os.strerror(error.errno).lower()
    return printable(str(error))[:200].rstrip(".")
