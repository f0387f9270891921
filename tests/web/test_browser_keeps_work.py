"""Nothing that the user has typed, edited or saved is lost."""

import re
import threading

import pytest
from playwright.sync_api import expect
from web.pages import ask, move, press, quote_with, save, until
from web.rooms import in_a_thread, write_files
from web.scripted import HEARD, LANTERN, SEEN, SOLD, STRUCK, two_causes


@pytest.fixture
def slow(monkeypatch, newsroom):
    """Accounts that work on until they are let go. `ended` tells how each question came out."""
    gate = threading.Event()
    gate.started, gate.ended = [], []

    def accounts(*arguments, **options):
        gate.started.append(arguments[2])
        try:
            while not gate.wait(0.05):
                newsroom.library.progress.update("Comparing sentences", 1, 2)
        finally:
            gate.ended.append("answered" if gate.is_set() else "stopped")
        return two_causes(*arguments, **options)

    monkeypatch.setattr("tellings.accounts.finding.find_accounts", accounts)
    yield gate
    gate.set()


def test_two_tabs_save_one_report_and_both_sets_of_edits_are_kept(page, newsroom):
    page.goto(newsroom.url)
    ask(page, "Search", "lantern")
    expect(quote_with(page, "lantern")).to_have_count(3)
    page.locator("#save").dblclick()
    page.get_by_role("dialog").get_by_role("button", name="Save", exact=True).dblclick()
    expect(page).to_have_url(re.compile("/reports/"))
    other = page.context.new_page()
    other.goto(page.url)
    press(quote_with(other, SOLD), "Drop")
    expect(other.locator(".toolbar")).to_contain_text("Unsaved changes")
    save(other)
    expect(other.locator(".toolbar")).to_contain_text("Saved as")

    press(quote_with(page, LANTERN), "Pin")
    expect(page.locator(".pinned")).to_have_count(1)
    save(page)
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was overwritten")
    press(page.get_by_role("dialog"), "Merge")
    expect(page.locator(".toolbar")).to_contain_text("Saved as")
    other.reload()
    expect(other.locator(".edits summary")).to_have_text("Your edits: 1 pinned, 1 dropped")
    expect(quote_with(other, "lantern")).to_have_count(2)
    press(other, "Saved reports")
    expect(other.get_by_role("dialog").get_by_role("link")).to_have_count(1)


def test_a_report_is_offered_after_its_folder_is_renamed_and_opens_without_it(page, news, folder):
    name = "Kept"
    write_files(news, {"own.txt": "The miller slept."})
    with in_a_thread(news) as room:
        page.goto(room.url)
        ask(page, "Search", "miller slept")
        expect(page.locator("blockquote")).to_have_count(1)
        page.locator("#save").click()
        page.get_by_label("Name").fill(name)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile("/reports/"))
    moved = news.rename(news.with_name("moved"))
    for source, heading, warnings in (
        (moved, "the same documents", 0),
        (folder, "other documents", 2),
    ):
        with in_a_thread(source) as room:
            page.goto(room.url)
            press(page, "Saved reports")
            page.get_by_label(heading).get_by_role("link", name=name).click()
            expect(page.locator("blockquote")).to_contain_text("slept")
            expect(page.locator("#answer .note")).to_have_count(warnings)
            page.locator("blockquote").click()
            expect(page.locator("dialog mark")).to_contain_text("slept")
            expect(page.locator("dialog .note.gone")).to_have_count(min(warnings, 1))


def test_edits_outlast_a_typo_a_renamed_heading_and_a_renamed_file(page, newsroom, news):
    page.goto(newsroom.url)
    ask(page, "Outline", "# The mil\n## Lantern\n## Lightning")
    move(page, SOLD, "Lightning")
    expect(page.locator(".pinned")).to_have_count(1)
    press(quote_with(page, HEARD), "Drop")
    expect(quote_with(page, HEARD)).to_have_count(0)
    (news / "comet.txt").rename(news / "star.txt")
    ask(page, "Outline", "# The mill\n## Lantern\n## Storm and lightning")
    storm = page.locator(".section", has_text="Storm and lightning")
    expect(storm.locator(".pinned blockquote")).to_have_text(SOLD)
    expect(quote_with(page, STRUCK)).to_contain_text("star.txt")
    expect(quote_with(page, HEARD)).to_have_count(0)

    ask(page, "Search", "Whose lantern?")
    expect(page.locator(".kicker")).to_have_text("Search")
    press(quote_with(page, SEEN), "Drop")
    expect(page.locator(".edits")).to_be_visible()
    ask(page, "Search", "Whose lantern")
    expect(page.locator("#answer h1")).to_have_text("Whose lantern")
    expect(page.locator(".edits summary")).to_contain_text("1 dropped")
    ask(page, "Search", "flour mill")
    expect(quote_with(page, SEEN)).to_have_count(1)
    press(page, "Bring my edits here")
    expect(quote_with(page, SEEN)).to_have_count(0)


def test_a_double_click_a_reload_and_typing_lose_nothing_while_a_question_runs(
    page, newsroom, slow
):
    page.goto(newsroom.url)
    box = page.get_by_label("Event or question")
    box.fill("The mill fire")
    page.locator("#submit").dblclick()
    box.press("Enter")
    expect(page.locator("#task")).to_have_text("Comparing sentences: 1 of 2")
    assert slow.started == ["The mill fire"]
    page.reload()
    expect(box).to_have_value("The mill fire")
    until(lambda: slow.ended == ["stopped"] and len(slow.started) == 2)
    box.fill("My next quest")
    slow.set()
    expect(page.locator("#answer h1")).to_have_text("The mill fire")
    expect(box).to_have_value("My next quest")
    expect(box).to_be_focused()
    page.reload()
    expect(page.locator("#answer h1")).to_have_text("The mill fire")
    expect(box).to_have_value("My next quest")


def test_cancel_and_a_new_question_each_stop_the_servers_work(page, newsroom, slow):
    page.goto(newsroom.url)
    ask(page, "Accounts", "lantern")
    expect(page.get_by_label("While you wait")).to_contain_text(LANTERN)
    press(page, "Cancel")
    until(lambda: slow.ended == ["stopped"])
    expect(page.get_by_label("While you wait")).to_be_hidden()
    ask(page, "Accounts", "lightning")
    expect(page.locator("#task")).to_have_text("Comparing sentences: 1 of 2")
    until(lambda: len(slow.started) == 2)
    ask(page, "Search", "bread")
    expect(page.locator("#answer blockquote")).to_have_text("Bread will cost more.")
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    until(lambda: slow.ended == ["stopped", "stopped"])


def test_back_closes_the_reader_and_then_undoes(page, newsroom):
    page.goto(newsroom.url)
    ask(page, "Search", "lantern")
    quote_with(page, SOLD).locator("blockquote").click()
    press(page.get_by_role("dialog"), "Drop")
    expect(quote_with(page, SOLD)).to_have_count(0)
    quote_with(page, SEEN).locator("blockquote").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".edits")).to_be_visible()
    quote_with(page, SEEN).locator("blockquote").click()
    press(page.get_by_role("dialog"), "Close")
    press(page, "Undo")
    expect(quote_with(page, SOLD)).to_have_count(1)
    press(page.locator(".toolbar"), "Add a note")
    page.get_by_role("textbox", name="Note").fill("Ring the miller.")
    page.mouse.click(5, 5)
    press(page.get_by_role("dialog"), "Done")
    expect(page.locator(".own-words")).to_be_visible()
    page.reload()
    expect(page.locator(".own-words")).to_contain_text("Ring the miller.")
