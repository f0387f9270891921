"""What a page shows beside its article: menus, banners, adverts, teasers and captions."""

import re
from typing import Any

from tellings.readers.html.blocks import is_hidden

_ROLES = ("navigation", "banner", "contentinfo", "dialog", "alertdialog", "search")
_NAMES = re.compile(
    r"cookie|consent|gdpr|onetrust|newsletter|breadcrumb|outbrain|taboola|(?:^|[\s_-])(?:menu|nav"
    r"|navbar|footer|sidebar|related|share|comments|advert|advertisement|promo)(?:$|[\s_-])",
    re.IGNORECASE,
)
# Also on the article's own parts, as in "has-caption" or "ad-free", so only on short elements.
_BRIEF_NAMES = re.compile(
    r"(?:^|[\s_-])(?<!has-)(?<!no-)(?<!with-)(?:ads?(?!-free)|adslot|adunit|adsbygoogle|advertising"
    r"|dfp|sponsor(?:ed)?|captions?|cutline|credits?|subscribe|signup|paywall)(?:$|[\s_-])"
)
_TEASER_NAMES = re.compile(r"teaser|recirc|recommend|read-?(?:more|also|next)|most-|trending|card")
_BRIEF = 600  # characters: a long caption
_LABEL = re.compile(
    r"\W*(?:advert(?:isement)?s?|sponsored(?: content)?"
    r"|(?:hide|show|toggle) caption(?: \d+ of \d+)?"
    r"|enlarge this image|(?:(?:image|photo|slide) )?\d+ of \d+|skip (?:past )?(?:ad|newsletter)\w*"
    r"|(?:advertisement\W+)?(?:(?:story|article) continues|continue reading|scroll to continue)"
    r"[\w ]{0,40})\W*",
    re.IGNORECASE,
)
_LEADS_ON = re.compile(
    r"\W*(?:read (?:more|also|next)|also (?:read|see)|see (?:also|more)"
    r"|related(?: \w+)?|more(?: \w+)?|recommended|watch|listen"
    r"|don['’]t miss|trending|click here\b.*)\W*",
    re.IGNORECASE,
)
_CONTAINERS = ("div", "section", "ul", "ol", "p", "form", "header")


def drop_furniture(tree: Any) -> None:
    """Trafilatura keeps much of it where the article is short, or where it lies within it."""
    for element in tree.xpath("//body//*[@hidden]"):
        if is_hidden(element):
            element.drop_tree()
    total = sum(len(p.text_content()) for p in tree.iter("p"))
    for element in list(tree.iterfind("body//*")):
        tag, names = element.tag, f"{element.get('id', '')} {element.get('class', '')}"
        if tag in ("nav", "footer", "dialog") or element.get("role") in _ROLES:
            named = False
        elif tag == "aside" or _is_named(element, names) or _is_inset(element, names):
            named = True
        else:
            continue
        # A name such as "has-sidebar" may be on the article's own wrapper.
        wraps = any(True for _ in element.iter("main", "h1")) or (
            named and sum(len(p.text_content()) for p in element.iter("p")) > 0.7 * total
        )
        if tag == "footer" and element.xpath("ancestor::article | parent::li"):
            for time in element.xpath(".//time[@datetime]"):  # an entry's own
                element.addprevious(element.makeelement("time", time.attrib))
        if not wraps or tag == "nav":
            element.drop_tree()


def is_label(text: str) -> bool:
    """Such as "Advertisement" or "Hide Caption 75 of 76"."""
    return len(text) < 80 and _LABEL.fullmatch(text) is not None


def _is_named(element: Any, names: str) -> bool:
    return element.tag in _CONTAINERS and _NAMES.search(names) is not None


def _is_inset(element: Any, names: str) -> bool:
    tag, names = element.tag, re.sub("(?<=[a-z])(?=[A-Z])", "-", names).lower()
    if tag == "figcaption":  # of a quotation, it names the speaker
        return not any(True for _ in element.getparent().iter("blockquote", "table"))
    if tag not in (*_CONTAINERS, "figure", "li", "article", "a", "span", "ins", "h2", "h3", "h4"):
        return False
    if _BRIEF_NAMES.search(names) and not _is_within_sentence(element):
        return len(_text(element)) < _BRIEF
    is_line = tag in ("p", "li", "h2", "h3", "h4") or (tag == "div" and len(element) < 3)
    if is_line and _is_pointer(element):
        return True
    if tag in ("p", "span") or not (tag in ("article", "a", "li") or _TEASER_NAMES.search(names)):
        return False
    # A teaser is a linked headline with a line or two below it.
    headlines = element.xpath(".//*[self::h2 or self::h3 or self::h4 or self::h5]")
    links = (a for h in headlines[:1] for a in h.xpath(".//a | ancestor::a"))
    links = links if headlines or tag in ("article", "li", "a") else element.iter("a")
    return any(map(_leaves_page, links)) and len(_text(element)) < _BRIEF


def _is_pointer(element: Any) -> bool:
    """A paragraph that is a link to another story, perhaps after "Read more:"."""
    links = [link for link in element.iter("a") if _leaves_page(link)]
    if len(links) != 1 or len(text := _text(element)) > 250 or not (linked := _text(links[0])):
        return False
    before, _, after = text.partition(linked)
    if any(map(str.isalnum, after)):
        return False
    if any(map(str.isalnum, before)):
        return _LEADS_ON.fullmatch(before) is not None
    return element.tag == "p" and len(linked.split()) > 4 and not text.endswith((".", '"', "”"))


def _is_within_sentence(element: Any) -> bool:
    parent = element.getparent()
    inline = element.tag in ("span", "a", "ins") and parent is not None and parent.tag == "p"
    return inline and element.find(".//img") is None and parent.find(".//img") is None


def _leaves_page(link: Any) -> bool:
    address = link.get("href", "#")
    return "#" not in address and not address.startswith(("?", "mailto:"))


def _text(element: Any) -> str:
    return " ".join(element.text_content().split())
