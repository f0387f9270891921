"""How well a report agrees with a labelled folder, which holds articles/ and gold.json."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import chain, combinations, permutations, product
from pathlib import Path

from tellings.evaluation.figures import (
    Figures,
    Printed,
    f_measure,
    mean,
    quotes_of_accounts,
    share,
)


def _spaced(text: str) -> str:
    return " ".join(text.split())


class LabelledFolder:
    """Labels name sentences by their words. One in a reprint counts as the original's."""

    def __init__(self, path: Path) -> None:
        self.labels = json.loads((path / "gold.json").read_bytes())
        self._texts = {f.name: _spaced(f.read_text("utf-8")) for f in (path / "articles").iterdir()}
        accounts = [list(map(_spaced, a["sentences"])) for a in self.labels["accounts"]]
        self._original: dict[str, str] = {}
        for names in self.labels["copies"]:
            first, again = ([s for s in chain(*accounts) if s in self._texts[n]] for n in names)
            self._original |= {s: like for s in again for like in get_close_matches(s, first, 1)}
        self.accounts = [self.sentences(account) for account in accounts]
        self.sided = set(chain(*self.accounts))

    def sentences(self, texts: Iterable[str]) -> set[str]:
        return {self._original.get(text, text) for text in map(_spaced, texts)}

    def quoted(self, quotes: Iterable[Printed]) -> set[str]:
        return self.sentences(quote["text"] for quote in quotes)

    def off_topic(self, quotes: Iterable[Printed]) -> set[str]:
        return self.quoted(q for q in quotes if Path(q["source"]).name in self.labels["off_topic"])

    def is_misquote(self, quote: Printed) -> bool:
        text, article = quote["text"], self._texts.get(Path(quote["source"]).name, "")
        fits = text and len(text) == quote["end"] - quote["start"]
        return not (fits and _spaced(text) in article)


def score_scenario(folder: LabelledFolder, report: Printed) -> Figures:
    """The claim must be a labelled one. `precision` is over the quotes that take any side."""
    claims = (account["claim"] for account in folder.labels["accounts"])
    own = dict(zip(claims, folder.accounts, strict=True))[report["claim"]]
    quotes = report["sentences"]
    listed = folder.quoted(quotes)
    return {
        "right": len(listed & own),
        "precision": share(len(listed & own), len(listed & folder.sided)),
        "documents": len({quote["source"] for quote in quotes if folder.quoted([quote]) <= own}),
        "off_topic_quotes": len(folder.off_topic(quotes)),
        "misquotes": sum(map(folder.is_misquote, [*quotes, *report["opposed"]])),
    }


def score_accounts(folder: LabelledFolder, report: Printed) -> Figures:
    """Background in an account is `padding`, and costs no F1. Accounts are matched one to one."""
    truths, quotes = folder.accounts, quotes_of_accounts(report)
    found = [folder.quoted(account["sentences"]) for account in report["accounts"]]
    listed, strays = list(chain(*found)), folder.off_topic(quotes)
    contested = folder.sided | folder.sentences(chain(*folder.labels["conflicts"]))
    right = max(
        sum(len(truth & found[n]) for truth, n in zip(truths, order, strict=True) if n < len(found))
        for order in permutations(range(max(len(found), len(truths))), len(truths))
    )
    precision = share(right, sum(s in folder.sided or s in strays for s in listed))
    agreed = folder.quoted(report["undisputed"])
    opposed = {
        frozenset(pair)
        for dispute in report["disputes"]
        for sides in combinations(map(folder.quoted, dispute["sides"]), 2)
        for pair in product(*sides)
    }

    def flagged(kind: str) -> float | None:
        return mean(frozenset(folder.sentences(pair)) in opposed for pair in folder.labels[kind])

    return {
        "accounts": len(found),
        "gold_accounts": len(truths),
        "account_f1": f_measure(precision, share(right, sum(map(len, truths)))),
        "padding": share(sum(sentence not in contested for sentence in listed), len(listed)),
        "undisputed": len(agreed),
        "undisputed_wrong": share(len(agreed & contested), len(agreed)),
        "conflict_recall": flagged("conflicts"),
        "false_alarms": flagged("not_conflicts"),
        "flagged_pairs": len(opposed),
        "off_topic_quotes": len(strays),
        "misquotes": sum(map(folder.is_misquote, quotes)),
    }
