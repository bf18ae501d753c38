"""The hosting page's proxy configurations, under a real nginx and a real Caddy."""

import asyncio
import re
import shutil
import ssl
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.client import Network
from tests.support.postgres import free_port
from tests.support.server import RunningServer
from tests.support.tls import caddy, certify, daemon, listening

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")

pytestmark = pytest.mark.system


def start_nginx(folder, site, port):
    if not NGINX:
        pytest.skip("nginx is not installed")
    site = site.replace(" 443", f" 127.0.0.1:{port}")
    site = site.replace("/etc/ssl/sea.example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}"
        f"http {{ access_log off; {scratch} {site} }}"
    )
    command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return daemon(command, lambda: listening(port))


def start_caddy(folder, site, port):
    site = site.replace("sea.example.org {", f"https://:{port} {{\nbind 127.0.0.1")
    return caddy(folder, site, lambda: listening(port))


@pytest.fixture(params=["nginx", "caddy"])
def proxied(request, tmp_path):
    options = re.search(r"seabattle serve --host 127.0.0.1 --port 8517 (.*)", PAGE)[1].split()
    options += ["--metrics", "--limit=games-per-minute=1"]
    trust = ssl.create_default_context(cafile=certify(tmp_path)[0])
    start = {"nginx": start_nginx, "caddy": start_caddy}[request.param]
    site = re.search(f"```{request.param}\n(.*?)```", PAGE, re.S)[1]
    with RunningServer(tmp_path / "games.sqlite", *options) as server:
        port = free_port()
        with start(tmp_path, site.replace(":8517", f":{server.port}"), port):
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}", trust=trust)


def session_from(address, proxy):
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=proxy.trust, local_addr=(address, 0))
    )


async def test_a_game_is_played_over_tls_and_each_caller_has_their_own_limits(proxied):
    async with session_from("127.0.0.2", proxied) as one, session_from("127.0.0.3", proxied) as two:
        net = Network(one)
        invite = (await net.request(proxied, "/api/server"))[1]["invite"]
        assert (invite["base"], invite["reach"]) == ("https://sea.example.org", "internet")
        first, second = await net.battle(proxied, rules="fog")
        outcome, _ = await asyncio.gather(first.play_out(), second.play_out())
        assert outcome["reason"] == "sunk"
        disguise = {"X-Forwarded-For": "192.0.2.1"}
        assert (await net.request(proxied, "/api/games", {}, headers=disguise))[0] == 429
        assert (await Network(two).request(proxied, "/api/games", {}))[0] == 201
        assert (await net.request(proxied, "/api/sharing"))[0] == 403
        async with one.get(f"{proxied.url}/metrics") as metrics:
            assert metrics.status == 404
