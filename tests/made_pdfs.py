"""Small PDFs written operator by operator, for layouts that LibreOffice never produces."""

import io
import zlib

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


def reach(line, words, x=60, size=11):
    """The left edge and the width of some words of a line that starts at `x`."""
    with pypdfium2.PdfDocument(pdf([[text_at(x, 150, line, size)]])) as document:
        text, start = document[0].get_textpage(), line.index(words)
        left = text.get_charbox(start, loose=True)[0]
        return left, text.get_charbox(start + len(words) - 1, loose=True)[2] - left


def stream(content, entries=""):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (entries.encode(), len(content), content)


def pdf(pages, info="", *, page="", resources="", catalog="", font=_FONT, more=()):
    """Each page is a list of operators. With one page, `more` objects are numbered from 7."""
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>".encode(),
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>".encode(),
        font,
        f"<<{info}>>".encode(),
    ]
    for operators in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F 3 0 R>>{resources}>>{page}>>".encode(),
            stream("\n".join(operators).encode()),
        ]
    objects += [one.encode() if isinstance(one, str) else one for one in more]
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


def picture_of(operators, height=200, scale=3):
    """The top of a page with these operators, as a grey image of Pillow's."""
    with pypdfium2.PdfDocument(pdf([operators])) as document:
        bitmap = document[0].render(scale=scale, crop=(0, 842 - height, 0, 0), grayscale=True)
        return bitmap.to_pil().copy()


def with_picture(operators, image, box, **options):
    """A page with the image drawn in a box of left, top, width and height, below the operators."""
    left, top, width, height = box
    kind = "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode"
    data = stream(
        zlib.compress(image.tobytes()), f"{kind}/Width {image.width}/Height {image.height}"
    )
    drawn = f"q {width} 0 0 {height} {left} {842 - top - height} cm /I Do Q"
    return pdf([[drawn, *operators]], resources="/XObject<</I 7 0 R>>", more=[data], **options)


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
