"""What a user does on the page."""

import re

from playwright.sync_api import expect


def ask(page, kind, text):
    page.get_by_role("radio", name=kind).check()
    page.locator(".question :is(input, textarea):visible").fill(text)
    page.get_by_role("button", name="Ask", exact=True).click()


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def export(page, format):
    press(page, "Export")
    with page.expect_download() as download:
        press(page.get_by_role("dialog"), format)
    return download.value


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
