"""The start screen, the tabs and the filters, at desktop and phone width."""

import json

import pytest
from playwright.sync_api import expect
from support import EXAMPLES
from web.pages import ask, press, quote_with, write
from web.rooms import in_a_thread, write_files
from web.scripted import SEEN, STRUCK

LONG = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichenherstellerverband"


def test_the_page_opens_on_the_events_and_one_click_asks_for_accounts(page, scripted):
    with in_a_thread(EXAMPLES / "bridge" / "articles") as room:
        (event, *_) = room.library.events().events
        page.goto(room.url)
        expect(page.locator(".events .claim").first).to_have_text(event.title.text)
        expect(page.get_by_label("Event or question")).to_be_focused()
        page.locator(".events .cite").first.click()
        expect(page.locator("dialog mark")).to_have_text(event.title.text)
        page.keyboard.press("Escape")
        press(page, "Find the accounts")
        expect(page.locator("#answer h1")).to_have_text(event.question)
        expect(page.get_by_label("Event or question")).to_have_value(event.question)
        page.get_by_role("radio", name="Events").check()
        page.locator("#submit").click()
        expect(page.locator("#answer .kicker")).to_have_text("Events")


def test_who_said_what_and_a_statement_that_is_given_to_someone_else(page, newsroom):
    page.goto(newsroom.url)
    ask(page, "Said", "")
    expect(page.locator(".speaker")).to_have_count(2)
    press(page.locator(".speaker", has_text="Jo Ash"), "Only this speaker")
    expect(page.locator("#answer h1")).to_have_text("What Jo Ash said")
    expect(page.locator("#answer blockquote")).to_have_text(SEEN)
    page.evaluate("history.back()")
    expect(page.locator(".speaker")).to_have_count(2)
    press(quote_with(page, SEEN), "More")
    press(page.get_by_role("dialog"), "Correct the speaker")
    write(page, "Ben Okoro")
    expect(page.locator(".speaker .heading")).to_have_text(["Ben Okoro"])
    expect(page.locator(".speaker blockquote")).to_have_count(2)


def test_filters_offer_values_and_plain_lines_offer_their_other_reading(page, newsroom):
    page.goto(newsroom.url)
    page.get_by_text("Filters", exact=True).click()
    press(page, "Filter by source")
    expect(page.get_by_label("Field").locator("option:checked")).to_have_text("source file")
    expect(page.locator(".values .chip")).to_have_count(4)
    page.get_by_role("radio", name="Search").check()
    page.get_by_label("Words").fill("fire")
    value = page.get_by_label("Value")
    value.fill("comet")
    value.press("Enter")
    expect(page.locator("#answer .note").first).to_contain_text("comet.txt")
    expect(value).to_be_focused()
    press(page.locator(".values"), "comet.txt")
    value.press("Enter")
    expect(page.locator("blockquote")).to_have_text(STRUCK)

    press(page, "Remove")
    ask(page, "Outline", "Lantern\nLightning\nBread\nInspectors")
    expect(page.locator(".offer")).to_contain_text("taken as the title, which leaves 3 headings")
    press(page, "Make every line a heading")
    expect(page.locator(".section .heading")).to_have_count(4)


def test_a_narrow_window_needs_no_sideways_scrolling_in_any_font(page, newsroom, news):
    def overflowing():
        return page.evaluate(
            """[...document.querySelectorAll("body *:not(.unseen, option, .skip)")]
                .filter((e) => e.getBoundingClientRect().right > 340.5)
                .map((e) => e.outerHTML.slice(0, 80))"""
        )

    record = {
        "id": LONG,
        "outlet": LONG,
        LONG: LONG,
        "date": "2029-11-03",
        "text": f"A lantern {LONG}.",
    }
    write_files(news, {f"{LONG}.jsonl": json.dumps(record)})
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(newsroom.url)
    # Wider letters than any system's own, and no hyphenation.
    wide = (
        "body, body * { font-family: monospace !important; letter-spacing: 0.1em; hyphens: none; }"
    )
    page.evaluate("rule => document.styleSheets[0].insertRule(rule)", wide)
    ask(page, "Accounts", f"The fire of {LONG}")
    accounts = page.locator(".accounts .listing")
    assert accounts.nth(0).bounding_box()["x"] == accounts.nth(1).bounding_box()["x"]
    page.get_by_text("Filters", exact=True).click()
    press(page, "Filter by source")
    expect(page.locator(".values .chip")).to_have_text(LONG)
    expect(page.locator(".timeline .chip", has_text=LONG)).to_be_visible()
    quote_with(page, LONG).locator("blockquote").click()
    expect(page.locator("dialog mark")).to_be_visible()
    assert overflowing() == []
    page.keyboard.press("Escape")
    for tab in page.get_by_role("radio").all():
        tab.check()
        assert overflowing() == [] and page.evaluate("document.documentElement.scrollWidth") <= 340


def test_the_page_turns_dark_with_the_system(page, browser, newsroom):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright cannot set a stock Firefox's colour scheme")
    page.goto(newsroom.url)
    red = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert page.evaluate(red) > 200
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red) < 50


def test_dates_split_an_outline_in_order_and_the_reader_links_only_to_the_web(page, newsroom, news):
    records = [
        {"date": "2029-03-02", "url": "https://lamp.example/a", "text": "The canal, the canal!"},
        {"date": "2029-01-09", "url": "javascript:alert(1)", "text": "Ice shut the old canal."},
    ]
    write_files(news, {"canal.jsonl": "\n".join(map(json.dumps, records))})
    page.goto(newsroom.url)
    page.get_by_role("radio", name="Outline").check()
    page.get_by_label("Split by").select_option("date")
    ask(page, "Outline", "# Town\n## Canal")
    expect(page.locator(".section .label")).to_have_text(["2029-01-09", "2029-03-02"])
    for record, links in zip(records, ([records[0]["url"]], []), strict=True):
        quote_with(page, record["text"]).locator("blockquote").click()
        expect(page.locator("dialog mark")).to_have_text(record["text"])
        on_the_web = page.get_by_role("link", name="Open on the web").all()
        assert [link.get_attribute("href") for link in on_the_web] == links
        page.keyboard.press("Escape")
