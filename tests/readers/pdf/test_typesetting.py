"""Drop caps, ligatures without letters, tables and numbered lines."""

import pytest
from made_pdfs import pdf, set_lines, stream, text_at
from read_back import passages

REST = [
    "station on the night when the river came over the wall,",
    "according to the log that the night porter kept and that",
]


@pytest.mark.parametrize(
    ("cap", "rest", "start"),
    [
        ("N", "obody was awake at the lower pumping", "Nobody was"),
        ("N", "OBODY WAS AWAKE at the pumping", "NOBODY WAS"),
        ("“W", "e were all asleep at the lower pumping", "“We were"),
        ("A", "porter was awake at the lower pumping", "A porter"),
        ("A", "bout ten men were at the lower pumping", "About ten"),
        ("A", " long queue stood at the lower pumping", "A long"),
        ("I", "was still awake at the lower pumping", "I was"),
        ("I", "t was very quiet at the lower pumping", "It was"),
    ],
)
def test_a_drop_cap_is_put_back(read, cap, rest, start):
    left = 60 + {"N": 38, "“W": 72, "A": 38, "I": 19}[cap]
    page = [
        text_at(60, 120, "The first paragraph ends here."),
        *set_lines([rest, *REST], x=left),
        text_at(60, 191.25, "the water company has now released to the families."),
        text_at(60, 177.5, cap, 50),
    ]
    first, second = passages(read.one("a.pdf", pdf([page])))
    assert first == "The first paragraph ends here."
    assert second.startswith(start) and second.endswith("families.")


def test_a_stacked_fraction_keeps_its_value(read):
    words = [text_at(72, 150, "The tank was 1"), text_at(149, 150, "full.")]
    fraction = [text_at(140, 145, "2", 8), text_at(140, 154, "3", 8), "139 695 6 0.4 re f"]
    assert (
        read.one("a.pdf", pdf([[words[0], *fraction, words[1]]])).text == "The tank was 1 2/3 full."
    )


def unmapped(text, codes, meant=None):
    """A page on which the font names no letters for the codes, or else the `meant` ones."""
    names = " ".join(f"{code}/g{code}" for code in codes)
    widths = " ".join(["500"] * 256)
    font = (
        f"<</Type/Font/Subtype/Type1/BaseFont/Courier/FirstChar 0/LastChar 255/Widths[{widths}]"
        f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[{names}]>>"
        f"{'/ToUnicode 7 0 R' * bool(meant)}>>"
    )
    pairs = "".join(f"<{code:02X}><{to:04X}>" for code, to in zip(codes, meant or (), strict=False))
    table = stream(f"begincmap {len(codes)} beginbfchar {pairs} endbfchar endcmap".encode())
    return pdf([[text_at(60, 150, text)]], font=font.encode(), more=[table])


@pytest.mark.parametrize(
    ("codes", "meant"),
    [
        ((12, 13, 14), None),
        ((28, 29, 30), None),
        ((2, 3, 4), None),
        ((33, 35, 53), None),
        ((3, 4, 5), (0xF001, 0xF002, 0xE000)),
    ],
    ids=["TeX", "Cork", "subset", "punctuation", "private use"],
)
def test_ligatures_without_letters_are_spelled_out(read, codes, meant):
    text = "The {0}rst {1}ood left the o{2}ce in She{2}eld, and a {0}ght over the {1}ight."
    written = text.format(*map(chr, codes))
    assert read.one("a.pdf", unmapped(written, codes, meant)).text == text.format("fi", "fl", "ffi")


def test_calibris_ti(read):
    data = unmapped("The informa\3on came in \3me.", [3], [0x19F])
    assert read.one("a.pdf", data).text == "The information came in time."


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("The informa5on on the sta5on came in 5me on the 5th.", "ti"),
        ("The codes were ab5cd, xy5zz and sta5on.", "5"),
    ],
)
def test_a_ligature_that_the_font_calls_a_digit(read, written, meant):
    document = read.one("a.pdf", pdf([set_lines([written])]))
    assert document.text == written.replace("5", meant, 3)


def test_a_name_in_doubt_is_reported_and_not_guessed(read):
    document, problem = read.all("a.pdf", unmapped("He spoke of Mr Vo\3qvist.", [3]))
    assert document.text == "He spoke of Mr Vo\ufffdqvist."
    assert problem.reason.startswith("Page 1 is missing some letters")


