"""What a page holds but does not say: struck and hidden words, insets, and entries' dates."""

import json

import pytest
from read_back import PARAGRAPHS, passages, told

BEFORE, AFTER = (f"<p>{text}</p>" for text in PARAGRAPHS[:2])


def page(middle, css=""):
    article = f"<article><h1>Weir falls</h1>{BEFORE}{middle}{AFTER}</article>"
    return f"<html><head><style>{css}</style></head><body>{article}</body></html>"


@pytest.mark.parametrize(
    ("css", "attributes"),
    [
        ("", 'style="TEXT-DECORATION: red line-through"'),
        ("p > .a, .b { text-decoration-line: line-through }", 'class="x a"'),
        ("/* old */ #a { display: none !important } span#a { display: inline }", 'id="a"'),
        ("@media screen { [data-old] { text-decoration: line-through } }", "data-old"),
        (".a { position: absolute; clip: rect(1px, 1px, 1px, 1px) }", 'class="a"'),
        (".a { left: -9999px }", 'class="a"'),
        (".a { visibility: hidden } p:hover .a { visibility: visible }", 'class="a"'),
        ("", 'class="sr-only"'),
        ("", 'role="tooltip"'),
        (".a { width: 1px; height: 1px; overflow: hidden }", 'class="a"'),
        (".a { font-size: 0 }", 'class="a"'),
        (".a { position: absolute; top: -999px }", 'class="a"'),
        ("", 'class="css-1f39-VisuallyHidden"'),
        ("", 'class="d-none"'),
    ],
)
def test_words_that_a_style_strikes_or_hides_go(read, css, attributes):
    content = page(f"<p>It shall <span {attributes}>not</span> be paid.</p>", css)
    assert passages(read.one("a.html", content))[1] == "It shall be paid."


@pytest.mark.parametrize(
    "css",
    [
        "@media print { .a { display: none } }",
        "@media (max-width: 600px) { .a { display: none } }",
        ".a { display: none } @media (min-width: 600px) { .a { display: inline } }",
        ".a { height: 1px; overflow: hidden } p { font-size: 0 } .a { font-size: 1rem }",
        "p .a { display: inline } .a { display: none }",
        ".a::before, .a:hover, div .a { display: none } :bad( {",
        "article { visibility: hidden } p { opacity: 0 }",
    ],
)
def test_words_that_a_reader_sees_stay(read, css):
    content = page('<p>It shall <span class="a">not</span> be paid.</p>', css)
    assert passages(read.one("a.html", content))[1] == "It shall not be paid."


@pytest.mark.parametrize("names", ["hidden md:inline", "d-none d-lg-inline", "not-sr-only"])
def test_a_class_may_show_words_again(read, names):
    content = page(f'<p>It shall <span class="{names}">not</span> be paid.</p>')
    assert passages(read.one("a.html", content))[1] == "It shall not be paid."


@pytest.mark.parametrize(
    "inset",
    [
        "<p>Advertisement</p>",
        "<div>Story continues below advertisement</div>",
        '<div class="adSlot"><p>Buy a boat today and save.</p></div>',
        "<figure><img src=a><figcaption>The weir in June, before it fell.</figcaption></figure>",
        '<p class="wp-caption-text">The weir in June, before it fell.</p>',
        "<div>Hide Caption</div><div>75 of 76</div>",
        '<p><b>READ MORE:</b> <a href="/b">Mayor says that he will resign.</a></p>',
        '<article><h3><a href="/b">Mayor resigns</a></h3><p>He left on Friday.</p></article>',
        '<div class="teaser"><a href="/b">Mayor resigns</a><p>He left on Friday.</p></div>',
    ],
)
def test_adverts_teasers_and_captions_are_not_the_article(read, inset):
    assert passages(read.one("a.html", page(inset))) == PARAGRAPHS[:2]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<div class="cap">N</div><p>obody came.</p>', ["Nobody came."]),
        ('<p><span class="dropcap">A</span>\n fter that it fell.</p>', ["After that it fell."]),
        ('<p><span class="dropcap">A</span> long wait began.</p>', ["A long wait began."]),
        ('<p><img alt="N" src="n.png">obody came.</p>', ["Nobody came."]),
        ("<p>It rose 2<sup>1</sup>/<sub>2</sub> feet.</p>", ["It rose 2 1/2 feet."]),
        ('<p>The <span class="tooltip">weir</span> fell.</p>', ["The weir fell."]),
        (
            "<table><tr><th>Firm<th>Paid<tr><td><p>Tarn Law</p><td>18,750</table>",
            ["Firm | Paid", "Tarn Law | 18,750"],
        ),
    ],
)
def test_layout_does_not_part_or_change_words(read, markup, expected):
    assert passages(read.one("a.html", page(markup)))[1:-1] == expected


