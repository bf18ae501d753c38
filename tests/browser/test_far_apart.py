"""A host and a friend with no route between them, through OpenSSH's server and a TLS proxy."""

import re
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import Error, expect

from tests.browser import players as on
from tests.browser.checks import PHONE
from tests.browser.conftest import page_on
from tests.support.internet import HOST_ADDRESS

PAGE = (Path(__file__).parents[2] / "docs" / "sharing.md").read_text("utf-8")


@pytest.fixture
def pages(far_apart, browser, tmp_path):
    host = page_on(far_apart.host.run, browser, tmp_path / "host", far_apart.stack)
    phone = PHONE | {"ignore_https_errors": True}
    return host, page_on(
        far_apart.friend.run, browser, tmp_path / "phone", far_apart.stack, **phone
    )


def invite_link(host):
    field = host.get_by_role("textbox", name="Invite link")
    expect(field).to_have_value(re.compile("^https://"))
    return field.input_value()


def test_one_press_brings_a_friend_from_anywhere_for_a_whole_game(far_apart, pages):
    host, friend = pages
    name = far_apart.srv_us_names[0]
    says = f"echo Support: https://discord.gg/6YnHXskF4a; echo 1: https://{name}/; exec cat"
    site = f"{name}:443 {{\nreverse_proxy 127.0.0.1:1\n}}"
    sshd = far_apart.sshd_and_caddy("nomatch", f"ForceCommand {says}", site)
    server = far_apart.serve()
    with pytest.raises(Error, match="ERR_ADDRESS_UNREACHABLE"):
        friend.goto(f"http://{HOST_ADDRESS}:{server.port}")

    host.goto(server.url)
    path = on.invite(host, "fog")
    expect(host.get_by_text(re.compile("carried by srv.us.*can read its traffic"))).to_be_visible()
    host.get_by_role("button", name="My friend is somewhere else").dblclick()
    assert invite_link(host) == f"https://{name}{path}"
    friend.goto(invite_link(host))
    on.join(friend)
    first, second = on.begin(host, friend)

    for connection in psutil.Process(sshd.pid).children(recursive=True):
        connection.kill()
    server.expect("The tunnel has dropped")
    on.say(friend, "Ahoy from far away")
    expect(on.log(host)).to_contain_text("Ahoy from far away")
    on.win(first, second)
    expect(friend.get_by_role("textbox", name="Permanent link")).to_have_value(
        f"https://{name}{path}#result"
    )


def test_the_recipe_for_an_ssh_server_of_ones_own(far_apart, pages):
    host, friend = pages
    settings, site = (re.search(f"```{kind}\n(.*?)```", PAGE, re.S)[1] for kind in ("ssh", "caddy"))
    far_apart.sshd_and_caddy("tunnel", settings, site.replace(" {", ":443 {"))
    server = far_apart.serve(*re.search(r"seabattle serve (--share-via.*)", PAGE)[1].split())
    host.goto(server.url)
    path = on.invite(host)
    assert invite_link(host) == f"https://sea.example.org{path}"
    friend.goto(invite_link(host))
    on.join(friend)
    on.shoot(on.begin(host, friend)[0], "B7")
