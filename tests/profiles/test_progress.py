from msgspec import UNSET
from msgspec.structs import replace

from seabattle.core import wire
from seabattle.files.presets import preset
from seabattle.profiles.progress import progress_of
from seabattle.profiles.summary import Grade, Lesson, Result

CLASSIC = preset("classic")


def game(at, shots=50, lost=10.0, lessons=(), sank=True, **facts):
    result = Result(game=f"G{at}", at=at, sank=sank, shots=shots, **facts)
    grade = None if lost is None else wire.encode(Grade(lost, list(lessons))).decode()
    return wire.encode(result).decode(), grade


def test_the_bests_outlast_the_200_games_that_are_shown():
    stored = [
        game(1, shots=30, won=True, level="cadet"),
        game(2, shots=12, sank=False, won=False, level="admiral"),
        game(3, shots=20, lost=2.0, sank=False),
        game(4, shots=80, lost=4.0, won=True, level="captain"),
        *(game(at, won=True, level="sailor") for at in range(300, 5, -1)),
        game(301, lost=None),
    ]
    progress = progress_of(CLASSIC, stored)
    assert [each.at for each in progress.games] == list(range(101, 301))
    bests = progress.bests
    assert (bests.fewest_shots.game, bests.least_lost.game) == ("G1", "G4")
    assert bests.strongest_beaten == "captain"


def test_the_habit_is_the_costliest_of_the_last_ten_games():
    old, often, once = (Lesson("search", *each) for each in [("a", 99), ("b", 3), ("c", 20)])
    stored = [game(0, lessons=[old]), game(1, lessons=[once])]
    stored += [game(at, lessons=[often]) for at in range(2, 11)]
    assert progress_of(CLASSIC, stored).habit == Lesson("search", "b", 2.7)
    assert progress_of(CLASSIC, [game(0)]).habit is None


def test_edited_rules_say_so_and_have_no_marks():
    edited = progress_of(replace(CLASSIC, rows=12), [])
    assert (edited.edited, edited.marks, len(edited.hiding.cells)) == (True, {}, 120)
    assert progress_of(CLASSIC, []).edited is UNSET
