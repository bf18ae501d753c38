"""Checks from the outside that an address leads to this very server."""

import asyncio
import ssl
from functools import cache

import aiohttp
import certifi

from seabattle.sharing.failure import TunnelError, explained
from seabattle.sharing.status import MARK_HEADER, Values

_REQUEST = aiohttp.ClientTimeout(total=8)


async def wait_for_answer(address: str, mark: str, seconds: float) -> None:
    """Ask for `/healthz` until it answers with `mark`, or raise why it did not."""
    why = explained(TimeoutError())
    try:
        async with asyncio.timeout(seconds):
            while why := await _ask(address, mark):  # noqa: ASYNC110 (there is no event)
                await asyncio.sleep(0.5)
    except TimeoutError:
        # Not the address itself: someone would send it to a friend.
        raise TunnelError("bad_address", **why) from None


async def _ask(address: str, mark: str) -> Values:
    """What is wrong, if anything."""
    trust = await asyncio.to_thread(_trust)
    try:
        async with (
            aiohttp.ClientSession(timeout=_REQUEST) as session,
            session.get(
                f"{address}/healthz",
                headers={"X-Pinggy-No-Screen": "1"},  # or its warning page may answer
                ssl=trust,
                allow_redirects=False,
            ) as answer,
        ):
            if answer.headers.get(MARK_HEADER) == mark:
                return {}
            detail = f"something else answers there, with status {answer.status}"
            return {"why": "stranger", "detail": detail, "status": answer.status}
    except aiohttp.ClientConnectorCertificateError as error:
        return explained(error.certificate_error)
    except aiohttp.ClientConnectorError as error:
        return explained(error.os_error)
    except TimeoutError as error:
        return explained(error)
    except (aiohttp.ClientError, OSError, ValueError):
        return {"why": "garbled", "detail": "it gave no proper answer"}


@cache
def _trust() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # python.org's macOS build has no roots
    return context
