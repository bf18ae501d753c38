import pytest

from seabattle.core.errors import Refusal
from seabattle.files.saving import beside, check_replaceable, write_new


def test_a_new_record_replaces_nothing(tmp_path):
    write_new(path := tmp_path / "game.json", b"first")
    with pytest.raises(FileExistsError):
        write_new(path, b"second")
    assert path.read_bytes() == b"first"


def test_a_rematch_takes_the_first_free_number(tmp_path):
    for name in ("game.json", "game-2.json", "game-4.json"):
        (tmp_path / name).touch()
    assert beside(tmp_path / "game.json") == tmp_path / "game-3.json"


def test_checking_a_path_changes_nothing_and_names_the_cause(tmp_path):
    (old := tmp_path / "old.json").write_bytes(b"old")
    check_replaceable(old, inputs=[])
    check_replaceable(tmp_path / "new.json", inputs=[old])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    with pytest.raises(Refusal, match=r"game\.json.*No such file or directory"):
        check_replaceable(tmp_path / "gone" / "game.json", inputs=[])
