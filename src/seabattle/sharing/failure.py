"""Why a provider gave no tunnel, or stopped carrying one."""

from seabattle.core.network import cause_code, cause_of
from seabattle.sharing.status import Failure, Values

REASONS = {
    "ended": "It ended without giving an address.",
    "no_address": "No address came in {seconds} seconds.",
    "ended_early": "It ended before its address answered.",
    "bad_address": "The address that it gave does not work: {detail}.",
    "no_session": "It gave no session: {detail}.",
    "no_connection": "No connection: {detail}.",
    "no_forward": "It refused to forward a port.",
    "port_refused": "It refused to forward port {port}.",
    "key_changed": (
        "Its key has changed, so it may be an impostor. If the change is genuine, delete its "
        "line in {path}"
    ),
    "key_refused": "It does not let {user} in with Seabattle's key, which is in {path}",
    "key_damaged": "Seabattle's key is damaged. For a new one, delete {path}",
    "keys_damaged": "The list of servers' keys is damaged: {path}",
    # These are this computer's, and no provider's.
    "local_port": "{message}",
    "local_file": "{path} can't be used: {detail}.",
    "local_stopped": "Sharing has stopped, and needs starting again: {detail}",
}


class TunnelError(Exception):
    """Its text is a sentence or two for the host, to follow the provider's name."""

    def __init__(self, reason: str, /, **values: str | int | None) -> None:
        """A value named `said` holds the provider's last words."""
        said = f' It said: "{values["said"]}"' if values.get("said") else ""
        super().__init__(REASONS[reason].format(**values) + said)
        self.reason, self.values = reason, values

    def failure_of(self, provider: str) -> Failure:
        return Failure(provider, str(self), self.reason, self.values)


def explained(error: BaseException) -> Values:
    """The values that say what `error` was: a code if it has one, and a clause."""
    return {"why": cause_code(error), "detail": cause_of(error)}
