"""`accounts --judge`: the event is gathered and read here, and only then sent to be sorted."""

from collections.abc import Sequence
from dataclasses import replace

from tellings.accounts.finding import checked_claims, find_event
from tellings.accounts.roles import find_roles
from tellings.chat.client import Chat
from tellings.core.edits import Edits
from tellings.core.filters import Filters
from tellings.core.progress import Progress
from tellings.core.results import Accounts
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.remote_judge.accounts import sort_remotely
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
    claims = checked_claims(claims, depth)
    title, event = find_event(store, models, topic, claims, depth, filters, edits)
    if event is None:
        return Accounts(topic=title, accounts=(), undisputed=(), disputes=())
    weights = shipped("accounts")
    models.uses("accounts", weights.version)
    roles = find_roles(event, models, weights)
    found = sort_remotely(event, roles, chat, claims=claims, edits=edits, progress=progress)
    return replace(found, topic=title)
