"""Keeps out of the log what clients can cause at will."""

import errno
import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError

from seabattle.server.rates import Rate

_CLIENTS_FAULTS = (HttpProcessingError, ConnectionError, web.RequestPayloadError)
_warnings = Rate(1, "warnings")


def quieten_logs() -> None:
    """aiohttp and asyncio log each such fault, with a traceback and the sender's own bytes."""
    for name in ("aiohttp.server", "asyncio"):
        logging.getLogger(name).addFilter(_is_worth_logging)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
        record.msg = "Connections are waiting: the limit on open files is reached (ulimit -n)."
        record.args = record.exc_info = None
        return _warnings.allows(errno.EMFILE)
    return not isinstance(error, _CLIENTS_FAULTS)
