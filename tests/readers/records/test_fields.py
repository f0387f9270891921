"""Markup, nesting and dates in the fields of records."""

import json

import pytest
from read_back import passages

SAID = "It wasn’t his fault."
RECORD = {"body": SAID}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<p>It wasn&#8217;t <del>all </del>his fault.</p><p>No.</p>", [SAID, "No."]),
        ("It wasn&rsquo;t <em>his</em> fault.\n\nNo.", [SAID, "No."]),
        ("&lt;p&gt;It wasn&amp;#8217;t his fault.&lt;/p&gt;", [SAID]),
        ('[caption id="a"]<img src=a> The weir[/caption]<p>No.</p>', ["No."]),
        (f"<![CDATA[<p>{SAID}</p>]]>", [SAID]),
        (f'<img src="a.jpg">{SAID}', [SAID]),
        ("P&O didn&#8217;t.", ["P&O didn’t."]),
        ("Smith &amp; Sons paid.", ["Smith & Sons paid."]),
        ("If a < b & c > d, write <p> or &amp;.", None),
        ("He typed <b><script>alert(1)</script></b> in.", None),
    ],
)
def test_a_field_is_read_as_it_is_shown(read, text, expected):
    assert passages(read.one("a.jsonl", json.dumps({"text": text}))) == (expected or [text])


@pytest.mark.parametrize(
    "content",
    [
        [{"id": 5, "content": {"rendered": f"<p>{SAID}</p>", "protected": False}}],
        {"id": 5, "content": {"rendered": f"<p>{SAID}</p>"}},
        {"messages": [{"text": ["It wasn’t ", {"type": "bold", "text": "his"}, " fault."]}]},
        {"chats": {"list": [{"name": "Desk", "messages": [{"id": 1, "text": SAID}]}]}},
        [{"tweet": {"full_text": SAID}}],
        {"hits": {"hits": [{"_id": "a", "_source": RECORD}]}},
        [
            {
                "body": [
                    {
                        "type": "paragraph",
                        "children": [{"text": "It wasn’t "}, {"text": "his fault."}],
                    }
                ]
            }
        ],
        {"content": [{"id": 1, **RECORD}]},
        {"response": {"results": [{"id": "a", "fields": {"bodyText": SAID}}]}},
        [{"body": {"en": SAID}}],
        [{"title": "Weir", "paragraphs": [SAID]}],
        [{"body": {"ops": [{"insert": "No. ", "attributes": {"strike": True}}, {"insert": SAID}]}}],
        [{"body": {"content": [{"text": "No. ", "marks": [{"type": "strike"}]}, {"text": SAID}]}}],
    ],
)
def test_text_that_is_nested_or_in_pieces(read, content):
    assert read.one("a.json", json.dumps(content)).text == SAID


def test_wordpress_and_telegram_keep_their_credits(read):
    post = {"title": {"rendered": "Weir &#8211; <i>gone</i>"}, "content": {"rendered": SAID}}
    assert read.one("a.json", json.dumps([post])).metadata == {"title": "Weir – gone"}
    pieces = ["It was ", {"type": "strikethrough", "text": "not "}, "shut."]
    message = {"from": "Ada", "from_id": "user1", "forwarded_from": "Gus", "text": pieces}
    document = read.one("a.json", json.dumps({"messages": [message]}))
    assert (document.text, document.metadata["author"]) == ("It was shut.", "Gus")


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["25/03/2031"], "2031-04-02"),
        (["03/25/2031 10:00"], "2031-02-04"),
        (["01/01/2031"] * 200 + ["25/03/2031"], "2031-04-02"),
        (["25/03/2031", "03/25/2031"], None),
        (["05/03/2031"], None),
    ],
    ids=["day", "month", "late", "both", "neither"],
)
def test_other_rows_prove_the_day_order(read, name, others, expected):
    dates = ["02/04/2031", *others]
    rows = [f"{date},{SAID}" for date in dates]
    objects = [json.dumps({"date": date, **RECORD}) for date in dates]
    documents = read.all(name, "\n".join(["date,text", *rows] if name == "a.csv" else objects))
    assert len(documents) == len(dates)
    assert documents[0].metadata.get("date") == expected
    assert ("date_written" in documents[0].metadata) == (expected is None)


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["Wed Apr 02 09:00:00 +0000 2031"], "2031-04-02"),
        (["Wed Apr 02 2031 09:00:00 GMT+0100 (British Summer Time)"], "2031-04-02"),
        (["9:00 AM · Apr 2, 2031"], "2031-04-02"),
        (["Wed 02/04/2031", "Tue 25/03/2031"], "2031-04-02"),
        (["4/2/31", "3/25/31"], "2031-04-02"),
        (["02/04/31", "25/03/31"], "2031-04-02"),
        (["31/04/02", "31/03/25"], None),  # the year may come first
        (["4/2/55", "3/25/55"], None),
        (["before 2 April 2031"], None),
    ],
)
def test_dates_as_programs_write_them(read, dates, expected):
    rows = "".join(f'"{date}",{SAID}\n' for date in dates)
    assert read.all("a.csv", f"created_at,text\n{rows}")[0].metadata.get("date") == expected


def test_text_in_an_unknown_shape_is_not_said_to_be_absent(read):
    _, problem = read.all("a.json", json.dumps([RECORD, {"body": {"deep": {"down": SAID}}}]))
    assert problem.reason.startswith("Record 2 has 'body' in a shape that is not known.")
