"""Plays games on every core, each with the weights that it is given."""

from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
from seabattle.computer.opponent.learning import prior_among, prior_for
from seabattle.computer.weights import WEIGHTS


def use(changes):
    """Replace some groups of `WEIGHTS` in this process."""
    for name, value in changes.items():
        if getattr(WEIGHTS, name) != value:
            setattr(WEIGHTS, name, value)
            if name in ("habits", "hiding", "learning"):
                prior_for.cache_clear()
                prior_among.cache_clear()


def _run(trial, task):
    changes, *arguments = task
    use(changes)
    return trial(*arguments)


@contextmanager
def workers():
    """Gives `run(trial, tasks)`. A task is the changes to use, and then the trial's arguments."""
    with get_context("spawn").Pool() as pool:
        yield lambda trial, tasks: pool.map(partial(_run, trial), tasks, chunksize=4)
