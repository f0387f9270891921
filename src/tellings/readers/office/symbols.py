"""The Symbol and Wingdings fonts, which put signs where other fonts have letters."""

import re

# Adobe's Symbol encoding, from 0x20 and from 0xA0. The pieces of tall brackets are left out.
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_", 0x20)),
    **dict(enumerate("‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼", 0x60)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵", 0xA0)),
    **dict(enumerate("ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xC0)),
    **{0xF1: "⟩", 0xF2: "∫"},
}
# The bullets, boxes and ticks of forms, and what Word's AutoCorrect makes of ":)" and "-->".
_WINGDINGS = {
    **{0x20: " ", 0x4A: "☺", 0x4B: "😐", 0x4C: "☹", 0x6C: "•", 0x6E: "▪", 0x6F: "☐", 0x71: "☐"},
    **{0x76: "•", 0x78: "☒", 0x9F: "•", 0xA7: "▪", 0xA8: "☐", 0xD8: "‣", 0xDF: "←", 0xE0: "→"},
    **{0xE1: "↑", 0xE2: "↓", 0xE7: "←", 0xE8: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"},
}
_BULLETS = (0x76, 0xA7, 0xA8, 0xD8, 0xFC, 0xFE)  # of Wingdings, that Word offers for lists
_SYMBOL_NAME = re.compile(r"(?:\w{6}\+)?symbol(?: ?mt)?(?:[-,].*)?", re.IGNORECASE)
_PICTURES_NAME = re.compile(r"(?:\w{6}\+)?(?:wingdings(?P<other> ?\d)?|(?P<web>webdings))", re.I)


def sign_in(font: str, character: str) -> str | None:
    """The sign for a PDF's character from U+F020 to U+F0FF, if its font is one of these."""
    if font.endswith("OpenSymbol"):  # LibreOffice's stand-in for both
        font = "Wingdings" if ord(character) & 0xFF in _BULLETS else "Symbol"
    sign = shown_in(font, character)
    return None if sign in (character, "\ufffd") else sign


def shown_in(font: str, text: str) -> str:
    """The signs that this font shows for the text. U+FFFD stands for one that is not known.

    Programs store such a sign as its byte, or as its byte added to U+F000.
    """
    if _SYMBOL_NAME.fullmatch(font):
        signs = _SYMBOL
    elif pictures := _PICTURES_NAME.match(font):
        signs = {0x20: " "} if pictures["other"] or pictures["web"] else _WINGDINGS
    else:
        return text
    return re.sub("[!-\xff\uf020-\uf0ff]", lambda c: signs.get(ord(c[0]) & 0xFF, "\ufffd"), text)
