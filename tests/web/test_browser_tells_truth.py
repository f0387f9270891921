"""The page shows nothing false when documents change under it, or when it is edited."""

import json
import re

from playwright.sync_api import expect
from web.pages import ask, download, export, move, press, quote_with, save, write
from web.rooms import write_files
from web.scripted import HEARD, LANTERN, NEWS, SEEN, SOLD, STRUCK, WIRE


def test_an_edit_holds_for_a_passages_copies(page, newsroom):
    page.goto(newsroom.url)
    ask(page, "Outline", "# Town\n## Inspectors\n## Bread")
    expect(quote_with(page, WIRE)).to_contain_text("+1 copy")
    move(page, WIRE, "Bread")
    expect(page.locator(".pinned")).to_contain_text("+1 copy")
    expect(quote_with(page, WIRE)).to_have_count(1)
    press(quote_with(page, WIRE), "Drop")
    expect(quote_with(page, WIRE)).to_have_count(0)


def test_rewritten_words_wear_no_old_badge_and_the_reader_warns(page, newsroom, news):
    page.goto(newsroom.url)
    ask(page, "Search", "spring")
    press(quote_with(page, SOLD), "Pin")
    expect(page.locator(".pinned")).to_have_count(1)
    write_files(news, {"lamp.txt": NEWS["lamp.txt"].replace("sold", "lent")})
    page.locator("blockquote").click()
    expect(page.locator("dialog .note.gone")).to_contain_text("not in this document as it stands")
    expect(page.locator("dialog mark")).to_have_count(0)
    page.keyboard.press("Escape")
    page.locator("#submit").click()
    expect(page.locator("blockquote")).to_contain_text("lent")
    expect(page.locator(".pinned")).to_have_count(0)


def test_a_saved_report_is_edited_as_it_stands_and_shows_what_has_gone(page, newsroom, news):
    page.goto(newsroom.url)
    ask(page, "Search", "mill")
    expect(quote_with(page, WIRE)).to_contain_text("+1 copy")
    save(page)
    expect(page).to_have_url(re.compile("/reports/"))
    changes = {
        "wire-reprint.txt": "Bakers met at noon.",
        "wire.txt": NEWS["wire.txt"],
        "lamp.txt": NEWS["lamp.txt"].replace("sold", "lent"),
    }
    if "wire-reprint" in quote_with(page, WIRE).locator(".cite").inner_text():
        changes |= {"wire-reprint.txt": NEWS["wire-reprint.txt"], "wire.txt": "Bread is dear."}
    write_files(news, changes)
    page.reload()
    press(quote_with(page, STRUCK), "Pin")
    expect(page.locator(".pinned")).to_have_count(1)
    page.reload()
    expect(page.locator(".pinned")).to_have_count(1)
    expect(quote_with(page, "lent")).to_have_count(0)
    expect(quote_with(page, WIRE)).not_to_contain_text("copy")
    gone, harmless = (quote_with(page, words).locator(".note") for words in (SOLD, LANTERN))
    colour = "note => getComputedStyle(note).color"
    assert gone.evaluate(colour) != harmless.evaluate(colour)
    press(page, "Ask again")
    expect(quote_with(page, "lent")).to_have_count(1)


def test_a_folded_quote_comes_out_when_it_has_gone_and_into_the_brief_when_pinned(
    page, newsroom, news
):
    wicks = [f"The lantern had {n} wicks." for n in ("two", "three", "four", "five", "six")]
    write_files(news, {"wicks.txt": "\n\n".join(wicks)})
    page.goto(newsroom.url)
    ask(page, "Accounts", "The mill fire")
    expect(page).to_have_title(re.compile("The mill fire"))  # Until then, Save saves the events.
    save(page)
    expect(page).to_have_url(re.compile("/reports/"))
    expect(quote_with(page, wicks[-1])).to_have_count(0)
    write_files(news, {"wicks.txt": "\n\n".join(wicks[:-1])})
    page.reload()
    expect(quote_with(page, wicks[-1]).locator(".note.gone")).to_be_visible()

    assert wicks[-2] not in export(page, "as a web page").read_text("utf-8")
    press(page, "Show all")
    press(quote_with(page, wicks[-2]), "Pin")
    expect(page.locator(".pinned")).to_have_count(1)
    assert wicks[-2] in export(page, "as a web page").read_text("utf-8")


