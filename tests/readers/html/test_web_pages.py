import json

import pytest
from read_back import PARAGRAPHS, TITLE, passages

from tellings.readers.reader import SkippedError, UnreadableError

BODY = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
TAGS = (
    '<meta property="og:site_name" content="Quayside Post"><meta name="author" content="Ann Lee">'
    '<meta property="article:published_time" content="2031-03-14T09:00:00Z">'
)
LINKED = {
    "@graph": [
        {"headline": TITLE, "datePublished": "2031-03-14", "author": [{"name": "Ann Lee"}]}
        | {"publisher": {"name": "Quayside Post"}}
    ]
}


def page(head, article, wrapper="article"):
    return f"""<!DOCTYPE html><html><head><title>{TITLE} | Quayside Post</title>{head}</head><body>
    <div class="cookie-banner"><p>We use cookies to improve your visit. Accept them all?</p></div>
    <header><a href="/">Quayside Post</a><nav><ul><li><a href="/n">News</a></li></ul></nav></header>
    <{wrapper}><h1>{TITLE}</h1>{article}</{wrapper.split()[0]}>
    <aside><p>Most read: the ten best walks along the estuary this spring.</p></aside>
    <script>track("Visitors are counted.")</script>
    <footer><p>All rights are reserved by the publisher.</p></footer></body></html>"""


@pytest.mark.parametrize("wrapper", ["article", "main", 'div class="page has-sidebar"'])
@pytest.mark.parametrize(
    ("head", "credit"),
    [
        (TAGS, ""),
        (f'<script type="application/ld+json">{json.dumps(LINKED)}</script>', ""),
        ("", '<p class="byline">By Ann Lee, <time>14 March 2031</time></p>'),
    ],
    ids=["tags", "json-ld", "visible"],
)
def test_the_article_once_with_its_title_outlet_and_date(read, head, credit, wrapper):
    document = read.one("a.html", page(head, credit + BODY, wrapper))
    assert passages(document) == PARAGRAPHS
    found = [document.metadata[name] for name in ("title", "outlet", "author", "date")]
    assert found == [TITLE, "Quayside Post", "Ann Lee", "2031-03-14"]


def test_a_page_saved_as_one_file_with_a_large_picture(read):
    picture = f'<img src="data:image/png;base64,{"A" * 11_000_000}">'
    assert passages(read.one("a.html", page(TAGS, picture + BODY))) == PARAGRAPHS


def test_a_very_short_article(read):
    assert passages(read.one("a.html", page(TAGS, "<p>It jammed.</p>"))) == ["It jammed."]


def test_markup_does_not_change_the_words(read):
    marked = (
        "<p>The <b>pu</b>mp in <a href='/b'>bay\n  two</a> moved 10<sup>3</sup> litres &amp; "
        "<span hidden>never </span>failed<!-- why? -->, the harbour office<br>said on Monday.</p>"
        "<h2>Cause</h2><blockquote><p>Nobody came to see &lt;script&gt; at all.</p></blockquote>"
    )
    document = read.one("a.html", page(TAGS, BODY + marked))
    assert passages(document)[3:] == [
        "The pump in bay two moved 10³ litres & failed, the harbour office said on Monday.",
        "Nobody came to see <script> at all.",
    ]
    assert document.spans[-1].metadata == {"section": "Cause"}


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("iso-8859-1", "cp1252"), ("utf-8", "cp1252"), ("iso-8859-1", "utf-8"), ("x", "utf-16")],
)
def test_a_wrong_charset(read, declared, encoding):
    content = page(f'<meta charset="{declared}">', BODY).encode(encoding)
    assert passages(read.one("a.html", content)) == PARAGRAPHS


def test_a_page_without_an_article_is_skipped(read):
    with pytest.raises(SkippedError, match="no article"):
        read.all("a.html", "<html><body><div id=app></div><script>go()</script></body></html>")


def test_deep_nesting_is_refused_and_not_cut_silently(read):
    with pytest.raises(UnreadableError, match="nested deeper"):
        read.all("a.html", page("", BODY + "<div>" * 5000 + "Lost."))


def test_struck_words_go_and_quotations_keep_their_marks(read):
    article = "<p>In all <s>12 </s>14 were hurt. He said <q>I lied</q> to the board.</p>"
    assert passages(read.one("a.html", page("", article))) == [
        "In all 14 were hurt. He said “I lied” to the board."
    ]
