from seabattle.review.work import Grading
from tests.support.records import recorded


def graded(game):
    work = Grading(recorded(game))
    while not work.finished:
        work.step()
    return work.review()
