"""Mail as different programs store it. Everyone in it is fiction."""

import base64

import pytest
from made_msgs import compound_file, properties
from read_back import PARAGRAPHS, passages, told

from tellings.readers.reader import UnreadableError

TOP = "From: Ada Rook <ada@example.org>\nDate: Tue, 18 Mar 2031 09:12:00 +0000\n"
ENCODED = (
    f"{TOP}Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
    "The caf=C3=A9 was sh=\nut.\n"
)
SHUT = [("The café was shut.", "Ada Rook", "2031-03-18")]


def multipart(kind, *parts):
    inside = "".join(f"--b\nContent-Type: {part}\n" for part in parts)
    return f"{TOP}Content-Type: multipart/{kind}; boundary=b\n\n{inside}--b--\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("17", f"Status: RO\n{ENCODED}"),
        ("1931.M1P2.host:2,S", f"X-Spam: no\nSubject: A\n long one\n{ENCODED}"),
        ("1931.M1P2.host", ENCODED),
        ("18", f">From ada@example.org Tue Mar 18 09:12:00 2031\n{ENCODED}"),
        ("saved.txt", ENCODED),
        ("1.emlx", f"{len(ENCODED)}     \n{ENCODED}<?xml version='1.0'?><plist>flags</plist>"),
    ],
)
def test_a_message_under_any_name(read, name, content):
    assert told(read.one(name.replace(":", "!"), content), "author", "date") == SHUT


def test_an_attached_message_in_base64(read):
    encoded = base64.encodebytes(ENCODED.encode()).decode()
    mail = multipart("mixed", f"message/rfc822\nContent-Transfer-Encoding: base64\n\n{encoded}")
    assert told(read.one("a.eml", mail), "author", "date") == SHUT


@pytest.mark.parametrize("stub", ["plain", "html"])
def test_a_stub_does_not_hide_the_other_form(read, stub):
    forms = {"plain": PARAGRAPHS[2] * 3, "html": PARAGRAPHS[2] * 3, stub: "See the other part."}
    mail = multipart("alternative", *(f"text/{kind}\n\n{text}" for kind, text in forms.items()))
    shown = ["See the other part."] * (stub == "html")
    assert passages(read.one("a.eml", mail)) == [*shown, PARAGRAPHS[2] * 3]


def test_a_stub_may_be_longer_than_the_message(read):
    stub = "Your mail program cannot show this message. Please open it in your web browser."
    mail = multipart("alternative", f"text/plain\n\n{stub}", "text/html\n\n<p>It fell down.</p>")
    assert passages(read.one("a.eml", mail))[0] == "It fell down."


@pytest.mark.parametrize("separator", ["From ", "From - ", "From ada@example.org"])
def test_a_mailbox_with_bare_separators_and_a_malformed_header(read, separator):
    odd = f"{TOP}Content-Type: text/plain; name*\n\nFrom the quay\nit looked shut.\n"
    box = "".join(f"{separator}\n{mail}\n" for mail in (ENCODED, odd, ENCODED))
    texts = [passages(document) for document in read.all("Inbox", box)]
    assert texts == [[SHUT[0][0]], ["From the quay it looked shut."], [SHUT[0][0]]]


def test_nested_quotations_and_forwards_in_html(read):
    html = (
        '<div>No.</div><div class="gmail_quote"><div>On Mon, 17 Mar 2031 at 10:00, Gus Hale '
        "&lt;g@example.org&gt; wrote:</div><blockquote>Yes.<div>On 2 Mar 2031, at 09:00, Bo Marsh "
        "wrote:</div><blockquote>Was it?</blockquote>I said so.</blockquote>You lied.</div>"
        '<div class="gmail_quote">---------- Forwarded message ---------<br>From: <b>Cy Dunn</b>'
        "<br>Date: 1 Mar 2031<br><br><div>It fell.</div></div><div>See?</div>"
    )
    document = read.one("a.eml", f"{TOP}Content-Type: text/html\n\n{html}")
    assert told(document, "author", "date") == [
        ("No.", "Ada Rook", "2031-03-18"),
        ("Yes.", "Gus Hale", "2031-03-17"),
        ("Was it?", "Bo Marsh", "2031-03-02"),
        ("I said so.", "Gus Hale", "2031-03-17"),
        ("You lied.", "Ada Rook", "2031-03-18"),
        ("It fell.", "Cy Dunn", "2031-03-01"),
        ("See?", "Ada Rook", "2031-03-18"),
    ]


def test_a_declared_charset(read):
    mail = f"{TOP}Content-Type: text/plain; charset=iso-8859-2\n\nW Łodzi.".encode("iso-8859-2")
    document = read.one("a.eml", mail)
    assert (passages(document), document.metadata["encoding"]) == (["W Łodzi."], "iso8859-2")


def test_an_outlook_message_with_a_file_and_a_message_attached(read):
    ticks = (1931591520 + 11644473600) * 10**7  # 18 March 2031
    inner = properties({0x0C1A: "Gus Hale", 0x1013: b"<p>It was <s>not </s>tested.</p>"}, 24)
    own = {0x37: "Café", 0x0C1A: "Renée Rook", 0x39: ticks, 0x1000: "The café was shut."}
    data = compound_file(
        {
            **properties(own, 32),
            "__attach_version1.0_#00000000": properties({0x3707: "é.txt", 0x3701: b"It fell."}, 8),
            "__attach_version1.0_#00000001": {**properties({}, 8), "__substg1.0_3701000D": inner},
        }
    )
    documents = read.all("a.msg", data)
    assert [row for document in documents for row in told(document, "author", "date")] == [
        ("The café was shut.", "Renée Rook", "2031-03-18"),
        ("It fell.", None, "2031-03-18"),
        ("It was tested.", "Gus Hale", "2031-03-18"),
    ]
    assert (documents[0].metadata["title"], documents[1].id) == ("Café", "a.msg/é.txt")
    with pytest.raises(UnreadableError, match="Outlook"):
        read.all("a.msg", data[:700])


def test_a_letter_is_no_mailbox(read):
    text = "From the desk of Ada Rook\nDate: 18 March 2031\n\nIt fell.\n"
    assert read.one("a.txt", text).text == text
