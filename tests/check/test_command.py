"""`tellings check` and `Library.check`, on the fictional bridge."""

import json

import docx
import pytest
from chat_server import chat_server, numbered, says
from support import EXAMPLES

import tellings
from tellings.library.questions import Question, ask

ARTICLES = EXAMPLES / "bridge/articles"
RIGHT = "The Tanners' Footbridge collapsed during Aldermouth's lantern parade."
WRONG = "The bridge was 90 metres long."


@pytest.fixture(scope="module")
def library():
    with tellings.open(ARTICLES) as opened:
        yield opened


@pytest.mark.parametrize(("text", "code"), [(RIGHT, 0), (WRONG, 1)])
def test_strict_fails_unless_all_is_supported(cli, tmp_path, text, code):
    (draft := tmp_path / "story.txt").write_text(text)
    done = cli("check", ARTICLES, draft, "--strict", "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)["lines"][0]["text"]) == (code, text)
    assert cli("check", ARTICLES, draft).exit_code == 0


def test_a_word_draft_comes_back_with_comments_and_is_never_replaced(cli, library, tmp_path):
    draft, copy, document = tmp_path / "story.docx", tmp_path / "copy.docx", docx.Document()
    document.add_paragraph(WRONG)
    document.save(draft)
    before = draft.read_bytes()
    assert cli("check", ARTICLES, draft, "-o", copy).exit_code == 0
    assert [paragraph.text for paragraph in docx.Document(copy).paragraphs] == [WRONG]
    assert any("60 metres" in comment.text for comment in docx.Document(copy).comments)
    assert cli("check", ARTICLES, draft, "-o", draft).exit_code == 2
    checked = library.check(draft)
    checked.save(tmp_path / "saved.docx")
    assert len(docx.Document(tmp_path / "saved.docx").comments) == 2
    with pytest.raises(tellings.UsageError, match="draft itself"):
        checked.save(draft)
    assert draft.read_bytes() == before


def test_the_pages_text_is_never_taken_for_a_path(library, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "zzz.txt").write_text(WRONG)
    _, checked = ask(library, Question(kind="check", text="zzz.txt"))
    assert [(line.text, line.verdict) for line in checked.lines] == [("zzz.txt", "unsourced")]


def test_text_given_for_a_path_says_what_to_do(library):
    with pytest.raises(tellings.InputError, match="parse_draft"):
        library.check(f"{RIGHT} {WRONG}")


def test_a_judge_chooses_numbers_and_is_held_to_the_figures(library):
    def credulous(body):
        found = [n for n, line in numbered(body).items() if "60 metres" in line]
        return says({"supports": found, "contradicts": []})

    draft = tellings.parse_draft(f"The bridge was 60 metres long. {WRONG}")
    with chat_server(credulous) as server:
        checked = library.check(draft, judge=server.url, judge_model="scripted")
    assert [line.verdict for line in checked.lines] == ["supported", "contradicted"]
    assert "60 metres" in checked.lines[1].contradicts[0].text
    assert "inference" not in checked.models and server.host in checked.notes[0]
