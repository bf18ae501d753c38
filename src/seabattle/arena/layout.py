"""Lays out the arena's reports for a terminal."""

from collections.abc import Container, Iterable, Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len

WIDTH = 80


def paragraphs(parts: Iterable[Iterable[str]]) -> str:
    return "\n\n".join(text for part in parts if (text := "\n".join(map(str.rstrip, part))))


def wrapped(text: str, indent: str = "") -> list[str]:
    """`text` in lines that fit, even where its letters take two columns each."""
    width = max(WIDTH // 2, WIDTH - max(0, cell_len(text) - len(text)))
    return wrap(text, width, subsequent_indent=indent, break_on_hyphens=False)


def columns(
    rows: Sequence[Sequence[str]], *, right: Container[int] = (), gap: str = "  "
) -> Iterator[str]:
    """A table. The columns numbered in `right` are aligned to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        spaces = [" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        yield gap.join(
            spaces[i] + text if i in right else text + spaces[i] for i, text in enumerate(row)
        )
