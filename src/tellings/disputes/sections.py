"""The disputes among some passages, such as those under one heading of an outline."""

from collections.abc import Sequence

from tellings.core.results import Dispute, Quote
from tellings.disputes.clashes import Sentences, clash_chances, promising_pairs
from tellings.disputes.points import gather_points
from tellings.judge.local import LocalJudge
from tellings.judge.statements import read_sentences
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.retrieval.pool import pool_of
from tellings.store.protocol import Store

CALLS = 24
_SENTENCES = 200


def disputes_among(store: Store, models: Models, passages: Sequence[Quote]) -> tuple[Dispute, ...]:
    if len(passages) < 2:
        return ()
    pool = pool_of(store, models, passages, budget=_SENTENCES)
    statements = read_sentences(pool.sentences, pool.language)
    sentences, weights = Sentences(statements, pool.vectors), shipped("judge")
    pairs = promising_pairs(sentences, weights, CALLS)
    chances = clash_chances(sentences, pairs, LocalJudge(models, CALLS), weights)
    return tuple(
        point.quoted({r: pool.quote(r, speaker=statements[r].speaker) for r in point.members})
        for point in gather_points(sentences, pairs, chances)
    )