def test_accounts_keep_their_columns_and_names_when_a_heading_changes(page, newsroom, news):
    page.goto(newsroom.url)
    ask(page, "Accounts", "The mill fire")
    first, second = (page.locator(".accounts .listing").nth(n) for n in (0, 1))
    expect(first).to_contain_text("Told by Jo Ash")
    expect(first).to_contain_text("1 independent source · 1 speaker")
    expect(page.locator(".dispute mark").first).to_be_visible()
    press(first, "Rename")
    write(page, "The lamp story")
    press(quote_with(page, SOLD), "Pin")
    expect(first.locator(".pinned")).to_have_count(1)
    move(page, LANTERN, "Account 2")
    expect(second.locator(".pinned blockquote")).to_have_text(LANTERN)
    expect(page.locator(".claim")).to_have_text([SEEN, STRUCK])
    expect(first.locator(".name")).to_contain_text("The lamp story")
    expect(first.locator(".pinned blockquote")).to_have_text(SOLD)

    corrected = STRUCK.replace("Monday", "Sunday")
    write_files(news, {"comet.txt": f"{corrected}\n\n{HEARD}"})
    page.locator("#submit").click()
    expect(page.locator(".claim")).to_have_text([SEEN, corrected])
    expect(second.locator(".pinned blockquote")).to_have_text(LANTERN)


def test_own_words_and_a_corrected_speaker_reach_the_brief_and_a_drop_does_not(page, newsroom):
    page.goto(newsroom.url)
    ask(page, "Accounts", "The mill fire")
    press(quote_with(page, HEARD), "More")
    press(page.get_by_role("dialog"), "Correct the speaker")
    write(page, "Ada Okoro")
    expect(quote_with(page, HEARD)).to_contain_text("Ada Okoro (corrected by the reporter)")
    expect(page.locator(".told-by").nth(1)).to_contain_text("Told by Ada Okoro")
    press(page.locator(".accounts .listing").first, "Add a note")
    write(page, "Ring the miller.")
    press(quote_with(page, SEEN), "Drop")
    expect(quote_with(page, SEEN)).to_have_count(0)
    data = json.loads(export(page, "JSON").read_bytes())
    assert "saw the lantern" not in json.dumps(data) and data["accounts"][1]["speakers"] == [
        "Ada Okoro"
    ]
    press(page, "Export")
    assert download(page, lambda: page.keyboard.press("Enter")).name == "the-mill-fire-brief.docx"
    brief = export(page, "as a web page").read_text("utf-8")
    assert "own words): Ring the miller." in brief and "Ada Okoro" in brief


def test_the_library_list_follows_the_folder_and_tells_a_partly_read_file(page, newsroom, news):
    page.goto(newsroom.url)
    ask(page, "Search", "bread")
    expect(page.locator("blockquote")).to_have_count(1)
    write_files(
        news, {"scan.pdf": "%PDF-1.4 cut", "half.jsonl": '{"text": "Rye is scarce."}\n{"te'}
    )
    press(page, "4 documents")
    unread, partly = (
        page.locator("dialog section", has_text=h) for h in ("so no report", "in part")
    )
    expect(unread.locator("li")).to_have_text([re.compile("scan.pdf")])
    expect(partly.locator("li")).to_have_text([re.compile("half.jsonl")])
    page.keyboard.press("Escape")
    page.locator("#submit").click()
    expect(page.locator("#answer .note")).to_contain_text("The document count at the top")
