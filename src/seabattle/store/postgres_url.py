"""A `postgresql://` URL as libpq takes it: what asyncpg is given, and what a message may show."""

import os
import re
import ssl
from urllib.parse import parse_qsl, unquote, urlencode

import certifi

from seabattle.core.errors import Refusal
from seabattle.core.text import printable

# asyncpg would send these to the server as settings, which it would refuse.
_IGNORED = re.compile(
    r"keepalives(_idle|_interval|_count)?|tcp_user_timeout|load_balance_hosts|client_encoding"
    r"|fallback_application_name|sslcompression|sslsni|gssdelegation|m(in|ax)_protocol_version"
    r"|pgbouncer|supa"
)
# What asyncpg can't do, and the values that don't insist on it.
_UNSUPPORTED = {
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "hostaddr": (),
}
_PARTS = re.compile(r"\w+://(?:([^/?#]*)@)?([^?#]*)\??([^#]*)(.*)", re.DOTALL)
_HOST = r"(?:[\w.%-]*|\[[\w:.%]+\])(?::[0-9]{1,5})?"
_PLAIN_PLACE = re.compile(rf"{_HOST}(?:,{_HOST})*(?:/[\w.-]*)?")


class PostgresUrl:
    def __init__(self, url: str) -> None:
        parts = _PARTS.fullmatch(re.sub(r"[\t\r\n]", "", url))  # as any reader of URLs does
        assert parts is not None
        login, place, query, fragment = parts.groups("")
        # A password with a bare / ? # or & in it spills into the parts that follow it.
        others = re.sub(r"(^|&)(user|password|sslpassword)=[^&]*", "", query) + fragment
        plain = _PLAIN_PLACE.fullmatch(place) and "@" not in others
        self.name = f"postgresql://{place if plain else '...'}"
        user = unquote(login.partition(":")[0])
        secret = ":" in user or re.search(r"(?i)passw|pwd|secret", unquote(user + place + query))
        self._may_be_quoted = plain and not secret

        try:
            url.encode()  # asyncpg crashes on an argument's stray bytes
            options = dict(parse_qsl(query, strict_parsing=True))
            self.connect_timeout = max(0, int(options.pop("connect_timeout", 0)))
        except ValueError:
            raise self.unreadable() from None
        self._binds = options.pop("channel_binding", "prefer") not in ("disable", "prefer")
        self._drop_unsupported(options)
        self._choose_tls(options)
        options.setdefault("application_name", "seabattle")
        self.dsn = f"postgresql://{login.replace('@', '%40')}@{place}?{urlencode(options)}"

    def unreadable(self) -> Refusal:
        return Refusal("bad_store.url", name=self.name)

    def unusable(self, error: Exception) -> Refusal:
        if isinstance(error, TimeoutError):
            cause = "no answer in time"
        elif self._may_be_quoted:
            cause = printable(str(error))
        else:  # the error's words may repeat any part of the URL, so give only its kind
            cause = type(error).__name__
        refusal = Refusal("store_failed.unusable", name=self.name, detail=cause)
        if self._binds and isinstance(error, ssl.SSLError | ConnectionError):
            return Refusal("context.certificate", cause=refusal)
        return refusal

    def _drop_unsupported(self, options: dict[str, str]) -> None:
        for key in list(options):
            if _IGNORED.fullmatch(key):
                del options[key]
            elif key in _UNSUPPORTED and options.pop(key) not in _UNSUPPORTED[key]:
                raise Refusal("bad_store.option", key=key, name=self.name)

    def _choose_tls(self, options: dict[str, str]) -> None:
        for key in ("ssl", "requiressl"):  # older ways to write sslmode
            if options.pop(key, "0") not in ("0", "false"):
                options.setdefault("sslmode", "require")
        authority = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
        # asyncpg has no channel binding. A checked certificate keeps out the same impostors.
        if self._binds or authority == "system":
            options["sslmode"] = "verify-full"
            if authority in (None, "system"):
                options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
