"""Standard input, for a thread to read.

On Windows, while a thread reads the pipe on descriptor 0, NumPy can't load and no other Python can
start on it.
"""

import io
import os


def take_standard_input() -> io.FileIO:
    """Move the input to another descriptor, and leave an empty one in its place."""
    moved = io.FileIO(os.dup(0))
    with io.FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    return moved
