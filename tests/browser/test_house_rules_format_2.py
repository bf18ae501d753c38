"""The editor and the keys of format 2: shapes, islands, mines, weapons and alphabets."""

import json
import re
from pathlib import Path

import msgspec
from msgspec.structs import replace
from playwright.sync_api import expect

from seabattle.core.rules import Rules, Ship, Weapons
from seabattle.files.rule_file import format_rules, parse_rules
from tests.browser import players as on
from tests.browser.checks import assert_accessible, assert_legible
from tests.browser.editor import Editor

PLAIN = Rules(name="Lagoon", rows=5, columns=5, ships=(Ship("Crab", 3),))
LAGOON = replace(
    PLAIN,
    touching="corners",
    shots=2,
    announce="never",
    letters="ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    lettered="rows",
    islands=((0, 0), (0, 1), (0, 2)),
    mines=1,
    weapons=Weapons(bomb=1, torpedo=2, radar=3),
    ships=(Ship("Crab", 4, shape=("XXX", "X..")),),
)


def cell(grid, name):
    return grid.get_by_role("gridcell", name=re.compile(f"^{name}(,|$)"))


def drawing(page):
    return page.get_by_role("grid", name="The ship's cells")


def problem(editor):
    return editor.dialog.locator(".hr-problem:visible")


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for kind, box in [("touchStart", start.bounding_box()), ("touchMove", end.bounding_box())]:
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_every_newer_key_is_set_kept_through_a_reload_and_exported(visit):
    page = visit()
    editor = Editor(page).open(PLAIN)
    cell(editor.board, "A1").drag_to(cell(editor.board, "D1"))
    cell(editor.board, "D1").click()
    cell(editor.board, "E5").click()
    for columns, water in [("4", 17), ("5", 21)]:
        # By a real key, or the clicks before and after may pass for a double press.
        editor.number("Columns").select_text()
        editor.number("Columns").press(columns)
        expect(editor.verdict).to_contain_text(f"of {water} cells")
    cell(editor.board, "E5").click()
    expect(editor.verdict).to_contain_text("of 22 cells")

    editor.button("Draw Crab").click()
    cell(drawing(page), "E5").click()
    expect(page.get_by_role("dialog", name="Draw a ship")).to_contain_text("several pieces")
    expect(drawing(page).get_by_role("row")).to_have_count(6)
    page.keyboard.press("Space")
    cell(drawing(page), "C3").press("ArrowDown")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(editor.button("Draw Crab")).to_be_focused()
    expect(editor.board.get_by_role("gridcell", name="Crab")).to_have_count(4)

    editor.dialog.get_by_text("Letters and numbers").click()
    editor.dialog.get_by_label("Letters, in order").fill("V W X Y V")
    expect(problem(editor)).to_contain_text("“V” twice")
    editor.dialog.get_by_label("Alphabet").select_option("Greek")
    for choice in ("Rows", "At corners", "A salvo", "Never Even"):
        editor.choose(choice)
    expect(problem(editor)).to_contain_text("give each sinking away")
    editor.choose("A fixed number")
    editor.dialog.get_by_text("Mines and weapons").click()
    numbers = {"Shots a turn": 2, "Mines": 1, "Bombs": 1, "Torpedoes": 2, "Radar sweeps": 3}
    for name, value in numbers.items():
        editor.number(name).fill(str(value))

    page.reload()
    editor.open(PLAIN)
    expect(editor.board.get_by_role("gridcell", name="mine")).to_have_count(1)
    expect(cell(editor.board, "Α3")).to_have_accessible_name("Α3, island")
    for name, value in numbers.items():
        expect(editor.number(name)).to_have_value(str(value))
    with page.expect_download() as download:
        editor.button("Export").click()
    assert parse_rules(Path(download.value.path()).read_bytes(), "export") == LAGOON
    editor.button("Classic").click()
    editor.upload(format_rules(LAGOON).encode())
    expect(editor.dialog).to_contain_text("Imported")
    assert editor.use() == LAGOON
    assert page.evaluate("JSON.parse(localStorage['seabattle.house-rules.lagoon']).format") == 3


def test_on_a_phone_a_ship_is_drawn_an_island_painted_and_a_friend_played(visit):
    page = visit(viewport={"width": 320, "height": 568}, has_touch=True)
    editor = Editor(page).open(PLAIN)
    cell(editor.board, "C3").tap()
    assert_legible(page, editor.board, editor.button("Done"))
    assert_accessible(page)
    swipe(page, cell(editor.board, "A1"), cell(editor.board, "C1"))
    expect(editor.verdict).to_contain_text("of 22 cells")
    editor.button("Clear islands").tap()
    cell(editor.board, "B2").tap()
    page.keyboard.press("Escape")
    expect(editor.button("Paint islands")).to_be_focused()

    editor.button("Draw Crab").press("Enter")
    on.press(page, "Wings")
    assert_legible(page, drawing(page), page.get_by_role("button", name="Done"))
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(editor.dialog).to_contain_text("Redrew Crab.")
    for folded in ("Letters and numbers", "Mines and weapons"):
        editor.dialog.get_by_text(folded).press("Enter")
    for part in (editor.button("Paint islands"), editor.number("Torpedoes")):
        part.scroll_into_view_if_needed()
        assert_legible(page)
    assert_accessible(page)
    crab = Ship("Crab", 3, shape=(".X.", "X.X"))
    assert editor.use() == replace(PLAIN, islands=((1, 1),), ships=(crab,))

    page.reload()
    guest = visit(on.invite(page, "Lagoon"))
    on.join(guest)
    shooter, target = on.begin(page, guest)
    on.expect_cell(shooter, "B2", "island")
    hit = on.own_ships(target)["Crab"][0]
    on.shoot(shooter, hit)
    on.expect_cell(shooter, hit, "hit")


def test_sets_and_drafts_of_formats_2_and_3_open_and_can_lose_their_newer_keys(visit):
    sample = Path(__file__).with_name("samples") / "storage-3.json"
    page = visit("/healthz")
    stored = json.loads(sample.read_text(encoding="utf-8"))["localStorage"]
    page.evaluate("values => Object.assign(localStorage, values)", stored)
    page.goto("/")
    expect(page.get_by_role("radio", name="Duck pond 7×10")).to_be_visible()
    expect(page.get_by_role("radio", name="Lagoon 5×5")).to_be_checked()
    on.press(page, "House rules")
    editor = Editor(page)
    expect(editor.number("Mines")).to_have_value("2")
    editor.button("Undo").click()
    expect(editor.number("Mines")).to_have_value("1")
    expect(editor.verdict).to_have_text("The fleet fits: 1 ship on 4 of 22 cells.")

    for name in ("Mines", "Bombs", "Torpedoes", "Radar sweeps"):
        editor.number(name).fill("0")
    for choice in ("Columns", "Side by side", "One shot", "When it sinks"):
        editor.choose(choice)
    editor.dialog.get_by_label("Alphabet").select_option("Latin")
    cell(editor.board, "A1").drag_to(cell(editor.board, "C1"))
    editor.button("Draw Crab").click()
    cell(drawing(page), "C3").click()
    on.press(page, "Done")
    expect(editor.number("Crab, length")).to_have_value("3")
    editor.button("Use these rules").click()
    expect(editor.dialog).to_have_count(0)
    saved = page.evaluate("JSON.parse(localStorage['seabattle.house-rules.lagoon'])")
    assert (saved["format"], saved["rules"]) == (2, json.loads(msgspec.json.encode(PLAIN)))
