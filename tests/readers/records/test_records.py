import csv
import gzip
import io
import json

import pytest
from read_back import PARAGRAPHS, passages

from tellings.core.documents import Document, Problem
from tellings.readers.reader import SkippedError, UnreadableError

RECORDS = [
    {"id": "007", "date": "14 March 2031", "source": "Quayside Post", "text": PARAGRAPHS[0]},
    {
        "id": "b",
        "date": "03/04/2031",
        "source": "Wire; Tarn",
        "text": '"No," he said.\n\nIt rained.',
    },
]
EXPECTED = [
    (
        "007",
        [PARAGRAPHS[0]],
        {"date": "2031-03-14", "date_origin": "column"}
        | dict.fromkeys(("source", "outlet"), "Quayside Post"),
    ),
    (
        "b",
        ['"No," he said.', "It rained."],
        {"date_written": "03/04/2031"} | dict.fromkeys(("source", "outlet"), "Wire; Tarn"),
    ),
]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def table(text="text", **dialect):
    out = io.StringIO()
    rows = [["id", "date", "source", text], *(record.values() for record in RECORDS)]
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def summary(items):
    return [
        (d.id, passages(d), {k: v for k, v in d.metadata.items() if k != "encoding"})
        for d in items
        if isinstance(d, Document)
    ]


FILES = {
    "clean.csv": table(),
    "semicolons.csv": table(delimiter=";"),
    "declared.csv": "sep=|\n" + table(delimiter="|"),
    "tabs.tsv": table(delimiter="\t"),
    "unicode-text.csv": table(delimiter="\t").encode("utf-16"),
    "titled.csv": "Bridge cuttings, March\n,,,\n" + table() + ",,,\n",
    "padded-title.csv": "Cuttings;;;\n" + table(delimiter=";"),
    "body.csv": table("Body").encode("cp1252"),
    "content.csv": table(" Content ", quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "unusual-name.csv": table("what was printed"),
    "wrapped-cell.csv": table(quoting=csv.QUOTE_ALL).replace("jammed open", "jammed\r\nopen"),
    "packed.csv.gz": gzip.compress(table().encode()),
    "clean.jsonl": LINES,
    "blank-lines.jsonl": "\n" + LINES.replace("\n", "\r\n\r\n"),
    "packed.jsonl.gz": gzip.compress(LINES.encode("utf-16")),
    "lines.json": LINES,
    "array.json": json.dumps(RECORDS, indent=1),
    "array.jsonl": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"status": "ok", "tags": ["a b"], "data": {"articles": RECORDS}}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_form_reads_as_the_clean_file(read, name):
    items = read.all(name, FILES[name])
    assert (summary(items), len(items)) == (EXPECTED, 2)


@pytest.mark.parametrize("number", ["47921", "47921.75", "1931247000", "1931247000000"])
def test_a_date_saved_as_a_number(read, number):
    metadata = read.one("a.csv", f"date,text\n{number},It jammed.").metadata
    assert metadata == {"date": "2031-03-14", "date_origin": f"column, from the number {number}"}


def test_a_flood_of_problems_is_counted(read):
    *_, last = items = read.all("a.jsonl", LINES + "oops\n" * 1500)
    assert (len(items), last.reason) == (1003, "500 more of its parts were not read.")


def test_quotation_marks_that_never_pair_are_refused(read):
    with pytest.raises(UnreadableError, match="do not pair"):
        read.all("a.csv", "id,text\n" + 'a","b\n' * 5000)


def test_passage_ids(read):
    one, several = read.all("a.jsonl", LINES)
    assert [one.passage(0).id, several.passage(1).id] == ["007", "b#2"]


def test_a_record_without_an_id_is_numbered(read):
    assert [d.id for d in read.all("a b.csv", "text\nOne.\n\nTwo.\n")] == [
        "a%20b.csv:1",
        "a%20b.csv:2",
    ]


def test_an_ambiguous_text_column_lists_the_columns(read):
    content = "key,Body,Content\nk,One.,Two.\n"
    with pytest.raises(UnreadableError, match=r"a\.csv: .*'key', 'Body', 'Content'.*--text-column"):
        read.all("a.csv", content)
    document = read.one("a.csv", text_column="content", id_column="KEY")
    assert (document.id, document.text, document.metadata) == ("k", "Two.", {"body": "One."})


@pytest.mark.parametrize("name", ["clean.csv", "clean.jsonl"])
@pytest.mark.parametrize("option", ["text_column", "id_column"])
def test_a_column_that_is_not_there_is_named(read, name, option):
    with pytest.raises(UnreadableError, match=r"no column 'nope'.*'source'"):
        read.all(name, FILES[name], **{option: "nope"})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": "c", "text": "cut', "is not valid JSON"),
        ("[1, 2]", "is not a JSON object"),
        ('{"id": "c"}', "has no field 'text'"),
        ('{"id": "c", "text": null}', "has no text"),
        ("[" * 100_000, "is nested deeper"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("place", [0, 1])
def test_a_broken_line_is_reported_and_the_rest_is_read(read, line, reason, place):
    lines = LINES.splitlines()
    lines.insert(place, line)
    items = read.all("a.jsonl", "\n".join(lines))
    assert summary(items) == EXPECTED
    assert items[place].reason.startswith(f"Line {place + 1} {reason}")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ('c,,,"Never closed.', "never closed"),
        ("c,,,One, two.", "5 cells under 4"),
        ("c,2031,Wire,", "no text"),
    ],
)
def test_a_broken_row_does_not_swallow_the_next(read, row, reason):
    header, rest = table().split("\r\n", 1)
    problem, *items = read.all("a.csv", f"{header}\n{row}\n{rest}")
    assert summary(items) == EXPECTED
    assert isinstance(problem, Problem)
    assert problem.reason.startswith("Line 2 ")
    assert reason in problem.reason


