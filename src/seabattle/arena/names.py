"""Short names for players, made from their commands, and no two alike."""

from collections import Counter
from collections.abc import Callable, Sequence
from os.path import commonprefix
from pathlib import PurePath

from seabattle.core.text import printable

NAME_LENGTH = 20  # so that the report fits 80 columns
_CUT = "..."


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def shortened(name: str) -> str:
    return name if len(name) <= NAME_LENGTH else name[: NAME_LENGTH - len(_CUT)] + _CUT


def name_of(words: Sequence[str]) -> str:
    """A command without its folders."""
    return shortened(tidy(" ".join(PurePath(word).name for word in words))) or "bot"


def told_apart(commands: Sequence[Sequence[str]]) -> list[str]:
    """Names for commands that would share one, with as many folders as it takes."""
    shared = set(commands[0]).intersection(*commands)

    def with_folders(words: Sequence[str], depth: int) -> str:
        tails = (PurePath(word).parts[-1 if word in shared else -depth :] for word in words)
        return tidy(" ".join(PurePath(*tail).as_posix() for tail in tails if tail))

    deepest = max(len(PurePath(word).parts) for words in commands for word in words)
    choices = [[with_folders(words, depth + 1) for words in commands] for depth in range(deepest)]
    names = max(choices, key=_different, default=["bot"] * len(commands))
    return max([list(map(shortened, names)), _without_shared_start(names)], key=_different)


def numbered(names: Sequence[str], key: Callable[[str], str] = str) -> list[str]:
    """`names`, with its place in the list after each that another shares."""
    names = list(names)
    while _different(keys := list(map(key, names))) < len(names):
        uses = Counter(keys)
        names = [f"{n} ({i})" if uses[key(n)] > 1 else n for i, n in enumerate(names, 1)]
    return names


def _without_shared_start(names: Sequence[str]) -> list[str]:
    shared = len(commonprefix(names))  # noqa: RUF071 (names are not paths)
    start = min(shared, max(map(len, names)) - NAME_LENGTH + len(_CUT))
    return [shortened(_CUT + name[start:] if start > 0 else name) for name in names]


def _different(names: Sequence[str]) -> int:
    return len(set(names))
