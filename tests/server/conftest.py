from contextlib import ExitStack

import pytest

from tests.support.server import RunningServer


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One server for the many tests that only make games of their own on it."""
    with RunningServer(tmp_path_factory.mktemp("shared") / "games.sqlite") as running:
        yield running


@pytest.fixture
def start(tmp_path):
    """Starts a server with options, and with limits given as keywords."""
    with ExitStack() as stack:

        def start(*options, db=tmp_path / "games.sqlite", **limits):
            options += tuple(f"--limit={name}={value}" for name, value in limits.items())
            return stack.enter_context(RunningServer(db, *options))

        yield start
