"""Which address a caller has, and which ones they are given to pass on."""

import ifaddr
import pytest

from seabattle.server.network.addresses import Address


@pytest.mark.parametrize(
    ("host", "base", "reach"),
    [
        ("localhost:1", None, "computer"),
        ("192.168.1.9:8517", "http://192.168.1.9:8517", "network"),
        ("[fd00::9]:8517", "http://[fd00::9]:8517", "network"),
        ("Laptop.local", "http://Laptop.local", "network"),
        ("100.101.2.3:8517", "http://100.101.2.3:8517", "network"),
        ("sea.example.org", "http://sea.example.org", "internet"),
    ],
)
async def test_the_invite_says_how_far_it_reaches(shared, net, host, base, reach):
    headers = {"Host": host, "X-Forwarded-Proto": "https"}
    invite = (await net.request(shared, "/api/server", headers=headers))[1]["invite"]
    assert (invite["base"], invite["reach"]) == (base or shared.url, reach)


@pytest.mark.parametrize(
    ("referrer", "base"),
    [
        ("https://sea.example.org/g/K7M2Q9XD", "https://sea.example.org"),
        ("https://sea.example.org:8443", "https://sea.example.org:8443"),
        ("javascript://sea.example.org/", None),
        ('https://sea.example.org"><b>/', None),
    ],
)
async def test_behind_a_silent_proxy_the_invite_is_what_the_caller_used(
    shared, net, referrer, base
):
    _, about = await net.request(shared, "/api/server", headers={"Referer": referrer})
    assert (about["invite"]["base"], about["caller"]) == (base or shared.url, "direct")


def test_a_public_url_is_the_invite():
    assert Address(None, 1, "https://sea.example.org").invite() == (
        "https://sea.example.org",
        [],
        "internet",
    )


async def test_a_public_url_is_the_invite_and_nobody_is_then_the_host(start, net):
    server = start("--public-url=https://sea.example.org")
    about = server.call("/api/server")
    assert (about["invite"]["base"], about["invite"]["reach"], about["caller"]) == (
        "https://sea.example.org",
        "internet",
        "direct",
    )
    assert (await net.request(server, "/api/sharing"))[0] == 403


@pytest.mark.parametrize(
    "written", ["192.0.2.1:{n}", "[2001:db8::1]:{n}", "[2001:db8::{n}]", "unknown", "_hidden{n}"]
)
async def test_a_caller_cannot_hide_behind_how_the_proxy_writes_their_address(start, net, written):
    server = start("--trust-proxy=127.0.0.1", games_per_minute=1)
    hops = [f"198.51.100.{n}, {written.format(n=n)}" for n in (1, 2)] + ["192.0.2.7:1"]
    statuses = [
        (await net.request(server, "/api/games", {}, headers={"X-Forwarded-For": hop}))[0]
        for hop in hops
    ]
    assert statuses == [201, 429, 201]


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ({"docker0": "172.17.0.1", "tailscale0": "100.101.2.3"}, "100.101.2.3"),
        ({"bridge100": "192.168.64.1", "utun4": "100.101.2.3"}, "100.101.2.3"),
        ({"Tailscale Tunnel": "100.101.2.3", "Wi-Fi": "10.0.0.5"}, "10.0.0.5"),
    ],
)
def test_tailscales_address_is_named_and_outranks_a_containers(monkeypatch, adapters, best):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    address = Address(None, 8517, None)
    assert address.invite().base == f"http://{best}:8517"
    assert address.tailscale() == "http://100.101.2.3:8517"


def test_a_carriers_address_is_not_taken_for_tailscales(monkeypatch):
    found = [ifaddr.Adapter("wwan0", "wwan0", [ifaddr.IP("100.101.2.3", 24, "wwan0")])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert Address(None, 8517, None).tailscale() is None
