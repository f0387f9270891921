import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from read_back import write

from tellings.core.errors import InputError
from tellings.readers.outlines.outline_files import parse_outline, read_outlines

TREE = [
    ("Bridge", ("Bridge",)),
    ("Bridge/Old%20pumps", ("Bridge", "Old pumps")),
    ("Bridge/Old%20pumps/In%2Fout", ("Bridge", "Old pumps", "In/out")),
    ("Bridge/Old%20pumps/Cost", ("Bridge", "Old pumps", "Cost")),
    ("Bridge/Caf%C3%A9", ("Bridge", "Café")),
    ("Bridge/Caf%C3%A9/Cost", ("Bridge", "Café", "Cost")),
]
FORMS = {
    "headings": "# {}\n\nA note.\n\n## {}\n### {} ##\n### **{}**\n## {}\n#### {}\n",
    "numbered headings": "# {}\n## 1. {}\n### 1.1 {}\n### 1.2 {}\n## 2. {}\n### 2.1 {}",
    "underlined": "{}\n===\n{}\n---\n- {}\n- {}\n\n{}\n---\n- {}",
    "headings and bullets": "# {}\n## {}\n- {}\n- {}\n## {}\n* {}",
    "heading and indents": "# {}\n{}\n  {}\n  {}\n{}\n  {}",
    "bullets": "{}\n- {}\n  - {}\n  - {}\n- {}\n  - {}",
    "all bullets": "* {}\n  * {}\n    + {}\n    + {}\n  * {}\n    + {}",
    "pasted bullets": "{}\n•\t{}\no\t{}\no\t{}\n•\t{}\no\t{}",
    "numbers": "{}\n1. {}\n   1. {}\n   2. {}\n2. {}\n   1) {}",
    "decimals": "{}\n1 {}\n1.1 {}\n1.2. {}\n2 {}\n2.1 {}",
    "roman": "{}\nI. {}\nA. {}\nB. {}\nII. {}\nA. {}",
    "indents": "{}\n  {}\n    {}\n    {}\n  {}\n    {}",
    "tabs": "{}\r\n\t{}\r\n\t\t{}\r\n\t\t{}\r\n\t{}\r\n\t\t{}\r\n",
    "flush": "{}\n{}\n    {}\n    {}\n{}\n    {}",
    "front matter": "---\ntitle: {}\n---\n## {}\n### {}\n### {}\n## {}\n### {}",
}


def flat(root):
    return [(heading.id, heading.path) for heading in root.walk()]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_every_form_gives_the_same_tree(tmp_path, form, encoding):
    text = FORMS[form].format(*(path[-1] for _, path in TREE))
    [root] = read_outlines(write(tmp_path / "a.md", text.encode(encoding)))
    assert flat(root) == TREE


def test_repeated_headings_keep_their_places_and_get_their_own_ids():
    root = parse_outline("T\n- A\n- B\n- A\n- A~2")
    assert [(h.id, h.path[-1]) for h in root.children] == [
        *(("T/A", "A"), ("T/B", "B"), ("T/A~2", "A"), ("T/A~2~2", "A~2"))
    ]


def test_numbers_and_initials_that_are_words_stay():
    headings = ["1990s", "19 dead", "J. Voss", "C# tools", "3.5 million in repairs", "V. Abara"]
    assert [h.path[-1] for h in parse_outline("\n".join(["T", *headings])).children] == headings


def test_an_outline_without_a_title_takes_the_files_name(tmp_path):
    [root] = read_outlines(write(tmp_path / "swing-bridge.md", "## Cause\n## Cost\n"))
    assert [h.path for h in root.children] == [("swing bridge", "Cause"), ("swing bridge", "Cost")]


def test_y3_outlines_keep_their_ids(tmp_path):
    page = {
        "squid": "t:L1",
        "title": "T",
        "query_facets": [{"heading": "A", "heading_id": "t:L1/T2"}],
    }
    [root] = read_outlines(write(tmp_path / "a.jsonl", json.dumps(page) + "\n"))
    assert flat(root) == [("t:L1", ("T",)), ("t:L1/T2", ("T", "A"))]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"\n---\n", "no headings"),
        (b"# T\n##\n", "Line 2 is a heading with no words"),
        (b'{"squid": "a"}\n', "Line 1 is not a CAR Y3 outline"),
        (b'{"squid": "a",\n', "Line 1 is not valid JSON"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04", "plain text or Markdown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_outline_names_the_file_and_the_cause(tmp_path, content, reason):
    with pytest.raises(InputError, match=rf"a\.md: .*{reason}"):
        read_outlines(write(tmp_path / "a.md", content))


def test_a_missing_outline(tmp_path):
    with pytest.raises(InputError, match=r"gone\.md: There is no such file"):
        read_outlines(tmp_path / "gone.md")


PIECES = [
    *"\n\n\n#-*\t /%~=\0\ud800é",
    "1.",
    "2.1 ",
    "a) ",
    "I. ",
    "A",
    "---\n",
    "```",
    "<!--",
    "title:",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_fuzzed_outlines_give_a_sound_tree_or_a_refusal(text):
    try:
        headings = list(parse_outline(text).walk())
    except InputError:
        return
    assert len({heading.id for heading in headings}) == len(headings)
    for heading in headings:
        assert heading.id.split() == [heading.id]
        assert heading.id.count("/") == len(heading.path) - 1
        assert all(child.path[:-1] == heading.path for child in heading.children)
