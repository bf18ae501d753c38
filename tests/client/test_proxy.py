"""The client behind a proxy. Only the proxy knows where `sea.test` is."""

import asyncio
import re
import ssl
from base64 import b64encode
from contextlib import aclosing, asynccontextmanager, suppress

import pytest

from seabattle.client.proxy import proxy_for
from seabattle.client.seat import RemoteSeat
from seabattle.client.server import reaching
from seabattle.core.errors import Refusal
from tests.support.console import seabattle
from tests.support.server import RunningServer
from tests.support.tls import certify

LOGIN = b"Proxy-Authorization: Basic " + b64encode(b"ann:s@cret")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("proxy") / "games.sqlite") as running:
        yield running


@pytest.fixture(autouse=True)
def no_proxy_yet(monkeypatch):
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@asynccontextmanager
async def proxy(server, tls=None, tunnels=True):
    """Leads every name to `server`. Like most, it wants a password and drops `Upgrade`."""
    requests = []

    async def carry(reader, writer, strip):
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(re.sub(rb"(?im)^upgrade:.*\n", b"", data) if strip else data)
        writer.close()

    async def relay(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        requests.append(" ".join(head.decode().split()[:2]))
        tunnel = head.startswith(b"CONNECT")
        if LOGIN not in head or (tunnel and not tunnels):
            status = b"403 Forbidden" if LOGIN in head else b"407 Who"
            writer.write(b"HTTP/1.1 %b\r\nContent-Length: 0\r\n\r\n" % status)
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", server.port)
        if tunnel:
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            if tls:  # it stands in for the server's own front too
                await writer.start_tls(tls)
        else:
            onward.write(re.sub(rb"(?im)^upgrade:.*\n", b"", head))
        await asyncio.gather(carry(reader, onward, not tunnel), carry(answers, writer, False))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as listener:
        yield f"http://ann:s%40cret@127.0.0.1:{listener.sockets[0].getsockname()[1]}", requests


@pytest.mark.parametrize("scheme", ["http", pytest.param("https", marks=pytest.mark.system)])
async def test_a_seat_is_played_through_the_proxy(
    server, net, folder, tmp_path, monkeypatch, scheme
):
    tls = None
    if scheme == "https":
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(*certify(tmp_path, "sea.test"))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    (tmp_path / "netrc").write_text("default login ann password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    game, _ = await net.create(server)
    async with proxy(server, tls) as (address, requests):
        monkeypatch.setenv(f"{scheme.upper()}_PROXY", address)
        link = f"{scheme}://sea.test/g/{game}"
        done = await asyncio.to_thread(seabattle, "join", link, "--name=South", typed="ahoy\n")
    assert "South says: ahoy" in done.stdout, done
    assert f"CONNECT sea.test:{443 if tls else 80}" in requests


async def test_this_computers_own_server_is_reached_directly(server, monkeypatch):
    async with proxy(server) as (address, requests):
        monkeypatch.setenv("HTTP_PROXY", address)
        async with reaching(server.url) as api:
            await api.invite()
    assert requests == []


async def test_a_refusing_proxy_is_named_and_its_password_is_not(server, net, monkeypatch):
    game, token = await net.create(server)
    async with proxy(server, tunnels=False) as (address, _):
        monkeypatch.setenv("HTTP_PROXY", address)
        async with reaching("http://sea.test") as api:
            seat, failed = RemoteSeat(api, game, token), asyncio.Event()
            seat.on_connection = lambda connected: failed.set()
            async with aclosing(seat.views()) as views:
                reading = asyncio.ensure_future(anext(views))
                await failed.wait()
                reading.cancel()
                await asyncio.wait([reading])
            assert "the proxy refused to carry a WebSocket" in seat.failure.message
        monkeypatch.setenv("HTTPS_PROXY", address.replace("cret", "crat"))
        async with reaching("https://sea.test") as api:
            with pytest.raises(Refusal, match=r"proxy 127\.0\.0\.1:\d+: the proxy answered 407"):
                await api.invite()
    async with reaching("http://sea.test") as api:
        with pytest.raises(Refusal, match=r"nothing is listening there.*NO_PROXY") as refused:
            await api.invite()
    assert "cret" not in refused.value.message


@pytest.mark.parametrize(
    ("address", "no_proxy", "proxied"),
    [
        ("http://sea.test", "", True),
        ("https://sea.test", "", False),
        ("http://localhost:8517", "", False),
        ("http://[::1]:8517", "", False),
        ("http://sea.test", "*", False),
        ("http://www.sea.test:81", "a.test, .SEA.test", False),
        ("http://undersea.test", "sea.test", True),
        ("http://sea.test:81", "sea.test:81", False),
        ("http://sea.test:82", "sea.test:81", True),
        ("http://192.168.1.20:8517", "192.168.0.0/16", False),
        ("http://192.168.1.20:8517", "10.0.0.0/8,192.168.1.2", True),
    ],
)
def test_which_servers_go_through_it(monkeypatch, address, no_proxy, proxied):
    monkeypatch.setenv("HTTP_PROXY", "gate.test:3128")
    monkeypatch.setenv("no_proxy", no_proxy)
    assert str(proxy_for(address)) == ("gate.test:3128" if proxied else "None")


@pytest.mark.parametrize("value", ["socks5://ann:secret@gate.test", "http://gate:port", "http://"])
def test_a_proxy_that_cannot_be_used_is_refused(monkeypatch, value):
    monkeypatch.setenv("HTTPS_PROXY", value)
    with pytest.raises(Refusal, match="HTTPS_PROXY must be like") as refused:
        proxy_for("https://sea.test")
    assert "secret" not in refused.value.message
