import pytest

from seabattle.client.saved_seats import SavedSeats


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Where this test's user keeps seats."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    SavedSeats()
    return tmp_path / "data" / "seabattle" / "seats"
