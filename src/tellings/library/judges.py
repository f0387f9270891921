"""Who sorts: the local models, or a judge that the user named."""

from collections.abc import Callable
from functools import partial

from tellings.chat.endpoint import Endpoint
from tellings.core.cache import Cache
from tellings.core.progress import Progress
from tellings.core.results import Accounts, Check


def accounts_finder(
    endpoint: Endpoint | None, cache: Cache, progress: Progress
) -> Callable[..., Accounts]:
    """With no judge, nothing that could send a request is even imported."""
    if endpoint is None:
        from tellings.accounts.finding import find_accounts

        return find_accounts
    from tellings.chat.client import Chat
    from tellings.remote_judge.finding import find_accounts_with

    return partial(find_accounts_with, Chat(endpoint, cache, progress), progress)


def draft_checker(
    endpoint: Endpoint | None, cache: Cache, progress: Progress
) -> Callable[..., Check]:
    if endpoint is None:
        from tellings.check.finding import check_draft

        return check_draft
    from tellings.chat.client import Chat
    from tellings.remote_judge.checking import check_draft_with

    return partial(check_draft_with, Chat(endpoint, cache, progress), progress)
