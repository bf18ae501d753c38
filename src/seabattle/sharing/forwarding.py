"""Carries one visitor's connection from the SSH server to the local port.

asyncssh's own forwarder keeps megabytes for a visitor who does not read, for as long as they stay.
This one keeps little, so the backlog builds up in the server, which charges for it.
"""

import asyncio
import socket
from contextlib import suppress

import asyncssh

WINDOW = 256 * 1024  # what a visitor may send ahead
_PIECE = 16 * 1024
_PATIENCE = 60  # seconds for a visitor to take one piece


async def forward(
    port: int, reader: asyncssh.SSHReader[bytes], writer: asyncssh.SSHWriter[bytes]
) -> None:
    writer.channel.set_write_buffer_limits(_PIECE)
    try:
        with suppress(OSError, asyncssh.Error), socket.socket() as local:
            local.setblocking(False)
            for option in (socket.SO_RCVBUF, socket.SO_SNDBUF):
                local.setsockopt(socket.SOL_SOCKET, option, 4 * _PIECE)
            local.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await asyncio.get_running_loop().sock_connect(local, ("127.0.0.1", port))
            inward = asyncio.create_task(_inward(reader, local))
            try:
                await _outward(local, writer)
                writer.close()
                await asyncio.wait_for(writer.wait_closed(), _PATIENCE)
            finally:
                inward.cancel()
                await asyncio.wait([inward])
    finally:
        writer.channel.abort()


async def _inward(reader: asyncssh.SSHReader[bytes], local: socket.socket) -> None:
    with suppress(OSError, asyncssh.Error):
        while data := await reader.read(_PIECE):
            await asyncio.get_running_loop().sock_sendall(local, data)
    with suppress(OSError):
        local.shutdown(socket.SHUT_WR)  # the server then closes, which ends `_outward`


async def _outward(local: socket.socket, writer: asyncssh.SSHWriter[bytes]) -> None:
    while data := await asyncio.get_running_loop().sock_recv(local, _PIECE):
        writer.write(data)
        async with asyncio.timeout(_PATIENCE):
            await writer.drain()
