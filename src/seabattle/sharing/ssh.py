"""A tunnel as an SSH remote forward. It uses none of the user's SSH keys, agent or settings."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import asyncssh

from seabattle.sharing import forwarding
from seabattle.sharing.failure import TunnelError, explained
from seabattle.sharing.folder import Folder
from seabattle.sharing.output import Output
from seabattle.sharing.providers import SshServer

_KEEPALIVE_SECONDS = 8  # after three with no answer, the connection counts as dropped
_EXCUSE_SECONDS = 0.5  # for a server to say why it has refused


class _FirstUse(asyncssh.SSHClient):
    """Trusts a server's key the first time, and only that key from then on."""

    def __init__(self, known_hosts: Path, name: str, is_known: bool) -> None:
        self._known_hosts = known_hosts
        self._name = name
        self._is_known = is_known

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        if not self._is_known:
            gap = b"" if self._known_hosts.read_bytes()[-1:] in b"\n" else b"\n"
            with self._known_hosts.open("ab") as file:
                file.write(gap + self._name.encode() + b" " + key.export_public_key())
        return not self._is_known


@asynccontextmanager
async def ssh_tunnel(server: SshServer, port: int, folder: Folder) -> AsyncIterator[Output]:
    forward = folder.number if server.forward is None else server.forward
    connection = await _connect(server, folder)
    try:
        # Both at once, as OpenSSH asks for them: srv.us confirms a forward only when it has a
        # session to print to, and ends a session that has no forward.
        listener, session = await asyncio.gather(
            connection.start_server(
                lambda *_: partial(forwarding.forward, port),
                "localhost",
                forward,
                window=forwarding.WINDOW,
            ),
            connection.create_process(stderr=asyncssh.STDOUT, encoding=None),
            return_exceptions=True,
        )
        if isinstance(session, BaseException):
            raise TunnelError("no_session", **explained(session))

        stdout: asyncssh.SSHReader[Any] = session.stdout  # bytes, whatever its annotations say

        async def read(most: int) -> bytes:
            try:
                data: bytes = await stdout.read(most)
            except (asyncssh.Error, OSError):
                return b""
            return data

        # A forward outlives its session, so a server may print the address and exit.
        output = Output(read, connection.wait_closed)
        if isinstance(listener, BaseException):
            with suppress(TimeoutError):
                await asyncio.wait_for(output.end(), _EXCUSE_SECONDS)
            reason = "port_refused" if forward else "no_forward"
            raise TunnelError(reason, port=str(forward), said=output.last_words)
        yield output
    finally:
        connection.abort()


async def _connect(server: SshServer, folder: Folder) -> asyncssh.SSHClientConnection:
    key, public = _own_key(folder)
    known_hosts = folder.file("known_hosts", b"")
    name = server.host if server.port == 22 else f"[{server.host}]:{server.port}"
    trusted = _known_keys(known_hosts, name)
    try:
        return await asyncssh.connect(
            server.host,
            server.port,
            username=server.user,
            client_factory=lambda: _FirstUse(known_hosts, name, bool(trusted)),
            known_hosts=(trusted, [], []),
            client_keys=[key],
            password="",  # Pinggy may ask for one, and takes none
            config=None,
            agent_path=None,
            gss_host=None,
            x509_trusted_certs=None,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )
    except asyncssh.HostKeyNotVerifiable:
        raise TunnelError("key_changed", path=str(known_hosts)) from None
    except asyncssh.PermissionDenied:
        raise TunnelError("key_refused", user=server.user, path=str(public)) from None
    except (asyncssh.Error, OSError) as error:
        raise TunnelError("no_connection", **explained(error)) from None


def _own_key(folder: Folder) -> tuple[asyncssh.SSHKey, Path]:
    """The key, and the file of its public half."""
    fresh = asyncssh.generate_private_key("ssh-ed25519", comment="seabattle")
    path = folder.file("key", fresh.export_private_key())
    try:
        key = asyncssh.import_private_key(path.read_bytes())
    except ValueError:
        raise TunnelError("key_damaged", path=str(path)) from None
    public = folder.path / "key.pub"
    public.write_bytes(key.export_public_key())
    return key, public


def _known_keys(known_hosts: Path, name: str) -> list[asyncssh.SSHKey]:
    try:
        known = asyncssh.import_known_hosts(known_hosts.read_text("utf-8-sig"))
    except ValueError:
        raise TunnelError("keys_damaged", path=str(known_hosts)) from None
    return list(known.match(name, "", None)[0])
