import asyncio

import asyncssh

from seabattle.sharing import forwarding


class _Open(asyncssh.SSHServer):
    def begin_auth(self, username):
        return False

    def server_requested(self, host, port):
        return True


async def test_a_visitor_who_never_reads_is_let_go(monkeypatch):
    monkeypatch.setattr(forwarding, "_PATIENCE", 0.5)
    ending = asyncio.get_running_loop().create_future()

    async def pour(_, writer):
        writer.write(bytes(50_000_000))
        ending.set_result(await asyncio.gather(writer.drain(), return_exceptions=True))

    key = asyncssh.generate_private_key("ssh-ed25519")
    async with (
        await asyncio.start_server(pour, "127.0.0.1", 0) as local,
        asyncssh.listen("127.0.0.1", 0, server_factory=_Open, server_host_keys=[key]) as provider,
        asyncssh.connect(
            "127.0.0.1", provider.get_port(), known_hosts=None, client_keys=None, config=None
        ) as ssh,
    ):
        port = local.sockets[0].getsockname()[1]
        public = await ssh.start_server(
            lambda *_: lambda *ends: forwarding.forward(port, *ends), "127.0.0.1", 0
        )
        _, visitor = await asyncio.open_connection("127.0.0.1", public.get_port())
        (error,) = await asyncio.wait_for(ending, 30)
        assert isinstance(error, ConnectionError)
        visitor.transport.abort()
