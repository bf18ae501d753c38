"""The manual agrees with the product."""

import doctest
import re
from pathlib import Path
from typing import get_args

import click
import pytest

from seabattle import api
from seabattle.cli.main import COMMANDS, seabattle
from seabattle.core import limits
from seabattle.core.view import Reason
from seabattle.review import sentences
from seabattle.server.routes import (
    daily,
    games,
    profiles,
    reviews,
    services,
    sharing,
    sockets,
    tournaments,
)

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
SOURCE = ROOT / "src" / "seabattle"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def read(page):
    return (DOCS / page).read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in LINK.findall(read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in read(PAGES[0]) for page in PAGES[1:])


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_on_the_page_that_its_command_points_to(name):
    (row,) = re.findall(rf"^\| `{name}\b.*", read("commands.md"), re.M)
    text = "".join(read(path) for path, _ in LINK.findall(row))
    text += read("hosting.md") if "`serve`" in row else ""
    command = seabattle.get_command(click.Context(seabattle), name)
    options = [p.opts[0] for p in command.params if isinstance(p, click.Option)]
    assert [option for option in options if option not in text] == []


def test_every_route_is_documented():
    pages = read("protocol.md") + read("progress-api.md") + read("tournament-api.md")
    for module in (daily, games, profiles, reviews, services, sharing, sockets, tournaments):
        for route in module.routes:
            assert route.path.format(code="CODE", day="DAY") in pages


def test_every_code_of_a_review_is_documented():
    pages = read("review.md") + read("review-api.md")
    for table in (sentences.REASONS, sentences.HABITS, sentences.LUCK, sentences.VERDICTS):
        assert [code for code in table if f"`{code}`" not in pages] == []
    assert set(sentences.ENDINGS) == set(get_args(Reason))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_is_named_exists(page):
    for name in re.findall(r"`(\w+/[\w/-]+\.(?:py|js|json))`", read(page)):
        assert any((folder / name).exists() for folder in (ROOT, SOURCE, SOURCE / "web")), name


def test_the_limits_of_a_game_are_stated():
    for name, value in vars(limits).items():
        if name.startswith(("MAX_", "MIN_")):
            assert re.search(rf"\| (2 to )?{value:,}\b", read("limits.md")), name


def test_the_python_page_runs_and_names_all_that_is_public():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
    assert all(re.search(f"`{name}[`(]", read("python.md")) for name in api.__all__)
