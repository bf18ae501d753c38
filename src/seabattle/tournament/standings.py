"""What each player's results add up to, and the order that follows."""

from dataclasses import dataclass, field

from seabattle.tournament.state import Tournament


@dataclass
class Score:
    points: float = 0.0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    met: dict[int, float] = field(default_factory=dict)  # each opponent, and the points from them
    first_shots: int = 0  # games begun, less games in which the opponent began
    began_last: bool = False
    opponents: float = 0.0  # the sum of their points (Buchholz)
    beaten: float = 0.0  # the same, each times the points taken from them (Sonneborn-Berger)


def scores_of(state: Tournament) -> list[Score]:
    scores = [Score() for _ in state.players]
    for player, board, side in state.sides():
        score, other = scores[player], board.players[1 - side]
        points = board.result.points[side] if board.result else 0.0
        score.points += points
        if other is None:
            score.byes += 1
            continue
        score.met[other] = points
        if not (board.result and board.result.why == "absent"):
            score.began_last = board.first == side
            score.first_shots += 1 if score.began_last else -1
        if board.result:
            score.wins += points == 1
            score.draws += points == 0.5
            score.losses += points == 0
    for score in scores:
        score.opponents = sum(scores[other].points for other in score.met)
        score.beaten = sum(scores[other].points * taken for other, taken in score.met.items())
    return scores


def standings(state: Tournament) -> list[tuple[int, int, Score]]:
    """Each player's place, number and score, the best first. Equals share a place."""
    scores = scores_of(state)

    def merit(player: int) -> tuple[float, ...]:
        score = scores[player]
        # In a bracket, the points are the rounds survived.
        return (
            (score.points,) if state.is_knockout else (score.points, score.opponents, score.beaten)
        )

    order = sorted(state.entrants, key=merit, reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return [(places.setdefault(merit(p), n), p, scores[p]) for n, p in enumerate(order, 1)]
