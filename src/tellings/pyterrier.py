"""Outline ranking and assignment as PyTerrier transformers. They need no Java.

    pipeline = Ranker(library, outlines) >> Assignment(outlines)
    pt.Experiment([pipeline], topics(outlines), qrels, ["map"])

`qid` and `docno` are the ids that `tellings outline --format trec` writes.
"""

from collections.abc import Sequence
from typing import Any

from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS
from tellings.evaluation.trec.runs import run_token
from tellings.library.api import Library
from tellings.models.runtime import Models
from tellings.outline.assignment import assign, distinct_headings
from tellings.outline.rankers import section_path
from tellings.outline.ranking import rank_headings
from tellings.outline.settings import TREC_BUDGET, OutlineSettings
from tellings.store.protocol import Hit

try:
    import pandas as pd
    import pyterrier as pt
except ModuleNotFoundError as error:
    raise UsageError(
        f'The transformers need {error.name}. In the clone, run: pip install ".[pyterrier]"'
    ) from error

__all__ = ["Assignment", "Ranker", "topics"]


def topics(outlines: Sequence[Heading]) -> pd.DataFrame:
    """A `qid` for each heading, with its path from the title as the `query`."""
    headings = (heading for root in outlines for heading in distinct_headings(root))
    rows = [(run_token(heading.id), section_path(heading)) for heading in headings]
    return pd.DataFrame(rows, columns=["qid", "query"])


class Ranker(pt.Transformer):  # type: ignore[misc]
    """Topics in; their passages out, with `text`. A heading's query comes from its outline.

    `options` are the ranker's options of `Library.outline`, such as `weights` or `dirichlet_mu`.
    Each ranking is deep enough to assign `per_heading` passages from.
    """

    def __init__(
        self,
        library: Library,
        outlines: Sequence[Heading],
        ranker: str = "learned",
        *,
        per_heading: int = TREC_BUDGET,
        **options: Any,
    ) -> None:
        self._store, self._outlines = library.store, list(outlines)
        self._settings = OutlineSettings(
            ranker=ranker, per_heading=per_heading, selective=False, **options
        )

    def __repr__(self) -> str:
        return f"Ranker({self._settings.ranker})"

    def transform(self, asked: pd.DataFrame) -> pd.DataFrame:
        pt.validate.query_frame(asked)
        store, models, rows = self._store, Models(self._store.cache), []
        for root in _outlines_of(asked, self._outlines):
            with store.snapshot():
                rankings = rank_headings(store, models, root, self._settings, NO_FILTERS, None)
                found = store.passages(sorted({p for hits in rankings.values() for p, _ in hits}))
            rows += [
                (run_token(heading), run_token(passage), found[passage].text, score)
                for heading, hits in rankings.items()
                for passage, score in hits
                if passage in found
            ]
        results = pd.DataFrame(rows, columns=["qid", "docno", "text", "score"])
        return _with_ranks(asked.astype({"qid": str}).merge(results, on="qid"))


class Assignment(pt.Transformer):  # type: ignore[misc]
    """Any ranker's results in; each heading's share out. An outline's rows must come together."""

    def __init__(
        self,
        outlines: Sequence[Heading],
        assign: str = "optimal",
        *,
        per_heading: int = TREC_BUDGET,
    ) -> None:
        self._outlines = list(outlines)
        self._settings = OutlineSettings(assign=assign, per_heading=per_heading)

    def __repr__(self) -> str:
        return f"Assignment({self._settings.assign})"

    def transform(self, results: pd.DataFrame) -> pd.DataFrame:
        pt.validate.result_frame(results, extra_columns=["score"])
        if not (results["score"].abs() < float("inf")).all():
            raise UsageError("Some results have no finite score. Drop those rows before assigning.")
        results = results.sort_values("score", ascending=False, kind="stable")
        results = results.drop_duplicates(["qid", "docno"])
        hits: dict[str, list[Hit]] = {}
        for qid, docno, score in results[["qid", "docno", "score"]].itertuples(index=False):
            hits.setdefault(qid, []).append(Hit(docno, score))
        rows = []
        for root in _outlines_of(results, self._outlines):
            rankings = {h.id: hits.get(run_token(h.id), []) for h in root.walk()}
            shares = assign(root, rankings, self._settings.assign, self._settings.per_heading)
            rows += [(run_token(h), *hit) for h, share in shares.items() for hit in share]
        kept = pd.DataFrame(rows, columns=["qid", "docno", "score"])
        return _with_ranks(kept.merge(results.drop(columns="score"), on=["qid", "docno"]))


def _outlines_of(frame: pd.DataFrame, outlines: Sequence[Heading]) -> list[Heading]:
    """The outlines that the frame's topics are headings of."""
    home = {run_token(h.id): n for n, root in enumerate(outlines) for h in root.walk()}
    asked = set(frame["qid"])
    if strays := asked - home.keys():
        raise UsageError(
            f"Topic {min(map(str, strays))[:200]} is no heading of the outlines given. "
            "Make the topics with tellings.pyterrier.topics(outlines)."
        )
    return [outlines[n] for n in sorted({home[qid] for qid in asked})]


def _with_ranks(results: pd.DataFrame) -> pd.DataFrame:
    return pt.model.add_ranks(results.astype({"score": float}))
