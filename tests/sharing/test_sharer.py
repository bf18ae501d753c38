"""The life of a tunnel through an SSH server of one's own, with its waits made short."""

import asyncio
import stat
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from seabattle.core.errors import Refusal
from seabattle.server.running import serving
from seabattle.server.settings import Settings
from seabattle.sharing import retrying, tunnel
from seabattle.sharing.providers import SshServer, own_server
from tests.support.postgres import free_port
from tests.support.providers import StandIn
from tests.support.server import eventually

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "data" / "seabattle" / "sharing"
    path.mkdir(parents=True)
    return path


@pytest.fixture
async def share(provider, tmp_path, monkeypatch):
    monkeypatch.setattr(retrying, "FIRST_PAUSE", 0.02)
    async with AsyncExitStack() as stack:

        async def share(url=provider.url):
            db = str(tmp_path / "games.sqlite")
            settings = Settings(db, "127.0.0.1", 0, share_via=own_server(url))
            sharer = (await stack.enter_async_context(serving(settings))).sharer
            sharer.seen = []
            sharer.watchers.append(lambda _, status: sharer.seen.append(status))
            await sharer.start()
            await eventually(lambda: sharer.status.state in ("on", "failed"))
            return sharer

        yield share


def cause(sharer):
    assert not any(status.address for status in sharer.seen)
    (failure,) = sharer.status.failures
    return failure.cause


async def test_the_address_comes_last_and_the_key_is_private(share, provider, folder):
    sharer = await share()
    assert [(status.state, status.address) for status in sharer.seen] == [
        ("connecting", None),
        ("checking", None),
        ("on", f"http://{provider.name(None, 0)}"),
    ]
    assert provider.users == ["ann"]
    assert stat.S_IMODE((folder / "key").stat().st_mode) == 0o600


async def test_an_address_with_no_line_end_is_taken(share, provider):
    provider.says = "HTTP://{name}"
    assert (await share()).status.address == f"http://{provider.name(None, 0)}"


async def test_the_users_own_ssh_settings_are_not_read(share, tmp_path, monkeypatch):
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh" / "config").write_text("Host *\nProxyCommand false\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert (await share()).status.state == "on"
    assert [path.name for path in (tmp_path / ".ssh").iterdir()] == ["config"]


@pytest.mark.parametrize(
    ("mode", "words"),
    [
        ("refuse key", "does not let ann in with Seabattle's key, which is in /"),
        ("refuse forward", 'It refused to forward a port. It said: "Too many tunnels today"'),
        ("quit", 'It ended without giving an address. It said: "Too many tunnels today"'),
        ("hang", "No address came in 3 seconds."),
        ("dead address", "does not work: something else answers there, with status 503."),
    ],
)
@pytest.mark.slow
async def test_a_failure_is_explained_and_tried_again(share, provider, monkeypatch, mode, words):
    monkeypatch.setattr(tunnel, "ADDRESS_SECONDS", 3)
    monkeypatch.setattr(tunnel, "ANSWER_SECONDS", 3)
    provider.mode = mode
    sharer = await share()
    assert words in cause(sharer)
    provider.mode = "work"
    await eventually(lambda: sharer.status.address)


async def test_a_closed_port_and_a_silent_one_are_explained(share, provider, monkeypatch):
    monkeypatch.setattr(tunnel, "ADDRESS_SECONDS", 2)
    assert "nothing is listening" in cause(await share(f"ssh://127.0.0.1:{free_port()}"))
    assert "No address came" in cause(await share(f"ssh://{provider.name(None, 0)}"))


@pytest.mark.slow
async def test_the_address_of_another_seabattle_is_not_taken(share, provider, server, monkeypatch):
    monkeypatch.setattr(tunnel, "ANSWER_SECONDS", 3)
    provider.says = f"{server.url} is the first address\n"
    assert "something else answers there, with status 200" in cause(await share())


async def test_a_host_key_is_trusted_once_and_a_change_is_refused(share, provider, folder):
    await (await share()).stop()
    known = folder / "known_hosts"
    (line,) = known.read_text().splitlines()
    assert line.startswith(f"[127.0.0.1]:{provider.port} ssh-ed25519 ")
    impostor = StandIn(provider.edge)
    known.write_text("\ufeff" + line.replace(str(provider.port), str(impostor.port), 1) + "\r\n")
    refusal = cause(await share(impostor.url))
    assert "Its key has changed" in refusal and str(known) in refusal
    assert impostor.users == []


async def test_a_new_server_is_added_to_a_list_that_was_edited(share, provider, folder):
    (folder / "known_hosts").write_text("# no line end")
    await (await share()).stop()
    assert (folder / "known_hosts").read_text().splitlines()[-1].startswith("[127.0.0.1]")


@pytest.mark.parametrize("name", ["key", "known_hosts"])
async def test_a_damaged_file_is_named_and_kept(share, folder, name):
    (folder / name).write_bytes(b"\xff nonsense")
    assert str(folder / name) in cause(await share())
    assert (folder / name).read_bytes() == b"\xff nonsense"


async def test_a_folder_that_cannot_be_made_is_named(share, folder):
    folder.rmdir()
    folder.touch()
    assert f"{folder} can't be used" in cause(await share())


async def test_the_last_address_is_read_from_its_sample(share, folder):
    (folder / "address-1.json").write_bytes((SAMPLES / "address-format-1.json").read_bytes())
    assert (await share()).status.moved


async def test_an_address_that_dies_on_a_live_connection_is_replaced(share, provider, monkeypatch):
    monkeypatch.setattr(tunnel, "CHECK_SECONDS", 0.1)
    monkeypatch.setattr(tunnel, "SILENCE_SECONDS", 2)
    sharer = await share()
    old = sharer.status.address
    provider.move()
    provider.edge.routes.clear()
    await eventually(lambda: sharer.status.address not in (None, old))
    assert sharer.status.moved


async def test_an_impatient_host_gets_one_tunnel_or_none(share, provider):
    sharer = await share()
    await asyncio.gather(sharer.start(), sharer.stop(), sharer.start(), sharer.start())
    await eventually(lambda: sharer.status.address and len(provider.connections) == 1)
    for pause in (0, 0.001, 0.01, 0.03, 0.1):
        await sharer.stop()
        await sharer.start()
        await asyncio.sleep(pause)
    await sharer.stop()
    await eventually(lambda: not provider.connections)
    assert sharer.status.state == "off"


@pytest.mark.parametrize(
    ("text", "server"),
    [
        ("ssh://ann@sea.example.org", ("sea.example.org", 22, "ann")),
        (" SSH://Ann@Sea.Example.org:2222/\r\n", ("sea.example.org", 2222, "Ann")),
        ("a%40b@[fd00::1]:2", ("fd00::1", 2, "a@b")),
    ],
)
def test_a_server_is_read_as_people_write_it(text, server):
    assert own_server(text).via == SshServer(*server, forward=0)


@pytest.mark.parametrize(
    "text",
    [
        "ssh://",
        "https://a.example",
        "ssh://a:99999",
        "ssh://a/b",
        "ssh://a:hunter2@b",
        "a b",
        "a..b",
    ],
)
def test_a_bad_server_is_refused_with_an_example_and_no_password(text):
    with pytest.raises(Refusal, match="such as ssh://") as refused:
        own_server(text)
    assert "hunter2" not in refused.value.message
