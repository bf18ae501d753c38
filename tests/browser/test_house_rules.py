"""The house rules editor, against a real server."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from seabattle.core.rules import Rules, Ship, for_the_wire
from seabattle.files.presets import PRESETS, preset
from seabattle.files.rule_file import format_rules, parse_rules
from tests.browser import players
from tests.browser.checks import PHONE, assert_accessible, assert_fits
from tests.browser.editor import Editor

CLASSIC = preset("classic")
FORMAT_2_KEYS = {"format", "letters", "lettered", "islands", "mines", "weapons"}
POND = Rules(
    name="Duck pond",
    rows=5,
    columns=7,
    first_row=0,
    touching=False,
    shots="salvo",
    repeats="wasted",
    clues=True,
    placement="random",
    announce="hit",
    level="sailor",
    ships=(Ship("Swan", 3, "W"), Ship("Duck", 1), Ship("Duck", 1)),
)


@pytest.fixture
def editor(visit):
    return Editor(visit()).open(CLASSIC)


def test_every_key_of_format_1_can_be_set(editor):
    editor.number("Rows").fill("5")
    editor.number("Columns").fill("7")
    for ship in ("Destroyer", "Submarine", "Battleship", "Carrier"):
        editor.button(f"Remove {ship}").click()
    expect(editor.button("Remove Cruiser")).to_be_hidden()
    editor.dialog.get_by_label("Ship's name").fill("Swan")
    editor.dialog.get_by_label("Swan, letter").press_sequentially("SW")
    editor.button("Add a ship").click()
    editor.page.keyboard.type("Duck")
    editor.number("Duck, length").fill("1")
    editor.button("Duck, how many: one more").click()
    editor.dialog.get_by_text("Letters and numbers").click()
    for choice in ("0", "Keep apart", "Chance", "A salvo", "At every hit", "A clue", "Wasted"):
        editor.choose(choice)
    editor.choose("Sailor")
    editor.dialog.get_by_label("Name these rules").fill(" Duck pond ")
    assert editor.use() == POND
    stored = editor.page.evaluate("JSON.parse(localStorage['seabattle.house-rules.duck pond'])")
    assert stored["format"] == 2
    assert stored["rules"].keys() == {*Rules.__struct_fields__} - FORMAT_2_KEYS


def test_a_number_that_is_clicked_is_typed_over(editor):
    for typed in ("12", "8"):
        editor.number("Rows").click()
        editor.page.keyboard.type(typed)
        expect(editor.number("Rows")).to_have_value(typed)


def test_any_preset_is_a_start_but_lends_no_name(editor):
    for number, name in enumerate(PRESETS, 1):
        editor.button(name.capitalize()).click()
        expect(editor.dialog.locator("[aria-current=true]")).to_have_text(name.capitalize())
        assert editor.use() == replace(
            for_the_wire(preset(name)), name=f"House rules {number}".removesuffix(" 1")
        )
        editor.open(CLASSIC)


def test_the_preview_follows_the_edits_and_moves_ships_only_when_it_must(editor):
    editor.number("Columns").fill("12")
    expect(editor.verdict).to_have_text("The fleet fits: 5 ships on 17 of 120 cells.")
    before = editor.cells()
    assert (len(before), sum("Carrier" in cell for cell in before)) == (120, 5)
    editor.dialog.get_by_label("Ship's name").first.fill("<b>Ark</b>")
    ark = editor.board.get_by_role("gridcell", name="<b>Ark</b>")
    expect(ark).to_have_count(5)
    assert editor.cells() == [cell.replace("Carrier", "<b>Ark</b>") for cell in before]
    unshuffled = editor.board.aria_snapshot()
    editor.button("Shuffle").click()
    expect(editor.board).not_to_match_aria_snapshot(unshuffled)


def test_rules_that_cannot_be_played_say_why_and_cannot_be_used(editor):
    for name, typed, cause in [
        ("Carrier, length", "11", "does not fit on the 10x10 grid: the Carrier is 11 cells long"),
        ("Destroyer, how many", "50", "54 ships need 115 cells, and it has 100"),
        ("Rows", "27", "must be from 1 to 26, not 27"),
    ]:
        before = editor.number(name).input_value()
        editor.number(name).fill(typed)
        editor.button("Use these rules").click()
        expect(editor.verdict).to_contain_text(cause)
        expect(editor.verdict).to_be_focused()
        editor.number(name).fill(before)
        expect(editor.verdict).to_contain_text("The fleet fits")


def test_a_field_left_blank_keeps_a_usable_value(editor):
    editor.number("Rows").fill("")
    editor.dialog.get_by_label("Ship's name").first.fill(" ")
    expect(editor.number("Rows")).to_have_value("10")
    assert editor.use().ships[0] == Ship("Ship", 5)


def test_a_late_answer_about_older_rules_is_ignored(editor):
    held = []
    editor.page.route("**/api/rules", lambda route: held.append(route), times=1)
    with editor.page.expect_request("**/api/rules"):
        editor.number("Rows").fill("1")
    editor.number("Rows").fill("12")
    expect(editor.verdict).to_contain_text("of 120 cells")
    held[0].fulfill(status=400, json={"code": "no_fit", "message": "Too late."})
    assert editor.use().rows == 12


def test_a_burst_of_edits_is_checked_once(editor):
    asked = []
    editor.page.on("request", lambda request: asked.append(request.url.endswith("/api/rules")))
    editor.button("Rows: one more").evaluate("b => { for (let i = 0; i < 30; i++) b.click() }")
    expect(editor.verdict).to_contain_text("of 260 cells")
    assert sum(asked) == 1


def test_it_recovers_by_itself_when_the_server_is_back(editor):
    editor.page.route("**/api/rules", lambda route: route.abort())
    editor.number("Rows").fill("9")
    expect(editor.verdict).to_contain_text("can't be reached")
    editor.page.unroute("**/api/rules")
    expect(editor.verdict).to_contain_text("of 90 cells")


def test_a_rule_file_comes_back_as_it_went_in(editor):
    rules = replace(POND, rows=9, ships=(Ship("Duck", 1, "A"), Ship("Duck", 1), *POND.ships))
    editor.upload(format_rules(rules).replace("\n", "\r\n").encode("utf-16"))
    expect(editor.dialog).to_contain_text("Imported pond.toml.")
    with editor.page.expect_download() as download:
        editor.button("Export").click()
    assert download.value.suggested_filename == "duck-pond.toml"
    assert parse_rules(Path(download.value.path()).read_bytes(), "export") == rules


def test_a_rule_file_can_be_dropped(editor):
    files = editor.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'p')); return d }",
        format_rules(POND),
    )
    editor.dialog.dispatch_event("drop", {"dataTransfer": files})
    expect(editor.dialog).to_contain_text("Imported p.")
    assert editor.use() == POND


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(editor):
    editor.number("Rows").fill("9")
    for data, cause in [
        (b"rowz = 3", "Did you mean “rows”?"),
        (b"", "There are no ships"),
        (format_rules(replace(CLASSIC, rows=1)).encode(), "does not fit"),
        (b"x" * 3_000_000, "larger than"),
    ]:
        editor.upload(data)
        expect(editor.dialog.get_by_text("pond.toml was not imported")).to_contain_text(cause)
    assert editor.use() == replace(CLASSIC, name="House rules", rows=9)


def test_work_is_not_lost_to_a_slip(visit):
    editor = Editor(visit()).open(POND)
    for slip in ("Remove Swan", "Armada"):
        editor.button(slip).click()
        editor.button("Undo").click()
    editor.number("Rows").fill("6")
    editor.page.keyboard.press("Escape")
    assert editor.result() is None
    editor.open(POND)
    expect(editor.dialog).to_contain_text("Your unfinished changes are back.")
    assert editor.use() == replace(POND, rows=6)


def test_by_keyboard_alone(editor):
    keyboard = editor.page.keyboard

    def tab_to(control):
        for _ in range(80):
            if control.evaluate("element => element === document.activeElement"):
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab never reached {control}")

    tab_to(editor.number("Rows"))
    keyboard.press("ArrowUp")
    tab_to(editor.button("Remove Carrier"))
    keyboard.press("Enter")
    expect(editor.button("Remove Battleship")).to_be_focused()
    tab_to(editor.dialog.get_by_role("radio", name="One shot"))
    keyboard.press("ArrowRight")
    tab_to(editor.button("Use these rules"))
    keyboard.press("Enter")
    changes = {"rows": 11, "shots": "until-miss", "ships": CLASSIC.ships[1:]}
    assert editor.result() == replace(CLASSIC, name="House rules", **changes)


@pytest.mark.parametrize("device", [PHONE, {"has_touch": True}], ids=["phone", "desktop"])
def test_it_fits_the_screen_works_by_touch_and_passes_axe(visit, device):
    editor = Editor(visit(**device)).open(CLASSIC)
    assert_accessible(editor.page)
    editor.button("Russian").tap()
    editor.dialog.get_by_role("radio", name="At every hit").tap()
    assert_accessible(editor.page)
    for _ in range(8):
        editor.button("Rows: one less").tap()
    expect(editor.verdict).to_contain_text("does not fit on the 2x10 grid")
    editor.upload(b"?", "n" * 200)
    expect(editor.dialog).to_contain_text("was not imported")
    assert_accessible(editor.page)
    assert_fits(editor.page, height=False)
    for part in (editor.verdict, editor.button("Use these rules")):
        expect(part).to_be_in_viewport(ratio=1)
    assert editor.dialog.locator(".hr-scroller").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_guest_sees_house_rules_before_joining_and_the_game_follows_them(visit):
    host = visit()
    players.press(host, "House rules")
    editor = Editor(host)
    editor.number("Rows").fill("6")
    editor.dialog.get_by_label("Ship's name").first.fill("Swan")
    editor.choose("At every hit")
    editor.choose("Until a miss")
    editor.dialog.get_by_label("Name these rules").fill("Duck pond")
    editor.button("Use these rules").click()
    expect(host.get_by_role("radio", name="Duck pond")).to_be_checked()

    guest = visit(players.invite(host, "Duck pond"))
    for rule in ("6 rows", "Swan (5)", "Every hit names its ship.", "A hit earns another shot."):
        expect(guest.get_by_role("main")).to_contain_text(rule)
    players.join(guest)
    shooter, target = players.begin(host, guest)
    for cell in players.own_ships(target)["Swan"][:2]:
        players.shoot(shooter, cell)
        players.expect_cell(shooter, cell, "hit, Swan")
