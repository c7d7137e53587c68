from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_AUDIT = Path(__file__).with_suffix(".js").read_text()


class Audit:
    def __init__(self):
        self.found = []

    def page(self, page, state):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        self.found += page.evaluate(_AUDIT, [TAGS, state])

    def dialog(self, page, path):
        page.evaluate("path => htmx.ajax('GET', path, {target: '#dialog'})", path)
        expect(page.locator("#dialog")).to_be_visible()
        page.evaluate(
            "document.querySelectorAll('#dialog details').forEach(each => each.open = true)"
        )
        self.page(page, path)
        page.keyboard.press("Escape")
