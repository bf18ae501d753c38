import pytest
from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_CHANGES, MAX_NAME, MAX_PLAYERS
from seabattle.tournament import commands as c
from seabattle.tournament import events as ev
from seabattle.tournament.rulings import record
from seabattle.tournament.schedule import is_complete, next_round_at
from seabattle.tournament.standings import scores_of
from seabattle.tournament.state import fold
from seabattle.tournament.view import view
from tests.tournament.support import decided, entered, made, obeyed, paired


def reason_of(deed, *args):
    with pytest.raises(Refusal) as refused:
        deed(*args)
    return refused.value.reason


def names(state):
    return [player.name for player in state.players]


def test_no_two_players_have_one_name():
    long = "x" * MAX_NAME
    state = made(["Sam", " sam ", "ＳＡＭ", "S\u200bam", "\u200b", "\u3164\u2800", long, long])
    assert names(state) == [
        *("Sam", "sam (2)", "ＳＡＭ (3)", "S\u200bam (4)", "Player 5", "Player 6"),
        *(long, f"{long[:-4]} (2)"),
    ]
    assert names(obeyed(state, c.Rename(0, "SAM")))[0] == "SAM"
    assert names(obeyed(state, c.Rename(4, "Sam")))[4] == "Sam (5)"


def test_a_removed_name_is_nowhere_in_the_view_and_the_opponent_wins():
    state = obeyed(paired(made(["Rude", "Ann"])), c.Remove(0))
    assert "Rude" not in repr(view(state))
    assert [(row.name, row.points) for row in view(state).standings] == [("Ann", 1)]


@pytest.mark.parametrize(
    "command",
    [
        c.Start(),
        c.Pause(),
        c.End(),
        c.Lock(),
        c.Rename(0, "x"),
        c.Remove(1),
        c.Leave(1),
        c.Return(1),
        c.Decide("", 0),
    ],
)
def test_a_player_has_no_say_over_anyone_else(command):
    assert reason_of(obeyed, paired(made(4)), command, 0) == "not_organiser"


@pytest.mark.parametrize(
    "command", [c.Start(), c.Pause(), c.End(), c.Lock(), c.Rename(0, "P1"), c.Remove(1), c.Leave(1)]
)
def test_a_repeated_command_changes_nothing(command):
    before = made(4)
    once = obeyed(before, command)
    assert once != before
    assert obeyed(once, command) == once


@pytest.mark.parametrize("player", [-1, 4, 10**30])
def test_a_player_who_is_not_there_is_refused(player):
    state = paired(made(4))
    for command in (
        c.Rename(player, "x"),
        c.Remove(player),
        c.Leave(player),
        c.Return(player),
        c.Decide(state.boards[0].game, player),
    ):
        assert reason_of(obeyed, state, command) == "tournament.no_player"


def test_entry_closes_when_locked_full_late_or_over():
    assert reason_of(entered, obeyed(made(1), c.Lock()), "x") == "no_entry.locked"
    assert reason_of(entered, made(MAX_PLAYERS), "x") == "no_entry.full"
    assert reason_of(entered, paired(made(4, rounds=1)), "x") == "no_entry.late"
    assert reason_of(entered, obeyed(made(1), c.End()), "x") == "tournament.over"
    assert len(entered(obeyed(made(MAX_PLAYERS), c.Remove(0)), "x").entrants) == MAX_PLAYERS


def test_the_next_round_waits_for_the_start_a_pause_or_a_second_player():
    assert reason_of(obeyed, made(1), c.Start()) == "tournament.too_few"
    assert next_round_at(made(2), 20) is None
    resting = decided(paired(made(3)))
    assert next_round_at(resting, 20) == 20
    assert next_round_at(paused := obeyed(resting, c.Pause()), 20) is None
    assert next_round_at(obeyed(paused, c.Start()), 20) == 0
    assert next_round_at(obeyed(obeyed(resting, c.Leave(), 0), c.Leave(), 1), 20) is None


def test_a_result_can_be_corrected_until_a_bracket_has_moved_on():
    swiss = paired(decided(paired(made(2 + 2))))
    game = swiss.rounds[0][0]
    scores = scores_of(obeyed(swiss, c.Decide(game.game, "draw")))
    assert [scores[player].points for player in game.players] == [0.5, 0.5]
    bracket = paired(decided(paired(made(4, "knockout"))))
    first, final = bracket.rounds[0][0].game, bracket.boards[0].game
    assert reason_of(obeyed, bracket, c.Decide(first, "nobody")) == "tournament.moved_on"
    assert reason_of(obeyed, bracket, c.Decide(final, "draw")) == "tournament.no_draw"


def test_players_who_fill_the_log_do_not_stop_the_organiser():
    full = replace(made(3), changes=MAX_CHANGES)
    assert reason_of(obeyed, full, c.Leave(), 0) == "tournament.changes"
    assert obeyed(full, c.Remove(0)).entrants == [1, 2]
    assert obeyed(replace(full, changes=2 * MAX_CHANGES), c.End()).phase == "over"


def unattended(state, *boards):
    for board in boards:
        state = fold(state, record(state, 0, board, ev.win_for(None, "absent"), 0.0))
    return state


def test_a_swiss_waits_for_those_who_sit_out_when_the_others_have_met():
    state = decided(unattended(paired(made(4)), 1))
    assert (is_complete(state), next_round_at(state, 20), view(state).too_few) == (
        False,
        None,
        True,
    )
    assert next_round_at(obeyed(state, c.Return(), state.boards[1].players[0]), 20) == 20
    for player in state.boards[1].players:
        state = obeyed(state, c.Remove(player))
    assert is_complete(state)


def test_a_winner_who_was_marked_absent_plays_on():
    state = unattended(paired(made(4, "knockout")), 0, 1)
    winners = tuple(board.players[0] for board in state.boards)
    assert all(c.is_knocked_out(state, player) for player in winners)
    for board in state.boards:
        state = obeyed(state, c.Decide(board.game, board.players[0]))
    assert not any(c.is_knocked_out(state, player) for player in winners)
    assert paired(state).boards[0].players == winners


def test_a_player_who_sat_out_the_draw_takes_a_bye_as_a_latecomer_does():
    state = paired(obeyed(made(4, "knockout"), c.Leave(), 0))
    assert not c.is_knocked_out(state, 0)
    assert obeyed(state, c.Return(), 0).running_board(0) is not None
    full = entered(state, "Late")
    assert c.is_knocked_out(full, 0)
    assert reason_of(obeyed, full, c.Return(), 0) == "no_entry.late"


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_a_dropped_round_leaves_the_standings_as_they_were(system):
    before = decided(paired(made(5, system)))
    after = view(obeyed(paired(before), c.End(drop=True)))
    assert (after.standings, after.rounds) == (view(before).standings, view(before).rounds)
    assert view(obeyed(before, c.End(drop=True))).rounds == view(before).rounds
