from seabattle.core.places import Placement
from seabattle.review.work import Grading
from tests.support.records import recorded, scripted

# Carrier C5 to G5, Battleship A7, Cruiser A9, Submarine H9, Destroyer I7.
FLEET = tuple(Placement(cell, False) for cell in [(4, 2), (6, 0), (8, 0), (8, 7), (6, 8)])


def finished(work):
    while not work.finished:
        work.step()
    return work


def graded(game):
    return finished(Grading(recorded(game))).review()


def mirrored(rules, fleet, turns):
    """The review of a game in which both sides have `fleet` and both fire `turns`."""
    return graded(scripted(rules, [fleet, fleet], [turn for turn in turns for _ in range(2)]))
