"""Keeps out of the log what clients can cause at will."""

import logging

from aiohttp import web
from aiohttp.http import HttpProcessingError

_CLIENTS_FAULTS = (HttpProcessingError, ConnectionError, web.RequestPayloadError)


def filter_logs() -> None:
    """aiohttp and asyncio log each such fault, with a traceback and the sender's own bytes."""
    for name in ("aiohttp.server", "asyncio"):
        logging.getLogger(name).addFilter(_is_worth_logging)
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], _CLIENTS_FAULTS))
