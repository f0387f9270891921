"""Messages that were written for the command line, naming the page's own controls instead."""

import re

_CONTROLS = {
    r"`tellings status`": "The document count at the top of the page",
    r"--since, --until or --where": "Filters",
    r"--(?:since|until|where)\b": "Filters",
    r"\bsince (\(\S+\)) is after until ": r"From \1 is after To ",
    r"^since (?=cannot)": "From ",
    r"^until (?=cannot)": "To ",
    r"--phrase\b": "Exact phrase",
    r"--sentences\b": "Sentences",
    r"--about\b": "About",
    r"--claim\b": "Compare your own claims",
    r"`search` and `outline --ranker bm25` follow --language": "The Search tab does not use them",
    r"`(accounts|check|events|outline|said|scenario|search)`": lambda found: found[1].title(),
    r"Add some with `tellings index`": "Add some, then ask again",
    # These have no control, since they decide how the documents are read.
    r"\bwith (--(?:text-column|id-column|encoding|language))\b": r"with \1 when you start Tellings",
}
# A message may hold a document's words, or the user's, which must stay as they are.
_QUOTED = re.compile(r"(“.*”)", re.DOTALL)


def for_the_page(message: str) -> str:
    pieces = _QUOTED.split(message)
    pieces[::2] = map(_reworded, pieces[::2])
    return "".join(pieces)


def _reworded(text: str) -> str:
    for pattern, control in _CONTROLS.items():
        text = re.sub(pattern, control, text)  # type: ignore[call-overload]
    return text
