"""The text of an e-mail, in which > marks the words of earlier messages."""

import re
from itertools import groupby

from tellings.readers.structure.drafts import Draft
from tellings.readers.structure.headlines import is_rule
from tellings.readers.structure.unwrapping import unwrap

_QUOTE_MARKS = re.compile(r"(?: ?>)*+")


def quoted_draft(text: str, language: str) -> Draft:
    """The unwrapped text without its > marks, and how deeply each line was quoted."""
    parts, depths, offset = [], {}, 0
    for depth, run in groupby(map(_unmarked, text.split("\n")), key=lambda pair: pair[0]):
        joined = re.sub(r"\n{3,}", "\n\n", "\n".join(line for _, line in run)).strip()
        for line in [*unwrap(joined, language).split("\n"), ""] if joined else []:
            depths[offset] = depth
            parts.append(line)
            offset += len(line) + 1
    return Draft("\n".join(parts), depths=depths)


def _unmarked(line: str) -> tuple[int, str]:
    content = _QUOTE_MARKS.sub("", line, count=1)
    if line.rstrip().endswith(" >>>") and content != line:  # round GroupWise's heading
        line = line.replace(">>>", "", 1)
    depth, content = line.count(">", 0, len(line) - len(content)), content.strip()
    return depth, "" if content == "--" or is_rule(content) else content
