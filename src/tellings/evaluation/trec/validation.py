"""The rules of the Y3 submission format, and one more: no passage twice on a page."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from tellings.core.documents import Heading
from tellings.evaluation.trec.lines import numbered_lines
from tellings.evaluation.trec.runs import RUN_ID
from tellings.evaluation.trec.y3 import MAX_ORIGINS, MAX_PARAGRAPHS
from tellings.evaluation.trec.y3_fields import Fault, Record, shape_faults, shown
from tellings.store.protocol import Store

MAX_STRICT_RUN_ID = 15
# The rest are errors. The track allows one passage under two headings.
WARNINGS = {"few-paragraphs", "few-origins", "no-origins", "some-ranks", "shared-passage", "facets"}


@dataclass(frozen=True, slots=True)
class Violation:
    """`line` is None for what the file lacks."""

    line: int | None
    severity: str
    rule: str
    message: str


def validate(
    path: Path,
    outlines: Sequence[Heading] = (),
    *,
    store: Store | None = None,
    strict: bool = False,
    budget: int = MAX_ORIGINS,
) -> list[Violation]:
    """Every fault of a submission. Rules that need the outlines or the corpus wait for them."""
    roots = {root.id: root for root in outlines if root.children}
    seen: dict[str, int] = {}
    faults: list[tuple[int | None, Fault]] = []
    for number, line in numbered_lines(path):
        try:
            page = json.loads(line)
        except (ValueError, RecursionError):
            faults.append((number, ("json", "The line is not valid JSON.")))
            continue
        found = list(shape_faults(page))
        squid = page.get("squid") if isinstance(page, dict) else None
        if not found:
            found += _id_faults(page, strict)
            found += _paragraph_faults(page, strict, store)
            found += _origin_faults(page, roots.get(page["squid"]), budget)
        if isinstance(squid, str):
            if seen.setdefault(squid, number) != number:
                found.append(("repeated-page", f"{shown(squid)} is also on line {seen[squid]}."))
            if outlines and squid not in roots:
                found.append(("pages", f"{shown(squid)} is not an outline with headings."))
        faults += [(number, fault) for fault in dict.fromkeys(found)]
    faults += [(None, ("pages", f"{shown(s)} is missing.")) for s in roots if s not in seen]
    if not seen and not faults:
        faults.append((None, ("pages", "The file holds no page.")))
    return [
        Violation(line, "warning" if rule in WARNINGS else "error", rule, message)
        for line, (rule, message) in faults
    ]


def _origins(page: Record) -> list[Record]:
    return page.get("paragraph_origins") or []


def _id_faults(page: Record, strict: bool) -> Iterator[Fault]:
    for value in (page["squid"], *(origin["section_path"] for origin in _origins(page))):
        if not value or not value.isascii():
            yield "ascii-id", f"The id {shown(value)} must be ASCII, and not empty."
        elif strict and (not value.startswith("tqa2:") or "%20" in value):
            yield "tqa2-id", f"The id {shown(value)} must begin with tqa2: and hold no %20."
    run_id = page["run_id"]
    if not RUN_ID.fullmatch(run_id):
        yield "run-id", f"{shown(run_id)} must be letters, digits and -_. with no leading dot."
    if strict and len(run_id) > MAX_STRICT_RUN_ID:
        yield "run-id-length", f"{shown(run_id)} is longer than {MAX_STRICT_RUN_ID} characters."


def _paragraph_faults(page: Record, strict: bool, store: Store | None) -> Iterator[Fault]:
    paragraphs = page["paragraphs"]
    if not paragraphs:
        yield "no-paragraphs", "paragraphs is empty."
    elif strict and len(paragraphs) != MAX_PARAGRAPHS:
        rule = "many-paragraphs" if len(paragraphs) > MAX_PARAGRAPHS else "few-paragraphs"
        yield rule, f"The page has {len(paragraphs)} paragraphs; its budget is {MAX_PARAGRAPHS}."
    for key in _repeated([paragraph["para_id"] for paragraph in paragraphs]):
        yield "repeated-passage", f"{shown(key)} is in paragraphs more than once."

    ids = list(dict.fromkeys(entry["para_id"] for entry in (*paragraphs, *_origins(page))))
    well_formed = [key for key in ids if re.fullmatch("[0-9a-f]{40}", key)]
    corpus = store.passages(well_formed) if store else {}
    for key in ids:
        if not re.fullmatch("[0-9a-f]{40}", key):
            yield "paragraph-id", f"{shown(key)} is not 40 lower-case hex digits."
        elif store and key not in corpus:
            yield "corpus", f"{shown(key)} is not in the library."

    bodies = [(p["para_id"], p["para_body"]) for p in paragraphs if p.get("para_body") is not None]
    if store and 0 < len(bodies) < len(paragraphs):
        yield "body", "Give para_body for every paragraph or for none."
    for key, body in bodies:
        if not body or not all(chunk["text"] for chunk in body):
            yield "body", f"The para_body of {shown(key)} is empty, or has an empty chunk."
        elif key in corpus and "".join(c["text"] for c in body).strip() != corpus[key].text.strip():
            yield "body", f"The para_body of {shown(key)} differs from the library's text."


def _origin_faults(page: Record, root: Heading | None, budget: int) -> Iterator[Fault]:
    declared = [facet["heading_id"] for facet in page.get("query_facets") or ()]
    facets = [heading.id for heading in root.children] if root else declared
    if not declared:
        yield "facets", "There are no query_facets, which the track's own validator needs."
    if page.get("paragraph_origins") == []:
        yield "empty-origins", "An empty paragraph_origins must be left out."
    if not _origins(page):
        yield "no-origins", "There are no paragraph_origins, which the track's scoring needs."
        return
    ranked: dict[str, list[Record]] = {facet: [] for facet in facets}
    for origin in _origins(page):
        ranked.setdefault(origin["section_path"], []).append(origin)
    for facet, origins in ranked.items():
        if origins and (facet not in facets or facet not in (declared or facets)):
            yield "section-path", f"{shown(facet)} is not one of the page's facets."
        if len(origins) != budget:
            rule = "many-origins" if len(origins) > budget else "few-origins"
            yield rule, f"{shown(facet)} has {len(origins)} origins; its budget is {budget}."
        yield from _ranking_faults(facet, origins)
    if 0 < sum(o.get("rank") is not None for o in _origins(page)) < len(_origins(page)):
        yield "some-ranks", "Give rank for every origin or for none."
    placed = dict.fromkeys((origin["para_id"], origin["section_path"]) for origin in _origins(page))
    if shared := _repeated([key for key, _ in placed]):
        yield "shared-passage", f"{len(shared)} under two or more headings: {shown(shared[0])}, …"


def _ranking_faults(facet: str, origins: Sequence[Record]) -> Iterator[Fault]:
    for key in _repeated([origin["para_id"] for origin in origins]):
        yield "repeated-passage", f"{shown(key)} is under {shown(facet)} more than once."
    scores = [origin["rank_score"] for origin in origins]
    if not all(isinstance(score, float) and math.isfinite(score) for score in scores):
        yield "score", f"Each rank_score under {shown(facet)} must be a finite float: 3.0, not 3."
        return
    by_score = sorted(origins, key=lambda origin: -origin["rank_score"])
    ranks = [origin["rank"] for origin in by_score if origin.get("rank") is not None]
    if not all(type(rank) is int and rank >= 1 for rank in ranks):
        yield "rank", f"Each rank under {shown(facet)} must be a whole number from 1."
    elif any(a >= b for a, b in pairwise(ranks)):
        yield "rank", f"Ranks under {shown(facet)} must be distinct, and rise as scores fall."


def _repeated(values: Sequence[Any]) -> list[Any]:
    return [value for value, count in Counter(values).items() if count > 1]