@pytest.mark.parametrize(
    "entry",
    [
        '<article><header><time datetime="2031-03-{0}T10:00">10:00</time></header>{1}</article>',
        '<li>{1}<p><time datetime="2031-03-{0}T10:00">2h ago</time></p></li>',
        '<h3><time datetime="2031-03-{0}">{0} March</time></h3>{1}',
        '<div><time datetime="2031-03-{0}"></time>{1}Updated <time>20 March 2031</time></div>',
        '<article>{1}<footer><time datetime="2031-03-{0}T10:00">10:00</time></footer></article>',
        "<h2>{0} March 2031</h2>{1}",
        "<section><p>Posted {0} March 2031</p>{1}</section>",
        "<div><p>{0} March 2031, 10:00 GMT</p>{1}</div>",
    ],
)
def test_a_live_blogs_entries_keep_their_own_dates(read, entry):
    entries = entry.format(16, BEFORE) + entry.format(14, AFTER)
    document = read.one("a.html", f"<html><body><main><h1>Flood live</h1>{entries}</main></body>")
    dates = dict(told(document, "date"))
    assert [dates[text] for text in PARAGRAPHS[:2]] == ["2031-03-16", "2031-03-14"]


@pytest.mark.parametrize(
    "dates",
    [
        "<p>Updated <time>16 March 2031</time></p><p>Published <time>14 March 2031</time></p>",
        '<time itemprop="dateModified" datetime="2031-03-16"></time><time>14 March 2031</time>',
        "<p>Last updated: 16 March 2031</p><p>First published: 14 March 2031</p>",
    ],
)
def test_published_beats_updated(read, dates):
    document = read.one("a.html", page("").replace("</h1>", f"</h1>{dates}"))
    assert told(document, "date") == [(text, "2031-03-14") for text in PARAGRAPHS[:2]]


def test_a_list_may_say_which_date_is_an_update(read):
    dates = (
        "<dl><dt>Updated<dd><time>16 March 2031</time><dt>Out<dd><time>14 March 2031</time></dl>"
    )
    assert read.one("a.html", page(dates)).metadata["date"] == "2031-03-14"


def test_markdown_keeps_rows_and_drops_styled_strikes(read):
    text = (
        'It is <span style="text-decoration:line-through">not </span>due.\n\n|a|b|\n|-|-|\n|Law|9|'
    )
    assert passages(read.one("a.md", text)) == ["It is due.", "a | b", "Law | 9"]


def test_entries_that_are_dated_only_for_search_engines(read):
    days = dict(zip(PARAGRAPHS, ["2031-03-16", "2031-03-14"], strict=False))
    updates = [{"articleBody": text, "datePublished": day} for text, day in days.items()]
    data = json.dumps({"datePublished": "2031-03-17", "liveBlogUpdate": updates})
    content = page("").replace(
        "<head>", f'<head><script type="application/ld+json">{data}</script>'
    )
    assert dict(told(read.one("a.html", content), "date")) == days
