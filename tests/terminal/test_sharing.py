"""`host` through a tunnel, with a friend at another terminal."""

import pytest

from tests.support.console import seabattle
from tests.support.terminal import Talk

HOST = ("host", "pond.toml", "--host=127.0.0.1", "--db=hosted.sqlite", "--name=North")
RAFT = ("--fleet", "raft.txt")

pytestmark = pytest.mark.slow


def test_a_friend_joins_from_anywhere_and_is_brought_back_after_a_move(provider, home):
    elsewhere = {"XDG_DATA_HOME": str(home / "friend")}
    with Talk(*HOST, *RAFT, "--no-hurry", "--share-via", provider.url) as north:
        north.expect("carried by 127.0.0.1, which can read its traffic")
        address = north.expect(r"Friends anywhere can open (\S+) ")[1]
        link = north.link()
        assert link.startswith(address)
        with Talk("join", link, "--name=South", *RAFT, **elsewhere) as south:
            south.expect("There is no hurry")
            south.type("/link")
            south.expect("Only the host")
            north.expect("South has joined")
            provider.move()
            provider.drop()
            south.expect("Ask the host for a new link")
        north.expect("The address has changed(?s:.*)Send South this link")
        back = north.expect(r"(http\S+#pass=\S+)\s")[1]
        assert not set(back) & set("&;|?*$"), "a shell would act on it"
        with Talk("join", back, **elsewhere) as south:
            south.expect("The host's link to your seat was used")
            north.expect("The link to South's seat was used")
            south.type("/ships")
            south.expect("Your fleet: Raft A1 across")
        spent = seabattle("join", back)
        assert spent.returncode == 2 and "already been used" in spent.stderr


def test_when_sharing_fails_the_game_goes_on_and_the_link_follows_later(provider):
    provider.mode = "refuse key"
    with Talk(*HOST, *RAFT, "--share-via", provider.url) as north:
        north.expect("Sharing failed(?s:.*)does not let ann in")
        local = north.link()
        provider.mode = "work"
        address = north.expect(r"Friends anywhere can open (\S+) ")[1]
        assert north.link() == f"{address}/g/{local[-8:]}" != local


def test_no_hurry_and_a_clock_are_refused_together():
    done = seabattle(*HOST, "--no-hurry", "--clock=60")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no hurry can't have a clock" in done.stderr
