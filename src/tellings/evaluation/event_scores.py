"""How well a report agrees with a labelled event. benchmarks/events/README.md has each measure.

Sentences are compared by their letters and digits alone, so a reprint counts as its original.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, permutations
from statistics import fmean

from tellings.evaluation.events import LabelledEvent, LabelledSentence, LabelledSpeaker
from tellings.evaluation.figures import (
    Figures,
    Printed,
    f_measure,
    mean,
    quotes_of_accounts,
    share,
)

SHOWN = 5  # the quotes of an account, and the disputes, that a reader sees first
CITED = 3  # the quotes that a reader sees first beside a line of a draft
SHORTEST_PART = 21  # letters; fewer could be part of any sentence


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def sentences_at(event: LabelledEvent, *places: Iterable[LabelledSentence]) -> set[str]:
    return {letters(event.text(place)) for place in chain(*places)}


def identify(text: str, known: set[str]) -> str:
    """The longest known sentence that holds the text, or is over a third of it. Else its own."""
    own = letters(text)
    if own in known:
        return own
    wholes = [s for s in known if own in s] if len(own) >= SHORTEST_PART else []
    parts = [s for s in known if s in own and 3 * len(s) > len(own)]
    return max(sorted(wholes + parts, reverse=True), key=len, default=own)


def score_accounts(event: LabelledEvent, report: Printed, *, claims_given: bool = False) -> Figures:
    """With `claims_given`, the report's accounts stand in the order of the labels."""
    quotes = quotes_of_accounts(report)
    return {
        **_sorting(event, report["accounts"], claims_given),
        **_disputes(event, report),
        "off_topic": share(sum(q["document"] in event.off_topic for q in quotes), len(quotes)),
        "misquotes": _misquotes(event, quotes),
    }


def score_scenario(event: LabelledEvent, account: int, report: Printed) -> Figures:
    """For the scenario of one account's claim. As elsewhere, mixed sentences are not scored."""
    truths = [sentences_at(event, own.core, own.evidence) for own in event.accounts]
    sided, mixed = set(chain(*truths)), sentences_at(event, event.mixed)
    told, opposed = (
        {identify(quote["text"], sided | mixed) for quote in report[part]} - mixed
        for part in ("sentences", "opposed")
    )
    return {
        "own": mean(sentence in truths[account] for sentence in told) or 0.0,
        "quotes": len(report["sentences"]),
        "opposed_by_rival": mean(sentence in sided - truths[account] for sentence in opposed),
        "opposed": len(report["opposed"]),
        "misquotes": _misquotes(event, [*report["sentences"], *report["opposed"]]),
    }


def _sorting(event: LabelledEvent, accounts: Sequence[Printed], claims_given: bool) -> Figures:
    truths = [sentences_at(event, account.core, account.evidence) for account in event.accounts]
    sided, mixed = set(chain(*truths)), sentences_at(event, event.mixed)
    known = sided | mixed
    slots = max(len(accounts), len(truths))
    ranked: list[list[str]] = [[] for _ in range(slots)]
    headings = [""] * slots
    for slot, account in enumerate(accounts):
        headings[slot] = identify(account["claim"], known)
        for quote in sorted(account["sentences"], key=lambda q: q.get("score") or 0, reverse=True):
            sentence = identify(quote["text"], known)
            if sentence not in mixed and sentence not in ranked[slot]:
                ranked[slot].append(sentence)

    def agreement(chosen: Sequence[int]) -> int:
        return sum(len(truths[n].intersection(ranked[slot])) for n, slot in enumerate(chosen))

    matched: Sequence[int] = range(len(truths))
    if not claims_given:
        matched = max(permutations(range(slots), len(truths)), key=agreement)
    right, listed = agreement(matched), list(chain(*ranked))
    well_headed = sum(
        headings[slot] in sentences_at(event, account.core)
        for account, slot in zip(event.accounts, matched, strict=True)
    )
    taking_sides = sum(sentence in sided for sentence in listed)
    return {
        "named": None if claims_given else float(well_headed == slots),
        "headings": None if claims_given else well_headed / slots,
        "shown": fmean(
            share(len(truth.intersection(ranked[slot][:SHOWN])), min(SHOWN, len(truth)))
            for truth, slot in zip(truths, matched, strict=True)
        ),
        "f1": share(2 * right, len(listed) + sum(map(len, truths))),
        "wrong_side": 1 - share(right, taking_sides) if len(truths) > 1 else None,
    }


