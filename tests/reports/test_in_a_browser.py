import shutil

import pypdfium2
import pytest
from reports.samples import account, accounts, crowded, every_place, quote
from support import require

from tellings.reports.rendering import render


@pytest.fixture(scope="module")
def page():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    require(chromium, "Chromium is not on PATH (apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


@pytest.mark.parametrize("brief", [False, True])
def test_html_fits_a_phone_even_in_a_wide_font(page, brief):
    word = "W" * 70
    metadata = {"outlet": word, "title": word, "date": "2029-11-03", "url": f"http://{word}.test"}
    wide = quote(word, word, speaker=word, metadata=metadata)
    five = accounts(*[account(word, wide, speakers=(word,))] * 5)
    results = [five] if brief else [five, *every_place(wide).values()]
    page.set_viewport_size({"width": 340, "height": 700})
    page.set_content(render(results, "html", brief=brief).decode())
    page.add_style_tag(content="html { font-size: 22px } * { font-family: monospace !important }")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize("seed", [2, 12])
def test_a_crowded_brief_prints_on_two_pages(page, seed):
    page.set_content(render([crowded(seed)], "html", brief=True).decode())
    assert len(pypdfium2.PdfDocument(page.pdf())) <= 2


def test_a_brief_cites_below_a_disputed_quote_and_prints_citations_small(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.set_content(render([crowded(2)], "html", brief=True).decode())
    words, source = (
        page.locator(f"td {n}").first.bounding_box() for n in ("blockquote", ".source")
    )
    assert words["x"] == source["x"]
    page.emulate_media(media="print")
    sizes = "all => all.map(one => getComputedStyle(one).fontSize)"
    assert set(page.locator(".source, .caption").evaluate_all(sizes)) == {"10.6667px"}
    page.emulate_media(media="null")


def test_folded_quotes_are_printed(page):
    quotes = [quote(f"Point{number}.", start=number, score=number) for number in range(20)]
    page.set_content(render([accounts(account("Rust", *quotes))], "html").decode())
    page.add_style_tag(content=".endnotes { display: none }")
    assert not page.locator("blockquote", has_text="Point0.").is_visible()
    sheets = pypdfium2.PdfDocument(page.pdf())
    assert any("Point0." in sheet.get_textpage().get_text_range() for sheet in sheets)
