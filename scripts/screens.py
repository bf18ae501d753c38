"""Saves a picture and the words of each screen in one language, for its translator to read.

.venv/bin/python -m scripts.screens de /tmp/screens
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.checks import assert_legible
from tests.browser.conftest import CHROMIUM_FLAGS, NO_LOOKUPS, PATIENCE_MS, chromium_path
from tests.browser.tour import Tour, messages_of, words_on
from tests.support.server import RunningServer


def save(page: Page, stem: Path) -> None:
    page.screenshot(path=f"{stem}.png", full_page=True)
    Path(f"{stem}.txt").write_text("\n".join(words_on(page)) + "\n", encoding="utf-8")
    try:
        assert_legible(page)
    except AssertionError as faults:
        print(f"{stem.name}:\n{faults}")


def main(language: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as scratch,
        RunningServer(Path(scratch) / "games.sqlite") as server,
        sync_playwright() as playwright,
    ):
        flags = [*CHROMIUM_FLAGS, NO_LOOKUPS]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)

        def visit(path: str) -> Page:
            page = browser.new_context(
                base_url=server.url,
                locale=language,
                viewport={"width": 360, "height": 640},
                has_touch=True,
                reduced_motion="reduce",
            ).new_page()
            page.goto(path)
            return page

        tour = Tour(visit, server, messages_of(language))
        screens = (screen for walk in Tour.WALKS for screen in getattr(tour, walk)())
        for number, (name, page) in enumerate(screens, 1):
            save(page, folder / f"{number:02} {name}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
