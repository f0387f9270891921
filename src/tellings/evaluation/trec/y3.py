"""The submission format of TREC CAR's third year: one ordered article a line."""

import json
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tellings.core.documents import Heading
from tellings.core.results import Outline, Quote
from tellings.evaluation.trec.runs import check_run_id, strictly_falling
from tellings.outline.assignment import Rankings, distinct_headings
from tellings.outline.ordering import balanced, following_on
from tellings.outline.settings import TREC_BUDGET
from tellings.store.protocol import Hit

MAX_PARAGRAPHS = 20
MAX_ORIGINS = TREC_BUDGET


class _RankedSection(NamedTuple):
    id: str
    path: tuple[str, ...]
    hits: list[Hit]


def format_y3(outlines: Sequence[Outline], run_id: str) -> str:
    """A line for each outline that has headings. Sub-headings count towards their facet."""
    lines = []
    for outline in outlines:
        quotes = {quote.passage: quote for s in outline.sections for quote in s.passages}
        parts = [
            _RankedSection(
                s.id, s.path, [Hit(quote.passage, quote.score or 0.0) for quote in s.passages]
            )
            for s in outline.sections
        ]
        lines.append(_line(parts, run_id, quotes))
    return "".join(lines)


def format_y3_rankings(root: Heading, rankings: Rankings, run_id: str) -> str:
    """The same without the passages' text, so each heading's paragraphs stay in rank order."""
    return _line(
        [_RankedSection(h.id, h.path, rankings[h.id]) for h in distinct_headings(root)], run_id, {}
    )


def _line(parts: Sequence[_RankedSection], run_id: str, quotes: Mapping[str, Quote]) -> str:
    check_run_id(run_id)
    facets: list[list[_RankedSection]] = []
    for part in parts[1:]:
        if len(part.path) == 2 or not facets:
            facets.append([])
        facets[-1].append(part)
    if not facets:
        return ""
    rankings = [_ranking(facet) for facet in facets]
    article = []
    for share in balanced(rankings, MAX_PARAGRAPHS):
        ordered = following_on([quotes[hit.passage] for hit in share]) if quotes else share
        article += [{"para_id": entry.passage} for entry in ordered]
    origins = [
        {"para_id": hit.passage, "section_path": facet[0].id, "rank_score": score, "rank": rank}
        for facet, ranking in zip(facets, rankings, strict=True)
        for rank, (hit, score) in enumerate(
            zip(ranking, strictly_falling(hit.score for hit in ranking), strict=True), 1
        )
    ]
    page = {
        "squid": parts[0].id,
        "title": parts[0].path[0],
        "run_id": run_id,
        "query_facets": [{"heading": f[0].path[-1], "heading_id": f[0].id} for f in facets],
        "paragraphs": article,
    }
    return json.dumps(page | ({"paragraph_origins": origins} if origins else {})) + "\n"


def _ranking(facet: Sequence[_RankedSection]) -> list[Hit]:
    """A facet's passages: the best of each of its sections, then the second best, and so on."""
    first: dict[str, Hit] = {}
    for offers in zip_longest(*(sorted(part.hits, key=lambda hit: -hit.score) for part in facet)):
        for hit in sorted(filter(None, offers), key=lambda hit: -hit.score):
            first.setdefault(hit.passage, hit)
    return list(first.values())[:MAX_ORIGINS]
