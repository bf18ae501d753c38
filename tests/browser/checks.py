"""What every screen is held to."""

from functools import cache
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
LEGIBLE = Path(__file__).with_name("legible.js")
SMALL_SCREENS = [(320, 568), (360, 640), (568, 320), (640, 360)]
IN_VIEW = """element => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const shows = (y) => element.contains(document.elementFromPoint(left + width / 2, top + y));
    return shows(2) && shows(height - 2);
}"""
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Chromium is told that this name is loopback, but treats it as any other plain http address.
INSECURE_HOST = "seabattle.test"


@cache
def _axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def _wait_for_a_screen(page):
    """A page is blank until its language and its screen's code arrive, which is after it loads."""
    page.locator("h1").first.wait_for(state="attached")


def assert_accessible(page):
    """axe-core finds no violation on the screen as it stands, in either theme."""
    _wait_for_a_screen(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    violations = page.evaluate(
        """async () => {
            const { dataset } = document.documentElement;
            const [before, found] = [dataset.theme, []];
            for (const theme of ["light", "dark"]) {
                dataset.theme = theme;
                const { violations } = await axe.run({ resultTypes: ["violations"] });
                for (const { id, nodes } of violations)
                    found.push([theme, id, nodes[0].html, nodes[0].failureSummary]);
            }
            dataset.theme = before;
            return found;
        }"""
    )
    assert not violations, "\n".join(map(str, violations))


def assert_fits(page, *, height=True):
    """Nothing makes the page scroll sideways, nor, with `height`, up and down."""
    _wait_for_a_screen(page)
    wide, tall = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert wide <= page.viewport_size["width"]
    assert not height or tall <= page.viewport_size["height"]


def assert_legible(page, *needed):
    """On every small screen nothing is cut off or covered, and `needed` show without scrolling."""
    _wait_for_a_screen(page)
    if not page.evaluate("'illegible' in window"):
        page.evaluate(f"() => {{ {LEGIBLE.read_text(encoding='utf-8')} }}")
    before, faults = page.viewport_size, []
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        found = page.evaluate("illegible()")
        found += [f"out of view: {part}" for part in needed if not part.evaluate(IN_VIEW)]
        faults += [f"{width}x{height}: {fault}" for fault in found]
    page.set_viewport_size(before)
    assert not faults, "\n".join(faults)
