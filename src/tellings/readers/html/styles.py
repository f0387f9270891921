"""Which elements a page's CSS hides or strikes through."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect2  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]

from tellings.text.language import word_set

_FAR = r"-\d{3,}(?:r?em|vw|vh)|-(?:999|\d{4,})px"
_SPECK = r"0(?:px)?|1px"
# For each property, the values with which a reader does not see the words, or sees them struck.
_UNSEEN = {
    name: re.compile(values)
    for name, values in {
        "display": "none",
        "visibility": "hidden|collapse",
        "text-decoration": ".*line-through.*",
        "opacity": r"0(?:\.0*)?",
        "clip": r"rect\((?:[01](?:px)?[ ,]*){4}\)",
        "clip-path": r"inset\((?:50|100)%\)",
        "transform": r"scale\(0\)",
        "font-size": r"0(?:px|pt|r?em|%)?",
        **dict.fromkeys(("left", "top", "margin-left", "text-indent"), _FAR),
        **dict.fromkeys(("width", "height"), _SPECK),
        "overflow": "hidden",  # of a box of no size
    }.items()
}
_MAY_HIDE = re.compile(
    r"none|hidden|collapse|line-through|opacity|clip|-\d{3}|scale|size: ?0", re.I
)
# A saved page's style sheets are often gone. These are the names in the common frameworks.
_UNSEEN_CLASSES = word_set(
    "show-for-sr element-invisible "
    "offscreen off-screen assistive-text tooltiptext tooltip-text tooltip-content tooltip__text "
    "tooltip__content line-through text-decoration-line-through strike strikethrough strikeout"
)
_FOR_SCREEN_READERS = re.compile(
    r"(?<![a-z0-9:])(?<!not-)(?:visually.?hidden|screen.?reader|sr.?only|a11y.?(?:hid|only|text))",
    re.IGNORECASE,
)
# A script may show a block that has these, and a wider screen any element: "hidden md:inline".
_HIDES_WORDS = word_set("hidden d-none is-hidden u-hidden")
_SHOWS_AGAIN = re.compile(r"\w:(?:inline|block|flex)|\bd-\w\w-")
_INLINE = word_set("span a b i em strong small sup abbr")
_CLASS = re.compile(r"\.([\w-]+)")


class _Declaration(NamedTuple):
    property: str
    unseen: bool
    important: bool


def mark_unseen(tree: Any) -> None:
    """Give the `hidden` attribute to each element that is not seen, or is struck."""
    classes = {name for names in tree.xpath("//@class") for name in names.split()}
    matcher, matched = _matcher(tree, classes), {}
    if matcher:
        for node in cssselect2.ElementWrapper.from_html_root(tree).iter_subtree():
            if rules := matcher.match(node):  # the weakest first
                matched[node.etree_element] = [one for *_, rule in rules for one in rule]
    total = None
    for element in {*matched, *tree.xpath("//*[@style or @class or @role='tooltip']")}:
        style = element.get("style", "")
        own = _declarations(style) if element in matched or _MAY_HIDE.search(style) else ()
        ordered = sorted([*matched.get(element, ()), *own], key=lambda one: one.important)
        unseen = {one.property: one.unseen for one in ordered}
        if not _is_unseen(element, unseen):
            continue
        # A page may hide its whole article until a script has run.
        total = _prose(tree) if total is None else total
        wraps = element.tag != "p" and 2 * _prose(element) > total
        if unseen.get("text-decoration") or not wraps:
            element.set("hidden", "")


def _is_unseen(element: Any, unseen: dict[str, bool]) -> bool:
    """`unseen` has the properties that are set on it, and whether each could hide it."""
    names, inline = element.get("class", ""), element.tag in _INLINE
    if element.get("role") == "tooltip" or not _UNSEEN_CLASSES.isdisjoint(names.split()):
        return True
    if names and _FOR_SCREEN_READERS.search(names):
        return True
    if inline and "display" not in unseen and not _HIDES_WORDS.isdisjoint(names.split()):
        return not _SHOWS_AGAIN.search(names)
    hiding = {name for name, hides in unseen.items() if hides}
    if not inline:
        hiding -= {"opacity", "transform"}  # a block that fades in
    if len(element) or not inline:
        hiding.discard("font-size")  # its children set their own
    box = {"width", "height", "overflow"}
    return bool(hiding - box) or hiding == box


def _prose(element: Any) -> int:
    return sum(len(paragraph.text_content()) for paragraph in element.iter("p"))


def _matcher(tree: Any, classes: set[str]) -> Any:
    sheets = (style for style in tree.iter("style") if _on_screen(style.get("media", "")))
    rules = [rule for style in sheets for rule in _sheet(style.text or "")]
    selectors = [
        (selector, declarations)
        for selector, declarations in rules
        if any(c in selector for c in ",([\\") or classes.issuperset(_CLASS.findall(selector))
    ]
    hiding = {one.property for _, declarations in selectors for one in declarations if one.unseen}
    if not hiding - {"overflow", "height"}:
        return None
    matcher = cssselect2.Matcher()
    for selector, declarations in selectors:
        try:
            compiled = cssselect2.compile_selector_list(selector)
        except (cssselect2.SelectorError, RecursionError, SyntaxError):
            continue  # as a browser does
        for one in compiled:
            if one.pseudo_element is None:
                matcher.add_selector(one, declarations)
    return matcher


@lru_cache(maxsize=32)  # the pages of one site share their sheets
def _sheet(text: str) -> list[tuple[str, tuple[_Declaration, ...]]]:
    return list(_rules(tinycss2.parse_stylesheet(text, True, True)))


def _rules(rules: list[Any]) -> Iterator[tuple[str, tuple[_Declaration, ...]]]:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _parsed(rule.content)):
            yield tinycss2.serialize(rule.prelude).strip(), declarations
        elif rule.type == "at-rule" and rule.content:
            name, query = rule.lower_at_keyword, tinycss2.serialize(rule.prelude)
            if name in ("layer", "supports") or (name == "media" and _on_screen(query)):
                yield from _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _on_screen(media: str) -> bool:
    """The page is read as on a wide screen."""
    wide = r"(?:only )?(?:screen|all)?(?: ?(?:and)? ?\(min-width ?:[^()]*\))?"
    return any(re.fullmatch(wide, query.strip()) for query in media.lower().split(","))


@lru_cache(maxsize=1024)
def _declarations(style: str) -> tuple[_Declaration, ...]:
    return _parsed(style)


def _parsed(content: Any) -> tuple[_Declaration, ...]:
    found = []
    for one in tinycss2.parse_declaration_list(content, True, True):
        name = one.lower_name.removesuffix("-line") if one.type == "declaration" else ""
        if name in _UNSEEN:
            value = " ".join(tinycss2.serialize(one.value).lower().split())
            found.append(_Declaration(name, bool(_UNSEEN[name].fullmatch(value)), one.important))
    return tuple(found)
