"""What every screen is held to."""

from functools import cache
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Chromium is told that this name is loopback, but treats it as any other plain http address.
INSECURE_HOST = "seabattle.test"


@cache
def _axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm ci`")
    return AXE.read_text(encoding="utf-8")


def assert_accessible(page):
    """axe-core finds no violation on the screen as it stands, in either theme."""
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
    wide, tall = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert wide <= page.viewport_size["width"]
    assert not height or tall <= page.viewport_size["height"]
