"""`accounts --judge`: the event is gathered and read here, and only then sent to be sorted."""

from collections.abc import Sequence
from dataclasses import replace

from tellings.accounts.event import Event
from tellings.accounts.finding import _checked
from tellings.accounts.roles import find_roles
from tellings.chat.client import Chat
from tellings.core.edits import Edits
from tellings.core.filters import Filters
from tellings.core.progress import Progress
from tellings.core.results import Accounts
from tellings.judge.statements import read_sentences
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.remote_judge.accounts import sort_remotely
from tellings.retrieval.coverage import main_event, names_no_event
from tellings.retrieval.pool import BUDGET, gather
from tellings.store.protocol import Store


def find_accounts_with(
    chat: Chat,
    progress: Progress,
    store: Store,
    models: Models,
    topic: str | None,
    *,
    claims: Sequence[str],
    depth: int,
    filters: Filters,
    edits: Edits,
) -> Accounts:
    """The arguments from `store` on are those of `find_accounts`."""
    claims = _checked(claims, depth)
    question = sought = topic or ""
    if names_no_event(store, sought):
        sought = "\n".join(claims) or main_event(store, filters) or ""
        question = f"{question} {sought}".strip()
    title = topic or ("" if claims else question)
    pool = gather(store, models, sought, filters=filters, budget=depth * BUDGET)
    pool = pool.including(store, models, [pin.quote for pin in edits.pins])
    if not pool.sentences:
        return Accounts(topic=title, accounts=(), undisputed=(), disputes=())

    event = Event(question, pool, read_sentences(pool.sentences, pool.language))
    weights = shipped("accounts")
    models.uses("accounts", weights.version)
    roles = find_roles(event, weights)
    found = sort_remotely(event, roles, chat, claims=claims, edits=edits, progress=progress)
    return replace(found, topic=title)
