"""The opening of a review in the terminal: the verdict and the lessons."""

from collections.abc import Callable, Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from seabattle.review.report import Review
from seabattle.review.sentences import NO_LESSONS, cost_in_words, verdict_in_words
from seabattle.terminal import review_seas

_INDENT = (0, 0, 0, 3)


def coaching(
    review: Review, you: int | None, move_at: Callable[[int], RenderableType]
) -> Iterator[RenderableType]:
    """For `you`, or else for each person who played. `move_at` words the move at an index."""
    people = [seat for seat, player in enumerate(review.players) if player.level is None]
    for seat in [you] if you is not None else people or [0, 1]:
        side = review.sides[seat]
        if not any(side.grades.values()):
            continue
        title = Text(f"For {review.players[seat].name}\n", "bold")
        yield Text.assemble(title, verdict_in_words(side, review.sides[1 - seat].lost))
        for number, lesson in enumerate(side.lessons, 1):
            heading = Text.assemble((f"{number}. {lesson.title}", "bold"), ". ")
            parts = [Text(lesson.advice), move_at(lesson.shots[0])]
            if not review.shots[lesson.shots[0]].use:
                parts.append(review_seas.example(review, lesson))
            yield Group(heading.append(cost_in_words(lesson.lost)), Padding(Group(*parts), _INDENT))
        if not side.lessons:
            yield Text(NO_LESSONS, "green")
        if side.hiding_tip:
            yield Text(side.hiding_tip.text)
