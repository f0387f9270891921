"""What a user does on the page."""

import re
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect


def ask(page, kind, text):
    page.get_by_role("radio", name=kind).check()
    page.locator(".question :is(input, textarea):visible").fill(text)
    page.get_by_role("button", name="Ask", exact=True).click()


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def export(page, format):
    press(page, "Export")
    return download(page, lambda: press(page.get_by_role("dialog"), format))


def download(page, act):
    """The file that `act` brings, under the name that the page gave it."""
    folder = Path(tempfile.mkdtemp(dir=page.downloads.parent))
    if page.context.browser.browser_type.name == "chromium":
        with page.expect_download() as started:
            act()
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path
    # Playwright passes on no event when Firefox saves a blob. The file is empty at first.
    act()
    until(lambda: [f for f in page.downloads.iterdir() if f.suffix != ".part" and f.stat().st_size])
    (path,) = page.downloads.iterdir()
    return path.rename(folder / path.name)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def quote_with(page, words):
    return page.locator("#answer .quote").filter(has=page.locator("blockquote", has_text=words))


def move(page, words, place):
    press(quote_with(page, words).first, "Move")
    press(page.get_by_role("dialog"), re.compile(f"^{place}"))


def write(page, text):
    """Fill in the dialog that is open."""
    page.get_by_role("dialog").locator("input, textarea").fill(text)
    press(page.get_by_role("dialog"), "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def save(page):
    page.locator("#save").click()
    page.keyboard.press("Enter")