def table(rows, xs=(60, 220, 420), by_column=False):
    cells, y = [], 190
    for row in rows:
        cells += [(x, set_lines(cell.split("\n"), x, y)) for x, cell in zip(xs, row, strict=False)]
        y += 4 + 13.75 * max(cell.count("\n") + 1 for cell in row)
    cells.sort(key=lambda cell: cell[0] * by_column)
    before = set_lines(
        ["The trust made these payments to outside firms in the course of the last", "year."]
    )
    after = text_at(
        60, y + 20, "The council will be asked about all of them when it meets on Friday."
    )
    return [*before, *(line for _, lines in cells for line in lines), after]


PAYMENTS = [
    ("Supplier", "Purpose", "Amount"),
    ("Marl Aggregates", "Gravel for the weir and for the\ntowpath below the lower gate", "£41,200"),
    ("Tern Legal", "", "£18,750"),
    ("Osprey Marine", "Dredging", "£96,300"),
]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (PAYMENTS, {}),
        (PAYMENTS, {"by_column": True}),
        ([("2029", "41,200"), ("2030", "18,750"), ("2031", "96,300")], {"xs": (60, 110)}),
        ([("Tern Legal", "18,750"), ("Osprey Marine", "96,300")], {}),
        ([(str(n), "Tern Legal", f"{n},750") for n in range(1, 11)], {}),
        ([("Name", "Vote"), ("Ada Rook", "Against"), ("Gus Hale", "For")], {}),
        ([("Harbour\nBoard", "It denies the claim\nin full."), ("Tern Legal", "No\nreply.")], {}),
    ],
    ids=["by row", "by column", "figures", "two rows", "numbered", "words", "wrapped"],
)
def test_a_table_is_read_row_by_row(read, rows, options):
    found = passages(read.one("a.pdf", pdf([table(rows, **options)])))
    assert found[1:-1] == [" | ".join(filter(None, row)).replace("\n", " ") for row in rows]


def test_a_table_in_one_column_leaves_the_other_whole(read):
    prose = [
        "The trust paid three firms during the year",
        "and has declined to say which of them was",
        "chosen by tender and which by the chair.",
    ]
    rows = [("Marl", "41,200"), ("Tern", "18,750"), ("Osprey", "96,300")]
    cells = [
        text_at(x, 150 + 13.75 * n, cell)
        for n, row in enumerate(rows)
        for x, cell in zip((320, 450), row, strict=True)
    ]
    found = passages(read.one("a.pdf", pdf([[*set_lines(prose), *cells]])))
    assert found == [" ".join(prose), *map(" | ".join, rows)]


def numbered(lines, x=40, count=25, y=80):
    page = []
    for n, line in enumerate([*lines, *[""] * (count - len(lines))]):
        page += [text_at(x, y + 26 * n, str(n + 1)), *set_lines([line], x + 30, y + 26 * n)]
    return page


ASKED = ["Q. Did you alter the readings of the gauge on", "the night of the flood?", "A. I did."]


@pytest.mark.parametrize("count", [3, 25])
def test_line_numbers_are_not_words(read, count):
    text = read.one("a.pdf", pdf([numbered(ASKED, count=count)])).text
    assert "gauge on the night" in text
    assert not any(map(str.isdigit, text))


def test_an_answer_at_the_top_of_every_page_is_no_running_header(read):
    pages = [numbered(["A. Yes.", f"Q. And on {day}?"]) for day in ("Monday", "Friday", "Sunday")]
    assert read.one("a.pdf", pdf(pages)).text.count("Yes.") == 3


def test_two_numbered_pages_on_a_sheet(read):
    second = ["Q. Who told you to alter them on the night", "of the flood?", "A. Nobody."]
    text = read.one("a.pdf", pdf([numbered(ASKED) + numbered(second, x=310)])).text
    assert " ".join(text.split()) == " ".join(ASKED + second)


def test_a_bill_numbers_every_fifth_line(read):
    lines = ["The operator shall keep the gates in repair and", *["shall test the pumps and"] * 14]
    marks = [text_at(320, 150 + 13.75 * (n - 1), str(n)) for n in (5, 10, 15)]
    assert read.one("a.pdf", pdf([[*set_lines(lines), *marks]])).text == " ".join(lines)


def test_two_columns_of_words_that_are_written_one_after_the_other_keep_their_rows(read):
    columns = {60: ["Nora Pike", "Gus Hale", "Bo Marsh"], 260: ["Against", "For", "Absent"]}
    page = [line for x, cells in columns.items() for line in set_lines(cells, x=x)]
    rows = ["Nora Pike | Against", "Gus Hale | For", "Bo Marsh | Absent"]
    assert read.one("a.pdf", pdf([page])).text.split("\n\n") == rows
