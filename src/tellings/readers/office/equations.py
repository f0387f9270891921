"""Equations on one line, as they would be typed: 2/3, 10³, √(a+b).

Word and PowerPoint hold them as OMML, and OpenDocument as MathML.
"""

import re
from typing import Any

from tellings.readers.office.blocks import FRACTION
from tellings.readers.office.packages import attribute, name_of
from tellings.text.cleaning import raised

_SIMPLE = re.compile(r"[−-]?[\w.,]*|\([^()]*\)")


def from_omml(element: Any) -> str:
    name = name_of(element)

    def part(child: str) -> str:
        return "".join(map(from_omml, element.iterfind("{*}" + child)))

    def setting(child: str, usual: str) -> str:
        value = attribute(element.find(f"{{*}}{name}Pr/{{*}}{child}"))
        return usual if value is None else value

    if name == "t":
        return str(element.text or "")
    if name.endswith("Pr") or name in ("del", "moveFrom") or _is_struck(element):
        return ""
    if name == "f":
        return _fraction(part("num"), part("den"))
    if name in ("sSup", "sSub", "sSubSup"):
        return _scripts(part("e"), part("sub"), part("sup"))
    if name in ("limLow", "limUpp"):
        return _scripts(part("e"), *((part("lim"), "") if name == "limLow" else ("", part("lim"))))
    if name == "sPre":
        return _scripts("", part("sub"), part("sup")) + " " + part("e")
    if name == "rad":
        return _root(part("e"), part("deg"))
    if name == "nary":
        return _scripts(setting("chr", "∫"), part("sub"), part("sup")) + " " + part("e")
    if name == "func":
        return part("fName") + " " + part("e")
    if name in ("acc", "bar"):
        return part("e") + setting("chr", "\u0302" if name == "acc" else "\u0305")
    if name == "d":
        inner = setting("sepChr", "|").join(map(from_omml, element.iterfind("{*}e")))
        return setting("begChr", "(") + inner + setting("endChr", ")")
    between = {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", "}.get(name, "")
    return between.join(filter(None, map(from_omml, element)))


def from_mathml(element: Any) -> str:
    name = name_of(element)
    if name.startswith("annotation") or name == "mphantom":
        return ""
    parts = [from_mathml(child) for child in element]
    first, second, third, *_ = *parts, "", "", ""
    if name == "mfrac":
        return _fraction(first, second)
    if name in ("msup", "mover"):
        return _scripts(first, "", second)
    if name in ("msub", "munder", "msubsup", "munderover"):
        return _scripts(first, second, third)
    if name in ("msqrt", "mroot"):
        return _root(first, second) if name == "mroot" else _root("".join(parts), "")
    if name == "mfenced":
        return str(element.get("open", "(") + ", ".join(parts) + element.get("close", ")"))
    return {"mtable": "; ", "mtr": ", "}.get(name, "").join(parts) or (element.text or "").strip()


def from_field(code: str) -> str | None:
    """The equation in one of Word's EQ fields, if it has nothing but fractions."""
    text = re.sub(
        r"(?i)\\f\s*\(([^(),;]*)[,;]([^(),;]*)\)",
        lambda parts: _fraction(parts[1].strip(), parts[2].strip()),
        code.strip(),
    )
    return None if "\\" in text else text


def _is_struck(run: Any) -> bool:
    marks = (run.find("{*}rPr/{*}" + name) for name in ("strike", "dstrike", "vanish"))
    return any(attribute(mark) not in (None, "0", "false", "off") for mark in marks)


def _grouped(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _fraction(above: str, below: str) -> str:
    return f"{FRACTION}{_grouped(above)}/{_grouped(below)}"


def _scripts(base: str, below: str, above: str) -> str:
    power = raised(above) if raised(above) != above or not above else f"^{_grouped(above)}"
    return base + (f"_{_grouped(below)}" if below else "") + power


def _root(inner: str, degree: str) -> str:
    return f"{raised(degree)}√{_grouped(inner)}"
