"""Works the house rules editor, by the names of its controls."""

import msgspec
from playwright.sync_api import expect

from seabattle.core.rules import Rules


class Editor:
    def __init__(self, page):
        self.page = page
        self.dialog = page.get_by_role("dialog", name="House rules")
        self.verdict = self.dialog.get_by_role("status")
        self.board = self.dialog.get_by_role("grid", name="A sample fleet")

    def open(self, rules):
        """Opens the editor by itself, so that what it gives back can be seen."""
        self.page.evaluate(
            """async (rules) => {
                // Beside the page's own modules, since a second copy of them would have no words.
                const { src } = document.querySelector("script[type=module]");
                const { editRules } = await import(new URL("house-rules/editor.js", src));
                window.edited = editRules(rules);
            }""",
            msgspec.json.decode(msgspec.json.encode(rules)),
        )
        expect(self.verdict).to_contain_text("The fleet fits")
        return self

    def button(self, name):
        return self.dialog.get_by_role("button", name=name, exact=True)

    def number(self, name):
        return self.dialog.get_by_role("spinbutton", name=name, exact=True)

    def choose(self, name):
        self.dialog.get_by_role("radio", name=name).check()

    def upload(self, data, name="pond.toml"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Import").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def result(self):
        expect(self.dialog).to_have_count(0)
        return msgspec.convert(self.page.evaluate("window.edited"), Rules | None)

    def use(self):
        self.button("Use these rules").click()
        return self.result()

    def cells(self):
        return self.board.get_by_role("gridcell").evaluate_all("all => all.map(c => c.ariaLabel)")
