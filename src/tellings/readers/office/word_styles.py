"""How a run of a DOCX looks, by its own marks and by the styles that it inherits."""

from typing import Any

from tellings.readers.office.packages import attribute, name_of

Look = dict[str, str]  # by the name of the mark

_SWITCHES = ("strike", "dstrike", "vanish")
_VALUES = {
    **dict.fromkeys(("vertAlign", "position", "highlight", "color"), "val"),
    **{"shd": "fill", "rFonts": "ascii"},
}
OFF = ("0", "false", "off")


class Styles:
    def __init__(self, styles: Any, numbering: Any) -> None:
        self._styles = {attribute(one, "styleId"): one for one in styles.iterfind("{*}style")}
        self._looks: dict[str | None, Look] = {}
        # Court reporters have Word put "Q." and "A." before paragraphs, like bullets.
        lists = {attribute(a, "abstractNumId"): a for a in numbering.iterfind("{*}abstractNum")}
        self._labels = {
            (attribute(one, "numId"), attribute(level, "ilvl")): label
            for one in numbering.iterfind("{*}num")
            for level in lists.get(attribute(one.find("{*}abstractNumId")), ())
            if (label := attribute(level.find("{*}lvlText")) or "")[:1].isupper()
            and "%" not in label
        }

    def name(self, id: str | None) -> str:
        """A style's id is in the writer's language; its name is always English."""
        style = self._styles.get(id)
        return (attribute(style.find("{*}name")) if style is not None else id) or ""

    def label(self, paragraph: Any, id: str | None) -> str:
        for holder in (paragraph, self._styles.get(id)) if self._labels else ():
            if holder is not None and (item := holder.find("{*}pPr/{*}numPr")) is not None:
                key = attribute(item.find("{*}numId")), attribute(item.find("{*}ilvl")) or "0"
                return self._labels[key] + " " if key in self._labels else ""
        return ""

    def look(self, run: Any, paragraph_style: str | None) -> Look:
        inherited = self._of_style(paragraph_style)
        marks = run.find("{*}rPr")
        if marks is None:
            return inherited
        return {**inherited, **self._of_style(attribute(marks.find("{*}rStyle"))), **_look(marks)}

    def _of_style(self, id: str | None) -> Look:
        if id not in self._looks:
            chain: list[Any] = []
            style = self._styles.get(id)
            while style is not None and style not in chain:
                chain.append(style)
                style = self._styles.get(attribute(style.find("{*}basedOn")))
            looks = (_look(style.find("{*}rPr")) for style in reversed(chain))
            merged = {name: value for look in looks for name, value in look.items()}
            self._looks[id] = {name: value for name, value in merged.items() if value}
        return self._looks[id]


def _look(marks: Any) -> Look:
    look = {}
    for mark in () if marks is None else marks:
        if (name := name_of(mark)) in _SWITCHES:
            look[name] = "" if attribute(mark) in OFF else "on"
        elif name in _VALUES and (value := attribute(mark, _VALUES[name])):
            look[name] = value
        elif name == "rFonts" and (value := attribute(mark, "hAnsi")):
            look["hAnsi"] = value
    return look


def is_struck(look: Look) -> bool:
    """Hidden or struck. Struck words go because without their line they would read as meant."""
    return any(map(look.get, _SWITCHES))


def is_raised(look: Look) -> bool:
    """As a superscript, or by hand by three points or more."""
    halves = look.get("position", "")
    return look.get("vertAlign") == "superscript" or (halves.isdecimal() and int(halves[:4]) >= 6)


def is_blacked_out(look: Look) -> bool:
    """Word turns text of no set colour white on black shading, but not under a black marker."""
    colour = look.get("color", "auto")
    if look.get("highlight") == "black":
        return colour in ("auto", "000000")
    return colour == look.get("shd") == "000000"
