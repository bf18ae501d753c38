from collections import Counter
from random import Random

import pytest

from seabattle.core.errors import Refusal
from seabattle.tournament.commands import Decide, Leave, Remove, Return
from seabattle.tournament.schedule import lacks_players
from seabattle.tournament.standings import scores_of, standings
from tests.tournament.support import decided, entered, games_in, made, obeyed, paired, played_out


def check_swiss(state, players, rounds):
    assert len(state.rounds) == rounds
    for boards in state.rounds:
        assert sorted(p for b in boards for p in b.players if p is not None) == [*range(players)]
        assert sum(board.game is None for board in boards) == players % 2
    assert len(set(games_in(state))) == len(games_in(state))
    assert max(score.byes for score in scores_of(state)) <= 1


@pytest.mark.parametrize("players", range(2, 13))
def test_in_a_swiss_of_any_length_all_play_every_round_and_nobody_meets_twice(players):
    for rounds in range(1, players + 2):
        for seed in range(3):
            state = played_out(made(players, rounds=rounds), seed)
            check_swiss(state, players, min(rounds, players - 1 + players % 2))


@pytest.mark.slow
def test_the_largest_swiss_is_paired():
    check_swiss(played_out(made(256, rounds=2)), 256, 2)


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (3, 3), (4, 3), (8, 3), (9, 4), (24, 5)])
def test_the_rounds_are_chosen_by_the_number_of_players(players, rounds):
    assert len(played_out(made(players)).rounds) == rounds


def test_equals_meet_so_that_one_player_is_left_unbeaten():
    for seed in range(5):
        state = played_out(made(16), seed)
        assert Counter(score.points for score in scores_of(state)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_the_bye_goes_to_one_of_the_last_and_not_to_a_latecomer():
    for seed in range(10):
        state = entered(decided(paired(made(8), seed)), "Late")
        before, state = scores_of(state), paired(state, seed)
        (resting, nobody) = state.boards[-1].players
        assert (before[resting].points, len(before[resting].met), nobody) == (0, 1, None)


def test_first_shots_are_shared_evenly_and_the_first_is_by_lot():
    for seed in range(5):
        scores = scores_of(played_out(made(24, rounds=6), seed))
        assert max(abs(score.first_shots) for score in scores) <= 2
    assert {paired(made(2), seed).boards[0].first for seed in range(20)} == {0, 1}


def test_nobody_meets_twice_however_players_come_and_go():
    for seed in range(30):
        rng, state = Random(seed), made(6, rounds=15)
        for _ in range(5):
            if lacks_players(state):
                break
            state = paired(state, seed)
            assert any(board.game for board in state.boards)
            seated = [p for board in state.boards for p in board.players if p is not None]
            assert sorted(seated) == state.available
            state = obeyed(
                decided(state, rng.choice), rng.choice([Leave, Return])(rng.randrange(4))
            )
            state = entered(state, "Late") if rng.random() < 0.3 else state
        assert len(set(games_in(state))) == len(games_in(state))


def test_ties_go_to_the_harder_opponents_and_true_equals_share_a_place():
    state = played_out(made(8), winner=min)
    rows = standings(state)
    merits = [(score.points, score.opponents, score.beaten) for _, _, score in rows]
    assert merits == sorted(merits, reverse=True)
    for _, player, score in rows:
        met = [other for game in games_in(state) if player in game for other in game - {player}]
        assert score.opponents == sum(scores_of(state)[other].points for other in met)
    circle = played_out(made(3), winner=lambda pair: 2 if {*pair} == {0, 2} else min(pair))
    assert [place for place, _, _ in standings(circle)] == [1, 1, 1]


@pytest.mark.parametrize("players", [2, 3, 5, 6, 7, 12, 24, 33, 255, 256])
def test_a_knockout_has_one_winner_and_byes_in_its_first_round_only(players):
    state = played_out(made(players, "knockout"), players)
    assert len(games_in(state)) == players - 1
    assert all(board.game for boards in state.rounds[1:] for board in boards)
    assert all(board.players != (None, None) for board in state.rounds[0])
    places = [place for place, _, _ in standings(state)]
    assert places[:2] == [1, 2]
    assert players < 5 or places[2:4] == [3, 3]


def test_a_knockouts_byes_are_drawn_by_lot():
    boards = (board for seed in range(40) for board in paired(made(3, "knockout"), seed).boards)
    assert {board.players[0] for board in boards if not board.game} == {0, 1, 2}


def test_a_latecomer_takes_a_knockouts_bye_while_there_is_one():
    state = entered(paired(made(3, "knockout")), "Late")
    assert sorted(p for game in games_in(state) for p in game) == [0, 1, 2, 3]
    with pytest.raises(Refusal, match="too late"):
        entered(state, "Later")


def test_a_bracket_goes_on_past_players_who_have_gone():
    state = paired(made(8, "knockout"))
    state = obeyed(state, Decide(state.boards[0].game, "nobody"))
    state = decided(state)
    state = played_out(obeyed(state, Remove(min(state.boards[3].players))))
    assert [len([b for b in boards if b.game]) for boards in state.rounds] == [4, 0, 1]
    assert [place for place, _, _ in standings(state)][:2] == [1, 2]
