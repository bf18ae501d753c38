import pytest

from tests.support.terminal import TINY_RULES


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A user with no seats yet, in a folder with a tiny rule file and a fleet for it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pond.toml").write_text(TINY_RULES)
    (tmp_path / "raft.txt").write_text("Raft A1 across")
    return tmp_path
