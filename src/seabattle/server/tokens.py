"""Makes and checks the secrets that hold a seat or a profile. Only their hashes are kept."""

import hashlib
import re
import secrets
from hmac import compare_digest
from random import SystemRandom

from seabattle.core.codes import new_code
from seabattle.core.errors import Refusal
from seabattle.core.game import Game


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_for_key(invitation: str, key: str) -> str:
    """The same for the same game or pass and key, so a repeated request finds its own seat."""
    return digest(f"join {invitation} {key}")[:32]


def new_pass() -> str:
    return new_code(SystemRandom())


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def device_of(secret: str | None) -> str:
    """The name under which a profile's secret is stored."""
    if secret is None or not re.fullmatch(r"[!-~]{22,100}", secret):
        raise Refusal("bad_token.profile")
    return digest(f"profile {secret}")


def seat_of(game: Game, token: str) -> int:
    key = digest(token)
    for player in game.players:
        if player and any(compare_digest(key, known) for known in player.keys):
            return player.seat
    raise Refusal("bad_token")
