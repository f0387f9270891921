import hashlib

import cbor2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from read_back import write

from tellings.core.errors import InputError
from tellings.readers.discovery import SourceFile
from tellings.readers.outlines.outline_files import read_outlines

PAGES, OUTLINES, PARAGRAPHS = range(3)
PARAGRAPH = [
    0,
    b"p1",
    [[0, "It spans the "], [1, [0, "Tarn", [], b"Tarn", "river"]], [0, ".\n\nYes. "]],
]
OTHER = [0, b"p2", [[0, "It jammed."]]]


def page(*content):
    inner = [0, "In/out", b"In/out", [[3, 1, p] for p in content[1:]]]
    sections = [[0, "Use", b"Use", [inner]], [0, "Use", b"Use", []]]
    return [0, "Swing bridge", b"Swing%20bridge", [*([1, p] for p in content[:1]), *sections]]


ITEMS = {PAGES: [page(PARAGRAPH, OTHER)], OUTLINES: [page()], PARAGRAPHS: [PARAGRAPH, OTHER]}


def car(kind, header, items=None):
    body = b"".join(map(cbor2.dumps, ITEMS[kind] if items is None else items))
    return cbor2.dumps(["CAR", [kind], [0]]) + b"\x9f" + body + b"\xff" if header else body


both_versions = pytest.mark.parametrize("header", [True, False])


@both_versions
@pytest.mark.parametrize("kind", [PAGES, PARAGRAPHS])
def test_paragraphs_keep_their_ids_and_their_text(read, header, kind):
    documents = read.all("a.cbor.paragraphs", car(kind, header))
    assert [(d.passage(0).id, d.text) for d in documents] == [
        ("p1", "It spans the river.\n\nYes. "),
        ("p2", "It jammed."),
    ]


@both_versions
@pytest.mark.parametrize("kind", [PAGES, OUTLINES])
def test_outlines(tmp_path, header, kind):
    [root] = read_outlines(write(tmp_path / "a", car(kind, header)))
    assert [(h.id, h.path) for h in root.walk()] == [
        ("Swing%20bridge", ("Swing bridge",)),
        ("Swing%20bridge/Use", ("Swing bridge", "Use")),
        ("Swing%20bridge/Use/In/out", ("Swing bridge", "Use", "In/out")),
    ]


@both_versions
def test_the_wrong_kind_is_refused_by_name(read, tmp_path, header):
    with pytest.raises(InputError, match=r"a\.cbor: It holds CAR outlines"):
        read.all("a.cbor", car(OUTLINES, header))
    with pytest.raises(InputError, match=r"b\.cbor: It holds CAR paragraphs"):
        read_outlines(write(tmp_path / "b.cbor", car(PARAGRAPHS, header)))


@both_versions
def test_a_file_cut_anywhere_is_refused(read, header):
    whole = car(PARAGRAPHS, header)
    between_items = len(cbor2.dumps(PARAGRAPH))  # which only a header lets anyone notice
    for size in range(5, len(whole)):
        if header or size != between_items:
            with pytest.raises(InputError, match=r"a\.cbor: .*cut short"):
                read.all("a.cbor", whole[:size])


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("test200-v2.0/train.pages.cbor-paragraphs.cbor", 5080),
        ("test200-v1.5/train.test200.cbor.paragraphs", 4689),
    ],
)
def test_real_paragraphs_hash_to_their_ids(read, data, name, count):
    documents = read.all(data / "car" / name)
    assert len(documents) == count
    assert all(hashlib.sha1(d.text.encode()).hexdigest() == d.id for d in documents)


def test_real_outlines_have_the_ids_of_their_qrels(data):
    folder = data / "car/test200-v2.0"
    outlines = read_outlines(folder / "train.pages.cbor-outlines.cbor")
    qrels = (folder / "train.pages.cbor-hierarchical.qrels").read_text("utf-8").splitlines()
    assert {line.split()[0] for line in qrels} <= {h.id for root in outlines for h in root.walk()}


leaves = st.integers(0, 4) | st.text(max_size=2) | st.binary(max_size=2) | st.none()
shapes = st.recursive(leaves | st.just(PARAGRAPH), lambda inner: st.lists(inner, max_size=5))


@st.composite
def damaged_files(draw):
    kind = draw(st.sampled_from([PAGES, OUTLINES, PARAGRAPHS]))
    odd = [[0, "T", b"T", draw(shapes)], [0, b"p", draw(shapes)], draw(shapes)]
    data = bytearray(
        car(
            kind,
            draw(st.booleans()),
            ITEMS[kind] + draw(st.lists(st.sampled_from(odd), max_size=1)),
        )
    )
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 2))] = draw(st.binary(max_size=3))
    return bytes(data)


@settings(max_examples=150)
@given(data=damaged_files())
def test_fuzzed_files_give_a_result_or_a_refusal(reader, tmp_path_factory, data):
    path = write(tmp_path_factory.getbasetemp() / "fuzzed.cbor", data)
    try:
        for document in reader.read(SourceFile(path, path.name)):
            assert document.id.encode()
            assert document.passage(0).text.encode().strip()
    except InputError as error:
        assert str(path) in str(error)
    try:
        for root in read_outlines(path):
            assert all(isinstance(part, str) for heading in root.walk() for part in heading.path)
    except InputError as error:
        assert str(path) in str(error)
