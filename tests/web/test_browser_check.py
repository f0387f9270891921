"""A draft is pasted or uploaded, and a Word draft comes back with comments."""

import functools

import docx
import pytest
from playwright.sync_api import expect
from web.pages import ask, download, export, press, save
from web.scripted import LANTERN, STRUCK

import tellings
from tellings.core.results import Check, CheckedLine

LINES = ("A lantern caused the fire.", "The miller has fled.")


@pytest.fixture
def verdicts(monkeypatch):
    """The first line is disputed, and the second unsourced."""

    @functools.wraps(tellings.Library.check)
    def check(library, *_, **__):
        told, denied = (library.search(q, phrase=True).passages for q in (LANTERN, STRUCK))
        lines = (
            CheckedLine(
                text=LINES[0],
                start=0,
                end=26,
                verdict="disputed",
                supports=told,
                contradicts=denied,
            ),
            CheckedLine(
                text=LINES[1], start=28, end=48, verdict="unsourced", supports=(), contradicts=()
            ),
        )
        return Check(draft="", lines=lines)

    monkeypatch.setattr(tellings.Library, "check", check)


def test_a_draft_is_checked_and_its_word_file_gets_comments(page, newsroom, verdicts, tmp_path):
    def comments(file):
        assert file.name == "my-story-checked.docx"
        return " ".join(comment.text for comment in docx.Document(str(file)).comments)

    draft, path = docx.Document(), tmp_path / "My story.docx"
    for line in LINES:
        draft.add_paragraph(line)
    draft.save(path)
    page.goto(newsroom.url)
    ask(page, "Check", " ".join(LINES))
    disputed = page.locator(".line.disputed")
    expect(page.locator(".line .draft")).to_have_text(list(LINES))
    expect(disputed.get_by_label("Against").locator("blockquote")).to_have_text(STRUCK)
    expect(disputed.get_by_role("button", name="Drop")).to_have_count(0)
    expect(page.locator("#answer .note").first).to_contain_text("only that a source says so")

    with page.expect_response("**/api/answers?*"):
        page.get_by_label("Upload a draft").set_input_files(path)
    expect(page.get_by_label("Draft", exact=True)).to_have_value("\n\n".join(LINES))
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    assert STRUCK in comments(export(page, "with comments"))

    save(page)
    expect(page.locator(".toolbar")).to_contain_text("Saved as")
    page.reload()
    press(page, "Export")
    with page.expect_file_chooser() as chooser:
        press(page.get_by_role("dialog"), "with comments")
    assert "Unsourced" in comments(download(page, lambda: chooser.value.set_files(path)))
