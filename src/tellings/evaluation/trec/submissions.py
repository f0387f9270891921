"""Reading a Y3 submission to score it, and the track's measures of a whole page."""

import json
import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from tellings.core.documents import Heading
from tellings.core.errors import InputError
from tellings.evaluation.trec.lines import numbered_lines
from tellings.evaluation.trec.measures import Values
from tellings.evaluation.trec.qrels import Qrels
from tellings.evaluation.trec.runs import MAX_SCORE, TrecRun, as_trec_eval_ranks, run_token
from tellings.evaluation.trec.titles import titles_of
from tellings.store.protocol import Hit

PAGE_MEASURES = ("relevance", "facet-overlap", "coverage")


@dataclass(frozen=True, slots=True)
class Submission:
    """`run` holds the origins, and `articles` each page's paragraphs in order."""

    run: TrecRun
    articles: dict[str, list[str]]


def is_submission(path: Path) -> bool:
    with closing(numbered_lines(path)) as lines:
        return next(lines, (0, ""))[1].lstrip().startswith("{")


def read_submission(path: Path) -> Submission:
    """As in the track's scoring, a repeat within a heading counts as an unjudged passage."""
    name = path.name
    articles: dict[str, list[str]] = {}
    origins: dict[str, dict[str, float]] = {}
    for number, line in numbered_lines(path):
        try:
            page = json.loads(line)
            squid, name = _id(page["squid"]), _id(page.get("run_id") or name)
            if squid in articles:
                raise ValueError
            articles[squid] = [_id(paragraph["para_id"]) for paragraph in page["paragraphs"]]
            for origin in page.get("paragraph_origins") or ():
                scores = origins.setdefault(_id(origin["section_path"]), {})
                passage, score = _id(origin["para_id"]), float(origin["rank_score"])
                if not math.fabs(score) < MAX_SCORE:
                    raise ValueError
                if passage in scores:
                    score, scores[passage] = sorted((score, scores[passage]))
                    passage = f"{passage} repeat {len(scores)}"
                scores[passage] = score
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            raise InputError(
                f"{path}, line {number}, is not a page of a Y3 submission, or repeats one. "
                f"`tellings trec validate {path}` names each fault."
            ) from None
    rankings = {t: as_trec_eval_ranks(list(map(Hit._make, s.items()))) for t, s in origins.items()}
    return Submission(TrecRun(name, rankings), articles)


def page_measures(
    qrels: Qrels, articles: dict[str, list[str]], outlines: Sequence[Heading] = (), level: int = 1
) -> dict[str, Values]:
    """Each measure for every page that has a judged heading. A missing page scores 0."""
    top_grade = max(1, *(grade for judged in qrels.values() for grade in judged.values()))
    pages: dict[str, list[dict[str, int]]] = {}
    for topic, title in titles_of(qrels, outlines).items():
        if topic != title:
            pages.setdefault(title, []).append(qrels[topic])
    values: dict[str, Values] = {name: {} for name in PAGE_MEASURES}
    for title, facets in pages.items():
        article = articles.get(title, [])
        relevant = [{p for p, grade in facet.items() if grade >= level} for facet in facets]
        values["relevance"][title] = relevance(article, facets, top_grade)
        values["facet-overlap"][title] = facet_overlap(article, relevant)
        values["coverage"][title] = coverage(article, relevant)
    return values


def relevance(article: Sequence[str], facets: Sequence[dict[str, int]], top_grade: int) -> float:
    """The mean of each paragraph's best grade under any heading, as a share of the top grade."""
    return fmean([max(0, *(f.get(p, 0) for f in facets)) / top_grade for p in article] or [0])


def facet_overlap(article: Sequence[str], relevant: Sequence[set[str]]) -> float:
    """The share of adjacent pairs that are both relevant to one heading."""
    return fmean([any({a, b} <= facet for facet in relevant) for a, b in pairwise(article)] or [0])


def coverage(article: Sequence[str], relevant: Sequence[set[str]]) -> float:
    """Of the headings that have a relevant passage, the share that have one in the article."""
    return fmean([not facet.isdisjoint(article) for facet in relevant if facet] or [0])


def _id(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError
    return run_token(value.encode().decode())
