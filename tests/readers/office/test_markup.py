"""Markup that Word and other writers produce, and LibreOffice does not."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.comments import Comment
from read_back import passages

SPACES = " ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("w", "m", "r", "o"))


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def docx(body, styles="", **parts):
    return zipped(
        {
            "word/document.xml": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {SPACES}>{styles}</w:styles>",
            **parts,
        }
    )


def run(text, marks=""):
    return f"<w:r><w:rPr>{marks}</w:rPr><w:t>{text}</w:t></w:r>"


def line(*runs, marks=""):
    return f"<w:p><w:pPr>{marks}</w:pPr>{''.join(runs)}</w:p>"


def field(code):
    edge = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return f"{edge('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{edge('end')}"


def math(name, **parts):
    held = (p if p.startswith("<") else f"<m:r><m:t>{p}</m:t></m:r>" for p in parts.values())
    inner = "".join(f"<m:{key}>{part}</m:{key}>" for key, part in zip(parts, held, strict=True))
    return f"<m:{name}>{inner}</m:{name}>"


def test_a_style_strikes_words_through_the_styles_based_on_it(read):
    styles = (
        '<w:style w:styleId="A"><w:rPr><w:dstrike/></w:rPr><w:basedOn w:val="B"/></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
    )
    body = line(run("It is "), run("not", '<w:rStyle w:val="B"/>'), run(" safe.")) + line(
        run("All void. "),
        run("This stands.", '<w:dstrike w:val="0"/>'),
        marks='<w:pStyle w:val="B"/>',
    )
    assert passages(read.one("a.docx", docx(body, styles))) == ["It is safe.", "This stands."]


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>', "≥"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', "☑"),
        ('<w:r><w:sym w:font="Arial" w:char="2212"/></w:r>', "−"),
        (run("m", '<w:rFonts w:ascii="Symbol"/>'), "µ"),
        (run("\uf0b3", '<w:rFonts w:hAnsi="Symbol"/>'), "≥"),
        (field(' SYMBOL 177 \\f "Symbol" \\s 10'), "±"),
        (run("1") + field("EQ \\F(2,3)"), "1 2/3"),
        (run("10") + run("3", '<w:position w:val="6"/>'), "10³"),
        (
            run("1")
            + run("2", '<w:vertAlign w:val="superscript"/>')
            + run("/")
            + run("3", '<w:vertAlign w:val="subscript"/>'),
            "1 2/3",
        ),
        (run("Gus Hale", '<w:highlight w:val="black"/>'), "[redacted]"),
        (f"<m:oMath>{math('f', num='2', den='3')}</m:oMath>", "2/3"),
        (f"{run('1')}<m:oMath>{math('f', num='2', den='3')}</m:oMath>", "1 2/3"),
        (
            f"<m:oMath>{math('f', num='a+b', den=math('sSup', e='c', sup='2'))}</m:oMath>",
            "(a+b)/c²",
        ),
        (f"<m:oMath>{math('sSup', e='10', sup='-3')}</m:oMath>", "10⁻³"),
        (f"<m:oMath>{math('rad', e='x+1')}{math('d', e='y')}</m:oMath>", "√(x+1)(y)"),
        ("<w:r><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:r>", "☒"),
    ],
)
def test_signs_and_equations_keep_their_meaning(read, markup, shown):
    data = docx(line(run("It was "), markup, run(" then.")))
    assert read.one("a.docx", data).text == f"It was {shown} then."


def test_what_cannot_be_shown_is_marked_and_named(read):
    body = line(
        run("It was "),
        '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>',
        '<w:r><w:sym w:font="Webdings" w:char="F061"/></w:r>',
    )
    document, *problems = read.all("a.docx", docx(body))
    assert document.text == "It was [equation]\ufffd"
    assert {one.reason.partition(".")[0] for one in problems} == {
        *("Left out: 1 equation", "Left out: 1 symbol")
    }


def test_a_drop_cap_is_a_paragraph_of_its_own_to_word(read):
    body = line(run("N"), marks='<w:framePr w:dropCap="drop"/>') + line(run("obody came."))
    assert read.one("a.docx", docx(body)).text == "Nobody came."


def test_a_table_that_lays_out_the_page_keeps_its_paragraphs(read):
    story = line(run("The pump failed. " * 40)) * 2
    body = f"<w:tbl><w:tr><w:tc>{story}</w:tc><w:tc>{line(run('A note.'))}</w:tc></w:tr></w:tbl>"
    assert len(read.one("a.docx", docx(body)).spans) == 3


def with_chunk(name, content):
    links = f'<Relationships><Relationship Id="c" Target="/word/{name}"/></Relationships>'
    parts = {"word/_rels/document.xml.rels": links, f"word/{name}": content}
    return docx(f'{line(run("It began."))}<w:altChunk r:id="c"/>{line(run("It ended."))}', **parts)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", docx(line(run("The café paid twice.")))),
        ("a.dat", "<html><p>The caf&eacute; <del>never </del>paid twice.</p></html>"),
        ("a.rtf", r"{\rtf1 The caf\'e9 paid twice.}"),
        ("a.txt", "The café paid twice."),
        (
            "a.mht",
            "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=x\n\n--x\n"
            "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
            "<p>The caf=C3=A9 pa=\nid twice.</p>\n--x--",
        ),
    ],
    ids=["docx", "html", "rtf", "text", "mht"],
)
def test_a_chunk_is_read_in_its_place(read, name, content):
    document = read.one("a.docx", with_chunk(name, content))
    assert passages(document) == ["It began.", "The café paid twice.", "It ended."]


def test_a_damaged_chunk_is_named(read):
    document, problem = read.all("a.docx", with_chunk("a.docx", b"PK\3\4"))
    assert passages(document) == ["It began.", "It ended."]
    assert problem.reason.startswith("Its part word/a.docx was not read.")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (r"It is \strike not \strike0 safe.", ["It is safe."]),
        ("It is \\strike \\strikec0 not \\strike0\\striked0 safe.\\\nGo.", ["It is safe.", "Go."]),
        (
            r"It {\deleted was\par }{\v never }{\revised\revdttm1208712384 is} safe.",
            ["It is safe."],
        ),
        (r"It is \u8722?18\'b0 {\uc0\u-10179\u-8694}.", ["It is −18° 😊."]),
        (r'At {\field{\*\fldinst SYMBOL 45 \\f "Symbol"}{\fldrslt\f1\fs24}}18.', ["At −18."]),
        (r'See {\field{\*\fldinst{HYPERLINK "x.html"}}{\fldrslt{\ul it}}}.', ["See it."]),
        (r"It {\pict\bin3 }{}}fell.{\header Draft}", ["It fell."]),
        (r"It fell{\shp{\*\shpinst{\sp{\sn a}}{\shptxt A box.}}}.", ["It fell.", "A box."]),
        (r"{\f2 \'cc\'ee\'f1\'f2}. \{A\} \\ b\_c.", ["Мост. {A} \\ b-c."]),
        (r"\pard\dropcapli3 N\par\pard obody came.", ["Nobody came."]),
    ],
)
def test_rtf(read, markup, expected):
    fonts = (
        r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fcharset204 A;}}"
    )
    assert passages(read.one("a.rtf", r"{\rtf1\ansi\deff0" + fonts + markup + "}")) == expected


def test_a_long_id_stays_whole_and_a_cells_comment_is_named(read):
    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    book.active.append([1234567890123456, "It fell."])
    book.active["B2"].comment = Comment("Did it?", "Gus Hale")
    book.save(out := io.BytesIO())
    record, problem = read.all("a.xlsx", out.getvalue())
    assert (record.id, record.text) == ("1234567890123456", "It fell.")
    assert problem.reason.startswith("Left out: 1 comment.")


def test_a_formula_and_an_inherited_style_in_odt(read):
    content = (
        '<c><styles><style family="text" name="A"><text-properties display="none"/></style>'
        '<style family="text" name="B" parent-style-name="A"/></styles>'
        '<body><p>It was <span style-name="B">not </span>1<frame><object href="./Object 1"/>'
        "<desc>A formula</desc></frame> full.</p></body></c>"
    )
    formula = "<math><mfrac><mn>2</mn><mn>3</mn></mfrac><annotation>2 over 3</annotation></math>"
    data = zipped({"content.xml": content, "Object 1/content.xml": formula})
    assert read.one("a.odt", data).text == "It was 1 2/3 full."
