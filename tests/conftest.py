import os
import shutil
import signal

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from tests.support.client import Network
from tests.support.internet import internet
from tests.support.postgres import Postgres
from tests.support.providers import Edge, StandIn
from tests.support.server import RunningServer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A test that uses one of these fixtures needs no mark of its own.
MARKS = {
    "browser": "system",
    "far_apart": "system",
    "postgres": "system",
    "server": "slow",
    "start": "slow",
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out `system` and `slow` tests.")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, because a test of processes spends part of its time waiting."""
    return (yield) + (not config.getoption("quick"))


@pytest.hookimpl(tryfirst=True)  # so that `-m` sees the marks
def pytest_collection_modifyitems(config, items):
    no_node = not shutil.which("node")
    for item in items:
        for name in MARKS.keys() & item.fixturenames:
            item.add_marker(MARKS[name])
        # Fixtures such as `db` ask for PostgreSQL only when it is their parameter.
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        on_postgres = any(isinstance(value, str) and value == "postgres" for value in values)
        if on_postgres or (no_node and item.nodeid.startswith("tests/web/")):
            item.add_marker("system")
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def is_quick(item):
    return not (item.get_closest_marker("system") or item.get_closest_marker("slow"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skipped test is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def children_hear_signals():
    """`nohup` and `&` ignore signals, and children inherit that. They inherit no handler.

    As a fixture, this runs after xdist has started its workers, which so outlive a hangup too.
    """
    for name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def server(tmp_path):
    """A real `seabattle serve` on loopback, with an SQLite file of its own."""
    with RunningServer(tmp_path / "games.sqlite") as running:
        yield running


@pytest.fixture
def provider(tmp_path, monkeypatch):
    """An SSH server for `--share-via`. The keys that it is shown stay out of the user's folder."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with Edge() as edge:
        yield StandIn(edge)


@pytest.fixture
def far_apart(tmp_path):
    with internet(tmp_path) as made:
        yield made


@pytest.fixture
async def net():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield Network(session)


@pytest.fixture(scope="session")
def postgres():
    running = Postgres()
    yield running
    running.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """An empty database of each kind, as `--db` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "games.sqlite")
    return request.getfixturevalue("postgres").new_database()
