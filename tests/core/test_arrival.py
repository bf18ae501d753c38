"""No clock or claim runs against a player who has not arrived, and nobody can stall for ever."""

import pytest

from seabattle.core import events as ev
from seabattle.core import referee
from seabattle.core.commands import Cancel, Claim, Place
from seabattle.core.errors import Refusal
from seabattle.core.game import begin, fold
from seabattle.core.limits import ARRIVAL_TIME, PLACING_TIME
from seabattle.core.viewing import Attendance, view
from seabattle.files.record import encode_record, parse_record, record_of
from seabattle.review.summary import ending_of
from tests.support.games import after, fire, fleet_of, rules_of, seated

RULES = rules_of(5, 5, 2)
PLACE = Place(fleet_of(RULES, "A1"))


def joined(clock=10, names=("North", "South"), **setup):
    """A game whose seats were taken at time 0."""
    created = ev.Created(format=1, game="K7M2Q9XD", rules=RULES, first=0, clock=clock, **setup)
    game = begin(created)
    for name in names:
        seating = referee.admit(game, name, ("key",), None)
        game = fold(game, [referee.await_player(game, seating, 0.0)])
    return game


def arrived(game, *seats, now=0.0):
    for seat in seats:
        game = fold(game, referee.arrive(game, seat, now))
    return game


def placed(game, *seats, now=0.0):
    for seat in seats:
        game = after(game, seat, PLACE, now, salt="salt")
    return game


def ending_at(game, now):
    return [(end.winner, end.reason) for end in referee.call_time(game, now)]


def seen(game, now=0.0):
    return view(game, None, now=now, attendance=Attendance((None, None), 0))


def reread(game):
    return parse_record(encode_record(record_of(view(game, None))), "The record")


@pytest.mark.parametrize("early", [0, 1])
def test_the_first_turn_is_timed_from_when_both_have_arrived(early):
    game = arrived(placed(joined(), 0, 1), early)
    assert (ending_at(game, 100), seen(game).turn.left) == ([], None)
    assert [player.awaited for player in seen(game).players] == [early == 1, early == 0]
    game = arrived(game, 1 - early, now=100)
    assert game.awaited == [early], "who may have left in the meantime"
    game = arrived(game, early, now=100)
    assert (ending_at(game, 109), ending_at(game, 110)) == ([], [(1, "time")])


def test_players_who_take_turns_without_meeting_are_timed_once_both_have_fired():
    game = fire(arrived(placed(joined(), 0, 1), 0), "E5")
    game = fire(arrived(game, 1, now=100), "E5", now=100)
    assert game.awaited == [0]
    assert arrived(game, 0, now=200).deadline == 210


def test_coming_again_gains_no_time():
    game = arrived(placed(joined(), 0, 1), 0, 1)
    assert arrived(game, 0, now=9).deadline == 10


def test_being_there_before_the_other_seat_is_taken_is_not_arriving():
    assert referee.arrive(joined(names=["North"]), 0, 0.0) == []


def test_whoever_fires_has_arrived():
    game = fire(placed(joined(), 0, 1), "E5")
    assert game.awaited == [1]
    assert fire(game, "E5", now=50).deadline == 60


def test_a_timed_game_that_one_player_never_comes_to_is_called_off():
    game = arrived(joined(), 1, now=5)
    assert seen(game, now=10).players[0].left == ARRIVAL_TIME - 5
    assert ending_at(game, ARRIVAL_TIME + 4) == []
    game = arrived(game, 0, now=ARRIVAL_TIME + 5)
    assert (game.ending, game.series) == (ev.Ended(None, "abandoned"), (0, 0))
    assert ending_of(reread(game)) == "The game was called off, and nobody won."
    assert joined(clock=None).deadline is None


def test_an_awaited_player_can_be_called_off_but_not_claimed_against():
    game = arrived(joined(clock=None), 1)
    with pytest.raises(Refusal, match="has not come to this game"):
        after(game, 1, Claim(), 1000.0, claim_at=0.0)
    with pytest.raises(Refusal, match="can't be called off"):
        after(game, 0, Cancel())
    assert after(game, 1, Cancel()).ending == ev.Ended(None, "abandoned")
    after_a_shot = after(fire(placed(joined(), 0, 1), "A1"), 0, Cancel())
    assert len(reread(after_a_shot).shots) == 1


def test_with_no_hurry_nobody_is_awaited():
    assert joined(clock=None, hurry=False).awaited == []


@pytest.mark.parametrize(("clock", "allowed"), [(10, PLACING_TIME), (300, 300)])
def test_once_one_fleet_is_placed_the_other_is_on_the_clock(clock, allowed):
    game = arrived(joined(clock), 0, 1)
    assert game.deadline is None
    game = placed(game, 1, now=1000)
    assert [player.left for player in seen(game, now=1000).players] == [allowed, None]
    assert placed(game, 0, now=999 + allowed).phase == "battle"
    game = placed(game, 0, now=1000 + allowed)
    assert ending_of(reread(game)) == "South won: North ran out of time."


def test_the_computer_waits_for_a_fleet():
    game = joined(names=["North"])
    game = fold(game, [referee.await_player(game, referee.admit(game, "", (), "random"), 0.0)])
    assert placed(arrived(game, 0), 1).deadline is None


def test_a_game_stored_before_arrivals_were_noted_keeps_its_pace():
    game = placed(seated(RULES, clock=10), 0)
    assert game.deadline is None
    assert placed(game, 1, now=5000).deadline == 5010


def test_namesakes_are_told_apart():
    assert [p.name for p in seen(joined(names=("Sam", "sam"))).players] == ["Sam", "sam (2)"]
    assert len(seen(joined(names=["S" * 40] * 2)).players[1].name) == 40
