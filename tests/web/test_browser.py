"""The page against a real server and the real models, whatever sentences they choose."""

import json
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support import EXAMPLES
from web.pages import ask, export, press
from web.rooms import in_a_thread, serving, write_files

QUESTION = "Why did the Tanners' Footbridge collapse?"
SCRIPT = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">'
SPEECHES = [
    ("Green", "The harbour tax should pay for cleaner ferries and a new sea wall for the town."),
    ("Blue", "The harbour tax drives the fishing fleet away and should be cut by half this year."),
]


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room") / "articles"
    shutil.copytree(EXAMPLES / "bridge" / "articles", folder)
    records = [{"id": party, "party": party, "text": text} for party, text in SPEECHES]
    records.append(
        {"id": SCRIPT, "title": SCRIPT, "outlet": SCRIPT, "text": f"Zebra {SCRIPT} ran."}
    )
    files = {"records.jsonl": "\n".join(map(json.dumps, records)), "scan.pdf": "%PDF-1.4 cut"}
    return write_files(folder, files)


@pytest.fixture(scope="module")
def room(articles):
    with in_a_thread(articles) as room:
        yield room


def test_ask_open_move_reload_and_export(page, room):
    page.goto(room.url)
    ask(page, "Accounts", QUESTION)
    accounts = page.locator(".accounts .listing")
    expect(accounts.nth(1)).to_be_visible()
    assert accounts.nth(0).bounding_box()["y"] == accounts.nth(1).bounding_box()["y"]
    expect(page.locator(".timeline .chip").first).to_be_visible()
    assert "token" not in page.url

    claims = page.locator(".claim").all_inner_texts()
    quote = accounts.first.locator("blockquote").filter(has_not_text=claims[0]).first
    words = quote.inner_text()
    whole = re.compile(f"^{re.escape(words)}$")
    quote.click()
    reader = page.get_by_role("dialog")
    expect(reader.locator("mark")).to_have_text(words)
    expect(reader.locator("mark")).to_be_in_viewport()
    expect(reader.locator("dl")).to_contain_text(re.compile(r"\.txt.*2029"))
    with page.expect_popup() as original:
        reader.get_by_role("link", name="Open the original").click()
    expect(original.value.locator("body")).to_contain_text(words)

    press(reader, "Move")
    press(page.get_by_role("dialog", name="Move the quote to"), "Account 2")
    for _ in range(2):
        expect(accounts.nth(1).locator(".pinned blockquote")).to_have_text(words)
        expect(accounts.nth(1).locator(".claim")).to_have_text(claims[1])
        expect(accounts.locator("blockquote", has_text=whole)).to_have_count(1)
        page.reload()

    data = json.loads(export(page, "JSON").read_bytes())
    holders = [a["claim"] for a in data["accounts"] if words in [q["text"] for q in a["sentences"]]]
    assert holders == [claims[1]]
    page.goto(export(page, "HTML").as_uri())
    expect(accounts.nth(1)).to_contain_text(words)
    expect(page.locator(".context mark", has_text=whole)).to_have_count(1)


def test_a_script_tag_in_a_document_stays_inert(page, room):
    def check_inert(where):
        expect(where).to_contain_text(SCRIPT)
        assert page.evaluate("window.ran") is None
        assert page.locator("body script, body img").count() == 0

    page.goto(room.url)
    ask(page, "Search", f"zebra {SCRIPT}")
    check_inert(page.locator("blockquote").first)
    page.locator("blockquote").first.click()
    check_inert(page.locator("dialog mark"))
    page.keyboard.press("Escape")
    press(page, re.compile("^Save$"))
    page.keyboard.press("Enter")
    check_inert(page.locator(".toolbar"))
    page.goto(export(page, "HTML").as_uri())
    check_inert(page.locator("blockquote").first)


