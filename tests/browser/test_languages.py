"""The page in other languages. tests/web/languages.test.js checks the files themselves."""

import json
import re
from functools import partial
from math import ceil

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_legible
from tests.browser.tour import Tour, messages_of, words_on

LATIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
ACCENTED = str.maketrans(LATIN, "áƀçđéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
# What is the same in every language: names, addresses, codes and the grid's letters.
VERBATIM = re.compile(r"Seabattle|srv\.us|Pinggy|https?://\S+|\b[2-9A-Z]{8}\b|ABCDEFGHIJ")


def made_up(message):
    """No Latin letter is left, and every word is at least 40% longer."""
    depth, pieces = 0, []
    for piece in re.split("([{}])", message):
        depth += (piece == "{") - (piece == "}")
        if depth % 2 == 0:  # between an odd number of braces lies a placeholder's syntax
            piece = re.sub(r"[A-Za-z]+", _lengthened, piece)
        pieces.append(piece)
    return "".join(pieces)


def _lengthened(word):
    return word[0].translate(ACCENTED) + "ö" * ceil(0.4 * len(word[0]))


@pytest.mark.parametrize("walk", Tour.WALKS)
@pytest.mark.own_server
def test_a_long_made_up_language_fits_and_leaves_no_english(visit, server, walk):
    messages = {key: made_up(message) for key, message in messages_of("en").items()}
    module = {"body": f"export default {json.dumps(messages)}", "content_type": "text/javascript"}
    # It poses as Russian, so that what comes from Intl has no Latin letters either.
    russian = partial(visit, locale="ru", has_touch=True, files={"languages/ru.js": module})
    faults = []
    for screen, page in getattr(Tour(russian, server, messages, ("Жанна", "Борис")), walk)():
        texts = (VERBATIM.sub("", text) for text in words_on(page))
        faults += [f"{screen}: {text}" for text in texts if re.search("[A-Za-z]{2}", text)]
        try:
            assert_legible(page)
        except AssertionError as error:
            faults.append(f"{screen}: {error}")
    assert not faults, "\n".join(faults)


def language_files(page):
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    return [name.rpartition("/")[2] for name in names if "/languages/" in name]


def test_the_page_follows_the_browser_until_another_language_is_chosen(visit):
    page = visit(locale="pt-BR")
    expect(page.locator("html")).to_have_attribute("lang", "pt")
    assert language_files(page) == ["pt.js"]
    menu = page.get_by_role("combobox", name="Idioma")
    assert menu.locator("option").all_inner_texts() == [
        *("Deutsch", "English", "Español", "Français", "Italiano", "日本語"),
        *("Polski", "Português", "Русский", "简体中文"),
    ]
    menu.select_option("简体中文")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(on.new_tab(page, "/").locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(visit(locale="nl").get_by_role("button", name="Play the computer")).to_be_visible()


def test_two_players_each_have_their_own_language_and_their_own_words_stay(visit, server):
    rules = {"ships": [{"name": "Destroyer", "length": 2}], "placement": "random"}
    for wished, ship in (("retro", "Destructor"), (rules, "Destroyer")):
        made = server.call("/api/games", {"rules": wished, "name": "Captain"})
        joined = server.call(f"/api/games/{made['game']}/join", {"name": "Hit"})
        spanish = visit(on.pass_link(server, made), locale="es")
        expect(spanish.locator(".game-near .fleet")).to_contain_text(ship)
    russian = visit(on.pass_link(server, made | joined), locale="ru")
    expect(russian.locator(".game-far h2")).to_contain_text("Captain")
    views = [server.call(f"/api/games/{made['game']}", token=s["token"]) for s in (made, joined)]
    pages, first = (spanish, russian), views[0]["turn"]["seat"]
    for seat, step in ((first, 0), (1 - first, 0), (first, 1)):
        place = views[1 - seat]["fleet"][0]
        row, column = place["cell"]
        row, column = (row + step, column) if place["down"] else (row, column + step)
        expect(pages[seat].locator(".status[data-tone=act]")).to_be_visible()
        pages[seat].locator(".game-far .cell").nth(10 * row + column).click()
    for page, words in ((spanish, ("tocado", "hundido")), (russian, ("ранил", "убил"))):
        for word in words:
            expect(on.log(page)).to_contain_text(word, ignore_case=True)
    spanish.locator(".reactions button").first.click()
    expect(russian.locator(".reaction.far")).to_contain_text("👍")
    russian.locator(".debrief .good").click()
    expect(russian.locator(".seals")).to_contain_text(re.compile(r"Destroyer \w+ (across|down)"))
