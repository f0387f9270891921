"""`accounts`: gather an event's sentences, find its rival tellings, and show where they clash."""

from collections.abc import Sequence
from dataclasses import replace

from tellings.accounts.answers import reread
from tellings.accounts.reporting import report_on
from tellings.accounts.roles import find_roles
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Accounts
from tellings.judge.local import LocalJudge
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.retrieval.coverage import main_event, names_no_event
from tellings.retrieval.pool import BUDGET, gather
from tellings.store.protocol import Store

CALLS = 450  # pairs judged at depth 1: enough for three accounts and their disputes
MOST_CLAIMS = 12
DEEPEST = 5


def find_accounts(
    store: Store,
    models: Models,
    topic: str | None,
    *,
    claims: Sequence[str] = (),
    depth: int = 1,
    filters: Filters = NO_FILTERS,
    edits: Edits = NO_EDITS,
) -> Accounts:
    claims = checked_claims(claims, depth)
    title, event = find_event(store, models, topic, claims, depth, filters, edits)
    if event is None:
        return Accounts(topic=title, accounts=(), undisputed=(), disputes=())
    names = list(dict.fromkeys([*claims, *(pin.under for pin in edits.pins if pin.under)]))
    weights = shipped("accounts")
    models.uses("accounts", weights.version)
    judge = LocalJudge(models, depth * CALLS)
    found = report_on(
        event,
        reread(event, find_roles(event, models, weights), judge, weights, depth),
        judge,
        weights,
        shipped("judge"),
        claims=claims,
        vectors=dict(zip(names, models.encode(names), strict=True)),
        depth=depth,
        edits=edits,
    )
    return replace(found, topic=title)


def find_event(
    store: Store,
    models: Models,
    topic: str | None,
    claims: Sequence[str],
    depth: int,
    filters: Filters,
    edits: Edits,
) -> tuple[str, ReadPool | None]:
    """The report's title, and the event's sentences if the documents touch it.

    Where the topic names no event, the claims find it, or else it is a folder's main one.
    """
    question = sought = topic or ""
    if names_no_event(store, sought):
        sought = "\n".join(claims) or main_event(store, filters) or ""
        question = f"{question} {sought}".strip()
    title = topic or ("" if claims else question)
    pool = gather(store, models, sought, filters=filters, budget=depth * BUDGET)
    pool = pool.including(store, models, [pin.quote for pin in edits.pins])
    if not pool.sentences:
        return title, None
    return title, ReadPool(question, pool, read_sentences(pool.sentences, pool.language))


def checked_claims(claims: Sequence[str], depth: int) -> list[str]:
    distinct = list(dict.fromkeys(claim.strip() for claim in claims))
    if len(distinct) == 1:
        raise UsageError(
            "There is only one claim, so there is nothing to sort among. Give two or more "
            "different claims, or use `scenario` to tell one claim's story."
        )
    if len(distinct) > MOST_CLAIMS:
        raise UsageError(f"There are {len(distinct)} claims. Give at most {MOST_CLAIMS}.")
    if depth > DEEPEST:
        raise UsageError(f"depth is {depth}. Give a whole number from 1 to {DEEPEST}.")
    return distinct
