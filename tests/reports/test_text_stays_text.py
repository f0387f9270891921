import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reports import samples
from reports.samples import (
    account,
    accounts,
    as_read,
    check,
    csv_rows,
    events,
    html_tree,
    line,
    markdown_tree,
    quote,
)
from reports.samples import search as search_for

from tellings.core.results import Copy, Dispute, Quotation
from tellings.reports.characters import one_line
from tellings.reports.notebook import as_html
from tellings.reports.own_words import Note, OwnWords, Rename
from tellings.reports.rendering import FORMATS, render

MARKUP = [
    '<script>alert(1)</script> "><img src=x onerror=alert(1)> </title></style>',
    "[link](http://example.org) ![picture](x.png) <http://example.org> **bold** _low_ `code`",
    "# heading ~~gone~~ a | b &amp; &#60; [^1] \\* $1 and $2",
    "- item",
    "+ item",
    "1. item",
    "2029) item",
    "> quoted",
    "---",
    "===",
]
PIECES = [*"\\`*_[]()<>&#!|~$-+=.:;{}^ \n", "1", "a", "é", "amp", "9:42 p.m."]


def everywhere(text):
    """A report with the text in every place that a user's words can reach."""
    fields = dict.fromkeys(("title", "outlet", "speaker", "party", "author", "date"), text)
    said = quote(
        text, text, metadata=fields | {"time": text}, speaker=text, copies=(Copy(text, text),)
    )
    leaning = quote("He agreed.", before=text, start=500)
    dispute = Dispute(kind="who", sides=((said,), (leaning,)))
    found = accounts(account(text, said, leaning, speakers=(text,)), disputes=(dispute,))
    return type(found)(
        topic=text,
        accounts=found.accounts,
        undisputed=(),
        disputes=found.disputes,
        settings={"claims": text},
        notes=(text,),
    )


def tags(tree):
    return [element.tag for element in tree.iter() if element.tag not in ("strong", "mark")]


@pytest.mark.parametrize("text", MARKUP)
def test_markup_adds_no_element_to_html_markdown_or_a_notebook(text):
    def notebook_tree(result):
        return lxml.html.fromstring(as_html(result))

    for read in (html_tree, markdown_tree, notebook_tree):
        tree = read(everywhere(text))
        assert tags(tree) == tags(read(everywhere("two words")))
        assert text in tree.text_content()
        assert not tree.xpath("//@onerror")


@pytest.mark.parametrize("text", [*MARKUP, "ends in \\"])
def test_markup_adds_no_element_to_a_brief_the_new_questions_or_the_users_notes(text):
    def trees(words):
        one = quote(words, speaker=words, metadata={"outlet": words})
        quotation = Quotation(text=words, found=False, nearest=one, warning=words)
        checked = check(line(words, quotations=(quotation,)))
        own = OwnWords((Rename(words, words),), (Note(words), Note(words, words)))
        for read in (html_tree, markdown_tree):
            yield read(everywhere(words), brief=True, own_words=own)
            yield from map(read, [checked, events(one, other=(words,)), samples.said(one)])

    for tree, harmless in zip(trees(text), trees("two words"), strict=True):
        assert tags(tree) == tags(harmless)
        assert text in tree.text_content()


@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip))
def test_markdown_gives_back_the_quote_even_with_marked_words(text):
    dispute = Dispute(kind="cause", sides=((quote(text),), (quote("Rust."),)))
    tree = markdown_tree(accounts(disputes=(dispute,)))
    assert tree.find(".//blockquote/p").text_content() == one_line(text)


@pytest.mark.parametrize("format", FORMATS)
def test_control_characters_never_reach_the_reader(format):
    result = everywhere("a\x1b[2J\x1b]0;title\x07 b\x9b31m c\x08\x00 d\u202e e\udce9 f\uffff")
    shown = render([result], format).decode() if format == "json" else as_read(result, format)
    assert not set(shown) & set("\x1b\x07\x9b\x08\x00\u202e")
    assert format == "json" or "a␛[2J" in shown


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "\n=1", "＝1"])
def test_no_csv_cell_is_a_formula(text):
    for row in csv_rows(everywhere(text)):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row.values())
    assert csv_rows(search_for(quote(text)))[0]["text"] == "'" + text