def test_quotation_marks_in_an_unquoted_tsv_are_kept(read):
    texts = ['"No," he said.', '"It began here.', "It ended."]
    assert [
        d.text for d in read.all("a.tsv", "\n".join(["id\ttext", *(f"\t{t}" for t in texts)]))
    ] == texts


def test_json_values_become_text(read):
    document = read.one(
        "a.jsonl",
        r'{"id": 12, "text": "A\ud800\u0000.", "n": 1.50, "ok": true, "tags": ["x", "y"], '
        r'"source": {"name": "Wire"}, "meta": {"Desk": "a\u0000"}, "none": null}',
    )
    assert (document.id, document.text) == ("12", "A\ufffd\ufffd.")
    assert document.metadata == {
        **{"n": "1.50", "ok": "true", "tags": "x, y", "desk": "a\ufffd"},
        **{"source_name": "Wire", "outlet": "Wire"},
    }


def test_a_headline_repeated_in_the_text_is_not_a_passage(read):
    record = {"title": "Bridge jams", "text": "Bridge jams\nFriday, March 14, 2031\n\nIt rained."}
    document = read.one("a.json", json.dumps(record))
    assert (passages(document), document.metadata["date"]) == (["It rained."], "2031-03-14")


def test_json_that_holds_no_records_is_skipped(read):
    with pytest.raises(SkippedError, match="no records"):
        read.all("settings.json", '{"theme": "dark"}')


def test_broken_json_names_the_place(read):
    with pytest.raises(UnreadableError, match="line 2, column"):
        read.all("a.json", '[{"text": "One."},\n{"text" "Two."}]')


@pytest.mark.parametrize("kind", ["speech", "Article", "text"])
def test_a_value_that_could_name_a_column_does_not_make_its_row_the_header(read, kind):
    rows = zip("abc", ["letter", kind, "letter"], PARAGRAPHS, strict=False)
    table = io.StringIO()
    csv.writer(table).writerows([("id", "kind", "remarks"), *rows])
    assert [document.text for document in read.all("t.csv", table.getvalue())] == PARAGRAPHS[:3]


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({"message": "OK"}, PARAGRAPHS[:2]),
        ({"story": PARAGRAPHS[2]}, [PARAGRAPHS[2], *PARAGRAPHS[:2]]),
    ],
)
def test_a_wrapper_with_words_of_its_own_keeps_its_records(read, own, expected):
    wrapper = {**own, "data": [{"text": text} for text in PARAGRAPHS[:2]]}
    assert [document.text for document in read.all("t.json", json.dumps(wrapper))] == expected
