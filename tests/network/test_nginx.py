"""The hosting page's proxy configuration, under a real nginx."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from tests.support.client import Network
from tests.support.postgres import free_port
from tests.support.server import RunningServer, eventually

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
async def proxied(tmp_path):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    options = re.search(r"seabattle serve --host 127.0.0.1 --port 8517 (.*)", PAGE)[1].split()
    options += ["--metrics", "--limit=games-per-minute=1"]
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem"
    certify += " -addext subjectAltName=IP:127.0.0.1 -out fullchain.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with RunningServer(tmp_path / "games.sqlite", *options) as server:
        port = free_port()
        site = re.search(r"```nginx\n(.*?)```", PAGE, re.S)[1]
        site = site.replace(":8517", f":{server.port}").replace(" 443", f" 127.0.0.1:{port}")
        site = site.replace("/etc/ssl/sea.example.org", str(tmp_path))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}"
            f"http {{ access_log off; {scratch} {site} }}"
        )
        nginx = subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        try:
            await eventually(lambda: listening(port))
            trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}", trust=trust)
        finally:
            nginx.terminate()
            nginx.wait()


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
        async with one.get(f"{proxied.url}/metrics") as metrics:
            assert metrics.status == 404
