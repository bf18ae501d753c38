"""Prose broken at word ends, where a terminal would break it at whatever letter meets its edge."""

import re

from seabattle.terminal.labels import width_of

# With the spaces before it. A command that ends a line is one word, so it can be copied whole.
_WORD = re.compile(r"(?<=:) seabattle .*| *[^ ]+")
_MARGIN = re.compile(r" +[^ ]+(?: [^ ]+)?  +| *")  # up to a table's second column, or else the text


def wrapped(text: str, width: int, indent: int = 0) -> str:
    """A word wider than `width`, such as a link, stays whole. So does a prompt's last space.

    A broken line goes on under its own text, and at least `indent` columns in.
    """
    return "\n".join(part for line in text.split("\n") for part in _parts(line, width, indent))


def _parts(line: str, width: int, indent: int) -> list[str]:
    if width_of(line) <= width:
        return [line]
    text = line.rstrip(" ")
    found = _MARGIN.match(text)
    margin = " " * min(max(indent, width_of(found[0]) if found else 0), width // 2)
    parts = [""]
    for word in _WORD.findall(text):
        if parts[-1] and width_of(parts[-1] + word) > width:
            parts.append(margin + word.lstrip(" "))
        else:
            parts[-1] += word
    parts[-1] += line[len(text) :]
    return parts
