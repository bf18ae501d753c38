"""PostgreSQL as people have it: providers' URLs, poolers, and other defaults."""

import asyncio

import pytest

from seabattle.core import events as ev
from seabattle.store.copying import copy_games
from seabattle.store.opening import open_store
from seabattle.store.presence import Headcount
from tests.store.test_stores import HELLO, refusal_of
from tests.support.console import seabattle
from tests.support.postgres import Postgres
from tests.support.server import eventually


async def assert_works(url):
    async with open_store(url) as store:
        start = len(await store.log.read("A"))
        await store.log.append("A", start, HELLO)
        assert await store.log.read("A", start) == HELLO


@pytest.mark.parametrize(
    "rest",
    [
        "{at}/none?user=me@corp&password=hunter2",
        "{at}/none?password=hunter2@x",
        "sea@{at}/none?sslpassword=a@hunter2",
        "sea@{at}/postgres?password=a&hunter2=b",
        "sea@{at}/postgres?password=a&hunter2",
        "sea@{at}/postgres&password=hunter2",
        "sea@{at}/postgres?sslmode=disable?password=hunter2",
        "{at}/postgres?user=me;PWD=hunter2",
        "me%3Ahunter2@{at}/postgres",
        "me:a@hunter2@{at}/postgres",
        "me:[hunter2]@{at}/postgres",
        "{at}/hunter2@127.0.0.1/postgres",
        "sea@{at}/postgres?hunter2=a@127.0.0.1/postgres",
        "127.0.0.1:hunter2#a@{at}/postgres",
        "127.0.0.1:hunter2/postgres",
        "me:hunter2@127.0.0.1:99999/postgres",
        "me:hunter2@{at},,/postgres",
        "me:hunter2@{at}/\udcff",
    ],
)
async def test_no_refusal_shows_a_password(postgres, rest):
    url = "postgresql://" + rest.format(at=f"127.0.0.1:{postgres.port}")
    assert "hunter2" not in await refusal_of(url)


async def test_a_plain_url_is_named_and_its_error_quoted(postgres):
    place = f"127.0.0.1:{postgres.port}/none"
    message = await refusal_of(f"postgresql://sea:hunter2@{place}?sslmode=disable")
    assert message == f'postgresql://{place} can\'t be used: database "none" does not exist.'


@pytest.mark.parametrize(
    "arguments",
    [
        ["copy", "postgresql://127.0.0.1:{port}/none?user=me@corp&password=hunter2", "b"],
        ["copy", "a", "b", "postgresql://me:hunter2@127.0.0.1/games"],
        ["copy", "host=127.0.0.1", "user=me", "password=hunter2"],
        ["postgresql://me:hunter2\\@127.0.0.1/games"],
        ["play", "postgresql://me:hunter2@127.0.0.1/games"],
        ["serve", "--port=postgresql://me:hunter2@127.0.0.1/games"],
    ],
)
def test_no_command_shows_a_password(postgres, arguments, tmp_path):
    done = seabattle(*(word.format(port=postgres.port) for word in arguments), cwd=tmp_path)
    assert "Error" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr


async def test_libpqs_parameters_are_taken(postgres):
    url = postgres.new_database()
    postgres.sql(url, "CREATE SCHEMA one; CREATE SCHEMA other")
    for query in (
        "connect_timeout=10&channel_binding=prefer&gssencmode=disable&sslcertmode=allow",
        "keepalives=1&keepalives_idle=30&keepalives_interval=9&keepalives_count=3&sslsni=1",
        "client_encoding=latin1&target_session_attrs=read-write&application_name=mine&ssl=false",
        "options=-c%20search_path%3Done",
        "search_path=other",
    ):
        await assert_works(f"{url}?{query}")
    for schema in ("one", "other"):
        assert postgres.sql(url, f"SELECT count(*) FROM {schema}.seabattle_events") == "1"


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        ("gssencmode=require", "can't do what gssencmode asks"),
        ("require_auth=scram-sha-256", "can't do what require_auth asks"),
        ("channel_binding=require", "rejected SSL"),
        ("ssl=true", "rejected SSL"),
    ],
)
async def test_a_demand_for_security_is_not_dropped(postgres, demand, words):
    assert words in await refusal_of(f"{postgres.new_database()}?{demand}")


@pytest.mark.system
async def test_channel_binding_and_system_roots_check_the_certificate(monkeypatch):
    postgres = Postgres()
    try:
        certificate = postgres.use_tls()
        url = postgres.new_database()
        bound = f"{url}?sslmode=require&channel_binding=require"
        assert "sslrootcert=FILE" in await refusal_of(bound)
        assert "verify failed" in await refusal_of(f"{url}?sslrootcert=system")
        await assert_works(f"{bound}&sslrootcert={certificate}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await assert_works(bound)
        await assert_works(f"{url}?sslrootcert=system")
        assert "mismatch" in await refusal_of(bound.replace("127.0.0.1", "localhost"))
    finally:
        postgres.remove()


async def test_two_nodes_work_through_pgbouncer_in_session_mode(postgres):
    with postgres.pgbouncer(postgres.new_database(), "pool_mode = session") as url:
        async with open_store(url) as one, open_store(url) as other:
            heard = []
            one.db.on_change = other.db.on_change = heard.append
            listeners = [asyncio.create_task(node.db.listen()) for node in (one, other)]
            await eventually(lambda: heard == [None, None])
            await one.log.append("A", 0, HELLO)
            await eventually(lambda: "A" in heard)
            assert await other.log.read("A") == HELLO
            for listener in listeners:
                listener.cancel()
        await assert_works(url)


@pytest.mark.parametrize("mode", ["transaction", "statement"])
async def test_pgbouncers_other_modes_are_named(postgres, mode):
    with postgres.pgbouncer(postgres.new_database(), f"pool_mode = {mode}") as url:
        for _ in range(2):
            assert "pool_mode = session" in await refusal_of(url)


@pytest.mark.parametrize("level", ["serializable", "repeatable read"])
async def test_a_strict_isolation_level_fails_nothing(postgres, level):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    postgres.sql(url, f"ALTER DATABASE {name} SET default_transaction_isolation = '{level}'")

    async def serve(game):
        async with open_store(url) as node:
            for at in range(50):
                await asyncio.gather(node.beat(), node.log.append(game, at, HELLO))

    await asyncio.gather(*map(serve, "ABC"))


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
async def test_any_text_fits_a_database_of_another_encoding(postgres, encoding, tmp_path):
    url = postgres.new_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    talk = [ev.Spoke(0, text) for text in ("Ann’s ⚓", "🚢é\x01\x7f\x80", "\\u00e9 \\é \\\\u00e9")]
    listing = '{"name":"Ann’s ⚓"}'
    async with open_store(url) as store, open_store(url) as peer:
        # As it is stored with no escapes.
        old = """'{"type":"spoke","seat":0,"text":"Zo' || chr(235) || '"}'"""
        if encoding == "LATIN1":
            postgres.sql(url, f"INSERT INTO seabattle_events VALUES ('OLD', 0, 0, {old})")
            assert await store.log.read("OLD") == [ev.Spoke(0, "Zoë")]
        async with open_store(str(tmp_path / "source")) as source:
            await source.log.append("A", 0, talk)
            await copy_games(source, store)
            assert await store.log.rows("A") == await source.log.rows("A")
        await store.beat()
        await store.presence.report({"A": Headcount(1, listing=listing)})
        assert await peer.presence.listings_elsewhere(1) == {"A": listing}
