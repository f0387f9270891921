"""The submission format of TREC CAR's third year: one ordered article a line."""

import json
from collections.abc import Sequence
from itertools import zip_longest

from tellings.outline.ordering import balanced, reading_order
from tellings.outline.settings import TREC_BUDGET
from tellings.results import Outline, Quote, Section
from tellings.trec.runs import check_run_id, strictly_falling

MAX_PARAGRAPHS = 20
MAX_ORIGINS = TREC_BUDGET


def format_y3(outlines: Sequence[Outline], run_id: str) -> str:
    """A line for each outline that has headings. Sub-headings count towards their facet."""
    check_run_id(run_id)
    pages = (_page(outline, run_id) for outline in outlines if len(outline.sections) > 1)
    return "".join(json.dumps(page) + "\n" for page in pages)


def _page(outline: Outline, run_id: str) -> dict[str, object]:
    facets: list[list[Section]] = []
    for section in outline.sections[1:]:
        if len(section.path) == 2:
            facets.append([section])
        else:
            next(f for f in reversed(facets) if f[0].path == section.path[:2]).append(section)
    rankings = [_ranking(sections) for sections in facets]
    heads = [sections[0] for sections in facets]
    origins = [
        {"para_id": quote.passage, "section_path": head.id, "rank_score": score, "rank": rank}
        for head, ranking in zip(heads, rankings, strict=True)
        for rank, (quote, score) in enumerate(
            zip(ranking, strictly_falling(quote.score or 0.0 for quote in ranking), strict=True), 1
        )
    ]
    article = [q for share in balanced(rankings, MAX_PARAGRAPHS) for q in reading_order(share)]
    page: dict[str, object] = {
        "squid": outline.sections[0].id,
        "title": outline.title,
        "run_id": run_id,
        "query_facets": [{"heading": head.path[-1], "heading_id": head.id} for head in heads],
        "paragraphs": [{"para_id": quote.passage} for quote in article],
    }
    return page | {"paragraph_origins": origins} if origins else page


def _ranking(sections: Sequence[Section]) -> list[Quote]:
    """A facet's passages: the best of each of its sections, then the second best, and so on."""
    ranked = [sorted(s.passages, key=lambda quote: -(quote.score or 0.0)) for s in sections]
    first: dict[str, Quote] = {}
    for offers in zip_longest(*ranked):
        for quote in sorted(filter(None, offers), key=lambda quote: -(quote.score or 0.0)):
            first.setdefault(quote.passage, quote)
    return list(first.values())[:MAX_ORIGINS]