def _disputes(event: LabelledEvent, report: Printed) -> Figures:
    points = [[sentences_at(event, side) for side in point.sides] for point in event.points]
    quarrel = [sentences_at(event, account.core) for account in event.accounts]
    contested = set(chain(*quarrel, *chain(*points)))
    disputes = [
        [[identify(quote["text"], contested) for quote in side[:2]] for side in dispute["sides"]]
        for dispute in report["disputes"][: 2 * SHOWN]
    ]

    def sets_apart(dispute: list[list[str]], point: list[set[str]], depth: int) -> bool:
        """Whether two of the dispute's sides open with two different sides of the point."""
        meetings = [
            (ours, theirs)
            for ours, side in enumerate(dispute)
            for theirs, truth in enumerate(point)
            if truth.intersection(side[:depth])
        ]
        return any(a != b and x != y for (a, x), (b, y) in permutations(meetings, 2))

    agreed = report["undisputed"] if len(quarrel) > 1 else []
    return {
        "disputes_real": mean(
            any(sets_apart(dispute, point, 1) for point in (quarrel, *points))
            for dispute in disputes[:SHOWN]
        ),
        "points_found": mean(any(sets_apart(d, point, 2) for d in disputes) for point in points),
        "undisputed_wrong": mean(identify(q["text"], contested) in contested for q in agreed),
    }


def score_said(event: LabelledEvent, speaker: LabelledSpeaker, report: Printed) -> Figures:
    """What is unclear, or stands in an article off the topic, counts neither way."""
    quotes = [
        quote
        for found in report["speakers"]
        for quote in found["statements"]
        if quote["document"] not in event.off_topic
    ]
    said, unclear = sentences_at(event, speaker.said), sentences_at(event, speaker.unclear)
    listed = {identify(quote["text"], said | unclear) for quote in quotes} - unclear
    wanted = said - sentences_at(event, (p for p in speaker.said if p.document in event.off_topic))
    right = len(listed & wanted)
    return {
        "precision": right / len(listed) if listed else None,
        "recall": share(right, len(wanted)),
        "f1": share(2 * right, len(listed) + len(wanted)),
        "misquotes": _misquotes(event, quotes),
    }


def score_check(event: LabelledEvent, report: Printed) -> Figures:
    checked = {letters(line["text"]): line for line in report["lines"]}
    verdicts, passed, cited = [], [], []
    for line in event.draft:
        found = checked.get(letters(line.text), {})
        verdicts.append(found.get("verdict") == line.verdict)
        if line.verdict != "supported":
            passed.append(found.get("verdict") == "supported")
        for side, places in (("supports", line.supports), ("contradicts", line.contradicts)):
            if evidence := sentences_at(event, places):
                first = found.get(side, [])[:CITED]
                cited.append(any(identify(q["text"], evidence) in evidence for q in first))
    return {"verdicts": mean(verdicts), "passed_wrongly": mean(passed), "cited": mean(cited)}


def score_grouping(events: Sequence[LabelledEvent], report: Printed) -> Figures:
    """B-cubed (Bagga and Baldwin 1998) over on-topic articles. One in no group stands alone."""
    truth = {id: e.name for e in events for id in e.documents if id not in e.off_topic}
    placed = {id: n for n, group in enumerate(report["events"]) for id in group["documents"]}
    cells = Counter((name, placed.get(id, id)) for id, name in truth.items())
    event_sizes, group_sizes = Counter(truth.values()), Counter(placed.get(id, id) for id in truth)
    precision = sum(n * n / group_sizes[group] for (_, group), n in cells.items()) / len(truth)
    recall = sum(n * n / event_sizes[name] for (name, _), n in cells.items()) / len(truth)
    return {"precision": precision, "recall": recall, "f1": f_measure(precision, recall)}


def _misquotes(event: LabelledEvent, quotes: Sequence[Printed]) -> int:
    cited = event.articles.keys() & {quote["document"] for quote in quotes}
    printed = {id: letters(event.articles[id].title + event.articles[id].text) for id in cited}
    return sum(letters(q["text"]) not in printed.get(q["document"], "") for q in quotes)
