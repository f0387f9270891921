"""Small PDFs written operator by operator, for layouts that LibreOffice never produces."""

import io

import pypdfium2

# Codes 1 and 2 are the ligatures fi and fl.
_FONT = (
    b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman"
    b"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>>>"
)


def text_at(x, y, text, size=11, turn="1 0 0 1"):
    """`y` counts from the top of an A4 page."""
    codes = text.replace("ﬁ", "\1").replace("ﬂ", "\2").encode("cp1252").hex()
    return f"BT /F {size} Tf {turn} {x} {842 - y} Tm <{codes}> Tj ET"


def set_lines(lines, x=60, y=150, size=11):
    return [text_at(x, y + 1.25 * size * n, line, size) for n, line in enumerate(lines) if line]


def pdf(pages, info=""):
    """Each page is a list of operators."""
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        _FONT,
        f"<<{info}>>".encode(),
    ]
    for operators in pages:
        content = "\n".join(operators).encode()
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(content), content),
        ]
    out, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(b"%010d 00000 n \n" % len(out))
        out += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    return bytes(
        out
        + b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, b"".join(offsets))
        + b"trailer<</Size %d/Root 1 0 R/Info 4 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(out))
    )


def scanned(data, numbers):
    """The PDF with the pages of these numbers replaced by pictures of them."""
    source, result = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new()
    for index, original in enumerate(source):
        if index + 1 not in numbers:
            result.import_pages(source, [index])
            continue
        picture = pypdfium2.PdfImage.new(result)
        picture.set_bitmap(original.render(scale=3, grayscale=True))
        picture.set_matrix(pypdfium2.PdfMatrix().scale(*original.get_size()))
        page = result.new_page(*original.get_size())
        page.insert_obj(picture)
        page.gen_content()
    out = io.BytesIO()
    result.save(out)
    return out.getvalue()
