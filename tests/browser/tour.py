"""Walks through the page's screens in any language, for tests and for `scripts/screens.py`."""

import json
import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.profiles import daily_cells, fire_daily, play_game, secret_of
from tests.support.tournaments import Contest

LANGUAGES = Path(__file__).parents[2] / "src" / "seabattle" / "web" / "languages"


def messages_of(language):
    script = "import(process.argv[1]).then((file) => console.log(JSON.stringify(file.default)))"
    file = (LANGUAGES / f"{language}.js").as_uri()
    return json.loads(subprocess.check_output(["node", "-e", script, file]))


class Tour:
    """Each walk yields the name of a screen, and the page that shows it."""

    WALKS = ("home", "editor", "friends", "computer", "one_device", "coming_back", "tournament")

    def __init__(self, visit, server, messages, names=("Ann", "Ben")):
        self.visit, self.server, self.messages, self.names = visit, server, messages, names

    def press(self, scope, key):
        # With no pointer, since a click straight after another in the same place is ignored.
        scope.get_by_role("button", name=self.messages[key], exact=True).dispatch_event("click")

    def seated(self, **wishes):
        made = self.server.call("/api/games", {"name": self.names[0]} | wishes)
        page = self.visit(on.pass_link(self.server, made))
        expect(page.locator(".placing .ship").first).to_be_visible()
        return page, made

    def say(self, page, text):
        page.locator(".talk-form input").fill(text)
        page.locator(".talk-form input").press("Enter")

    def dialog(self, name, page, key, shows="h2"):
        self.press(page, key)
        expect(page.locator("dialog").locator(shows).first).to_be_visible()
        yield name, page
        page.keyboard.press("Escape")

    def resign(self, page):
        self.press(page, "tools.resign")
        self.press(page.locator("dialog"), "tools.resign")
        expect(page.locator(".debrief")).to_be_visible()

    def home(self):
        page, made = self.seated(listed=True, clock=30)
        yield "inviting", page
        yield from self.dialog("other device", page, "device.title", ".qr")
        yield "own invitation", self._card(on.new_tab(page, f"/g/{made['game']}"))
        page.goto("/")
        expect(page.locator(".game-list")).to_have_count(2)
        yield "home", page
        self.press(page, "home.more_games")
        page.locator(".options summary").click()
        page.locator(".code-form input").fill("22222222")
        page.locator(".code-form input").press("Enter")
        expect(page.locator(".code-form .problem")).not_to_be_empty()
        yield "home, unfolded", page
        page.goto("/g/22222222")
        yield "no such game", self._card(page)
        page.goto("/review")
        yield "saved game", self._card(page)
        page.locator("[type=file]").set_input_files(_file(b"[]"))
        expect(page.locator(".review-notice .problem")).not_to_be_empty()
        expect(page.locator(".review-notice [type=file]")).to_be_attached()
        yield "bad saved game", page

    def editor(self):
        page = self.visit("/")
        self.press(page, "home.house_rules")
        expect(page.locator(".hr-preview")).to_have_attribute("data-state", "fits")
        page.locator(".hr-folded").evaluate_all("all => all.forEach((one) => (one.open = true))")
        yield "editor", page
        page.locator(".hr-ship .hr-draw").first.click()
        expect(page.locator(".hr-shape-dialog")).to_be_visible()
        yield "drawing a ship", page
        page.keyboard.press("Escape")
        for side in page.locator(".hr-fields [type=number]").all()[:2]:
            side.fill("3")
        expect(page.locator(".hr-preview")).to_have_attribute("data-state", "refused")
        page.locator("dialog [type=file]").set_input_files(_file(bytes(range(256))))
        expect(page.locator(".hr-notice .problem")).to_be_visible()
        yield "refused rules", page
        page.locator(".hr-paint").click()
        yield "painting islands", page

    def friends(self):
        host, made = self.seated(rules="arsenal", clock=300)
        guest = self._card(self.visit(f"/g/{made['game']}"))
        yield "invitation", guest
        guest.locator(".name-field input").fill(self.names[1])
        self.press(guest, "enter.join")
        self.press(host, "placing.ready")
        expect(guest.get_by_role("timer")).to_be_visible()
        yield "placing", guest
        self.press(guest, "placing.ready")
        expect(host.locator("[data-stage=battle]")).to_be_visible()
        mover = self.server.call(f"/api/games/{made['game']}")["turn"]["seat"]
        first, second = (guest, host) if mover else (host, guest)
        for page, call in ((first, "bomb E5"), (second, "radar B2"), (first, "torpedo A9")):
            expect(page.locator(".status[data-tone=act]")).to_be_visible()
            self.say(page, call)
        expect(second.locator(".status[data-tone=act]")).to_be_visible()
        self.say(second, "Z99")
        self.press(second, "reaction.good")
        expect(first.locator(".reaction")).to_be_visible()
        yield "your turn", second
        yield "their turn", first
        yield from self.dialog("about the game", first, "tools.about")
        yield from self.dialog("resigning", first, "tools.resign")
        watcher = self.visit(f"/g/{made['game']}")
        expect(watcher.locator(".exchange").first).to_be_visible()
        yield "watching", watcher
        self.resign(first)
        self.press(watcher, "action.review")
        expect(watcher.locator(".verdict-grade")).to_be_visible()
        yield "review of weapons", watcher
        self.press(first, "button.rematch")
        expect(second.locator(".beckoning")).to_be_visible()
        yield "lost, and offering a rematch", first
        yield "won, and offered a rematch", second
        self.press(second, "button.rematch")
        expect(second.locator(".placing")).to_be_visible()
        expect(first.locator(".placing")).to_be_visible()
        first.close()
        expect(second.locator(".status-words.absent")).to_be_visible()
        yield "opponent away", second

    def computer(self):
        page, _ = self.seated(rules="shapes", opponent="captain")
        yield "placing shapes", page
        page, _ = self.seated(rules="junior", opponent="random")
        self.press(page, "placing.ready")
        while not page.locator(".sinking.good").count():
            expect(page.locator(".status[data-tone=act]")).to_be_visible()
            shots = page.locator(".exchange.near").count()
            self.press(page, "button.hint")
            self.press(page, "button.fire")
            expect(page.locator(".exchange.near")).to_have_count(shots + 1)
        yield "sinking", page
        self.press(page, "button.hint")
        expect(page.locator(".cell.aimed")).to_be_visible()
        yield "hint", page
        self.resign(page)
        self.press(page, "action.review")
        expect(page.locator(".review-side .review-bars")).to_have_count(2)
        yield "review", page
        page.goto("/")
        expect(page.locator(".tally")).to_be_visible()
        yield "scores", page

    def one_device(self):
        page = self.visit("/")
        page.locator("[value=salvo]").check()
        self.press(page, "home.one_device")
        expect(page.locator(".together")).to_be_visible()
        for field, name in zip(page.locator(".together .field").all(), self.names, strict=True):
            field.fill(name)
        page.locator("[value=one-screen]").check()
        yield "one device", page
        self.press(page, "together.start")
        for seat in (0, 1):
            expect(page.locator(f".cover.player-{seat}")).to_be_visible()
            if not seat:
                yield "cover", page
            page.locator(".cover button").click()
            expect(page.locator(".placing .ship").first).to_be_visible()
            if not seat:
                yield "placing on one device", page
            self.press(page, "placing.ready")
        expect(page.locator("[data-stage=battle] .status[data-tone=act]")).to_be_visible()
        self.say(page, "A1 B2")
        yield "salvo on one screen", page
        self.resign(page)
        yield "result on one device", page

    def coming_back(self):
        page = self.visit("/progress")
        expect(page.locator(".progress-empty")).to_be_visible()
        yield "no progress yet", page
        secret, (ships, water) = secret_of(page), daily_cells(self.server)
        fire_daily(self.server, secret, water[:12] + ships[:-1])
        page.goto("/daily")
        expect(page.locator(".daily .cell.hit").first).to_be_visible()
        yield "daily fleet", page
        page.locator(".daily .cell").nth(10 * ships[-1][0] + ships[-1][1]).press("Enter")
        expect(page.locator(".daily-others")).to_be_visible()
        yield "daily result", page
        page.locator(".daily-side a.primary").press("Enter")
        expect(page.locator(".coach-lesson").first).to_be_visible()
        yield "lessons", page
        page.locator(".coach-lesson button").first.click()
        page.locator(".exercise .cell").first.dispatch_event("click")
        expect(page.locator(".exercise .verdict-grade")).to_be_visible()
        yield "trying again", page
        for opponent in ("random", "random", "random", "random", "admiral"):
            play_game(self.server, secret, opponent=opponent)
        page.goto("/progress")
        expect(page.locator(".skill-games a")).to_have_count(6)
        yield "progress", page
        yield from self.dialog("carrying the profile", page, "profile.carry", ".qr")
        yield from self.dialog("making admiral forget", page, "memory.forget")
        yield from self.dialog("deleting the profile", page, "home.delete")
        page.goto("/progress#pass=22222222")
        expect(page.locator("dialog")).to_be_visible()
        yield "joining a profile", page

    def tournament(self):
        yield "new tournament", self._showing(self.visit("/t"), ".setting")
        for system in ("swiss", "knockout"):
            contest = Contest(self.server, ["1", "2", self.names[1]], system=system, clock=300)
            path = f"/t/{contest.code}"
            organiser = self.visit(f"{path}#pass={contest.pass_for(contest.organiser)}")
            pupil = self._card(self.visit(path))
            if system == "swiss":
                yield "joining a tournament", pupil
            pupil.locator(".name-field input").fill(self.names[0])
            self.press(pupil, "enter.join")
            expect(organiser.locator(".t-entrants li")).to_have_count(4)
            if system == "swiss":
                yield "waiting for the start", self._showing(pupil, ".t-entrants")
                yield "inviting a class", self._showing(organiser, ".qr path")
                organiser.locator(".t-player").last.dispatch_event("click")
                yield "about a player", self._showing(organiser, ".t-dialog")
                organiser.keyboard.press("Escape")
            self.press(organiser, "tournament.start")
            expect(pupil.locator(".status-words.absent")).to_be_visible()
            yield f"{system}: a round", self._showing(organiser, ".t-sea svg")
            if system == "swiss":
                yield "a tournament's game", pupil
                organiser.locator(".t-foot button").first.dispatch_event("click")
                yield "deciding a game", self._showing(organiser, ".t-dialog")
                organiser.keyboard.press("Escape")
                yield from self.dialog("ending early", organiser, "tournament.end")
            for board in contest.round(1):
                contest.order("decide", game=board["game"], winner=max(board["players"]))
            contest.order("end")
            yield f"{system}: the podium", self._showing(organiser, ".t-podium li")

    def _showing(self, page, selector):
        expect(page.locator(selector).first).to_be_visible()
        return page

    def _card(self, page):
        expect(page.locator(".lobby h1")).to_be_visible()
        return page


def _file(content):
    return {"name": "1.2", "mimeType": "text/plain", "buffer": content}


def words_on(page):
    """Every text on the screen, and every one that is only spoken or shown on hovering."""
    texts = page.evaluate(
        """() => {
            const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
            const verbatim = "noscript, code, .game-code, .language-switch option";
            const names = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
            const found = [...root.querySelectorAll("*")]
                .filter((element) => !element.closest(verbatim))
                .flatMap((element) => [
                    ...names.map((name) => element.getAttribute(name)),
                    ...[...element.childNodes].map((node) => node.data),
                ]);
            return [document.title, ...found];
        }"""
    )
    return list(dict.fromkeys(text.strip() for text in texts if re.search(r"\w", text or "")))