def test_a_saved_report_opens_at_its_address_after_a_restart_and_flags_a_change(page, folder):
    with serving(folder) as room:
        page.goto(room.url)
        ask(page, "Search", "flour")
        expect(page.locator(".quote")).to_have_count(2)
        press(page.locator(".quote", has_text="comes from the mill"), "Drop")
        expect(page.locator(".quote")).to_have_count(1)
        press(page, re.compile("^Save$"))
        page.get_by_label("Name").fill("Flour")
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile("/reports/"))
    ask(page, "Search", "mill")
    expect(page.get_by_role("alert")).to_contain_text("not running")
    address = page.url
    write_files(folder, {"lamp.txt": "A candle fell into the flour store."})
    with serving(folder, urlsplit(address).port) as room:
        page.goto(room.url)
        page.goto(address)
        expect(page.locator("blockquote")).to_have_text("A lantern fell into the flour store.")
        expect(page.locator(".quote .note")).to_contain_text("since this report was saved")
        press(page, "Ask again")
        expect(page.locator("blockquote")).to_have_text("A candle fell into the flour store.")
        press(page, "Saved reports")
        page.once("dialog", lambda confirmation: confirmation.accept())
        press(page, "Delete Flour")
        expect(page.get_by_role("dialog")).to_contain_text("None yet")


def test_the_keyboard_alone_asks_opens_pins_and_undoes(page, room):
    page.goto(room.url)
    expect(page.get_by_label("Event or question")).to_be_focused()
    for key in ("Shift+Tab", "ArrowLeft", "/", *"barge", "Enter"):
        page.keyboard.press(key)
    second = page.locator("#answer .quote").nth(1)
    words = second.locator("blockquote").inner_text()
    for key in ("Tab", "j", "j", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog mark")).to_have_text(words)
    page.keyboard.press("Escape")
    expect(second.locator(".cite")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".pinned blockquote")).to_have_text(words)
    expect(page.locator(".pinned .cite")).to_be_focused()
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator(".pinned")).to_have_count(0)


def test_a_scenario_and_a_filter_by_source(page, room):
    page.goto(room.url)
    with page.expect_response("**/api/answers?*") as answered:
        ask(page, "Scenario", "A runaway gravel barge struck the pier and knocked the bridge down")
    result = answered.value.json()["result"]
    assert result["sentences"]
    for label, key in (("The claim's story", "sentences"), ("What opposes it", "opposed")):
        shown = page.get_by_label(label).locator("blockquote")
        expect(shown).to_have_text([quote["text"] for quote in result[key]])
    page.get_by_text("Filters", exact=True).click()
    press(page, "Filter by source")
    page.get_by_label("Field").select_option("source")
    page.get_by_label("Value").fill("05_evening_comet.txt")
    ask(page, "Search", "bridge")
    expect(page.locator(".kicker")).to_have_text("Search")
    bylines = page.locator(".cite").all_inner_texts()
    assert bylines and all("Evening Comet" in byline for byline in bylines)
    page.reload()
    expect(page.get_by_text("Filters (1 on)")).to_be_visible()


def test_an_outline_is_split_by_party_and_a_quote_moves_between_headings(page, room):
    page.goto(room.url)
    page.get_by_role("radio", name="Outline").check()
    page.get_by_label("Split by").select_option("party")
    ask(page, "Outline", "# The town\n## Harbour tax\n## Volcanoes")
    tax, volcanoes = (
        page.locator(".section", has_text=name) for name in ("Harbour tax", "Volcanoes")
    )
    for party, text in SPEECHES:
        expect(tax.get_by_label(party, exact=True)).to_contain_text(text)
    expect(volcanoes).to_contain_text("Nothing found")
    press(tax.get_by_label("Green", exact=True), "Move")
    press(page.get_by_role("dialog"), "Volcanoes")
    expect(volcanoes.locator(".pinned")).to_contain_text(SPEECHES[0][1])


def test_progress_empty_error_and_unread_states(page, room):
    page.goto(room.url)
    held = []
    page.route("**/api/answers?*", lambda route: held.append(route), times=1)
    ask(page, "Search", "xylophone")
    expect(page.get_by_role("progressbar")).to_be_visible()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("#answer")).to_contain_text("Nothing found. Try other words")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    ask(page, "Scenario", "")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    press(page, "1 not read")
    expect(page.get_by_role("dialog")).to_contain_text("scan.pdf")
    page.goto(f"{room.origin}/reports/000000000000")
    expect(page.get_by_role("alert")).to_contain_text("no saved report")
