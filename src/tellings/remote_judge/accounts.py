"""An event's accounts, as a language model sorts them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tellings.accounts.assembling import quote_of
from tellings.accounts.roles import Roles
from tellings.accounts.undisputed import choose_undisputed
from tellings.chat.client import Chat
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.progress import SILENT, Progress
from tellings.core.results import Accounts
from tellings.judge.read_pool import ReadPool
from tellings.models.arrays import Floats
from tellings.numbered.verified_report import Sorted, claim_of, compose
from tellings.remote_judge import sorting
from tellings.remote_judge.batches import Sheets, sent_notice
from tellings.remote_judge.editing import apply_edits, sound_disputes
from tellings.reports.wording import counted

_RESTATED = 0.9  # cosine: a sentence this like a better one would only take its room
_MOST_CHOSEN = 150  # sentences to name accounts or disputes from, however large the context


def sort_remotely(
    event: ReadPool,
    roles: Roles,
    chat: Chat,
    *,
    claims: Sequence[str] = (),
    edits: Edits = NO_EDITS,
    progress: Progress = SILENT,
) -> Accounts:
    sheets, question = Sheets(chat, lambda row: quote_of(event, row)), event.question
    accounts = [Sorted(claim) for claim in claims]
    if not accounts:
        progress.update("Naming the accounts", 0, 1)
        headings = sorting.name_accounts(sheets, question, _varied(event, roles.core))
        accounts = [Sorted(row, {row: 1.0}) for row in headings]

    rows = [row for row in range(len(event)) if not any(row in a.scores for a in accounts)]
    names = [claim_of(event, account) for account in accounts]
    labels = sorting.sort_sentences(sheets, question, names, rows, progress)
    for row, (number, role) in labels.items():
        if number is not None:
            # The local model orders each label's sentences. All count as sure: above a half.
            stating = role == sorting.STATES
            score = 0.75 + 0.24 * roles.core[row] if stating else 0.5 + 0.24 * roles.sided[row]
            accounts[number].scores[row] = float(score)

    # Figures and times are disputed outside any account too, which the local roles point to.
    promise = roles.contested.copy()
    for account in accounts:
        for rank, row in enumerate(sorted(account.scores, key=lambda r: -account.scores[r])):
            promise[row] += 1 / (1 + rank / 5)
    progress.update("Finding disputes", 0, 1)
    ranked = np.argsort(-promise, kind="stable")[:_MOST_CHOSEN].tolist()
    found = sorting.find_disputes(sheets, question, ranked) if len(ranked) > 1 else []
    progress.update("Finding disputes", 1, 1)

    dropped, facts = apply_edits(event, accounts, edits)
    disputes = list(sound_disputes(found, {*dropped, *facts}))
    agreed = {row for row, (_, role) in labels.items() if role == sorting.AGREED}
    agreed = agreed.difference(dropped, facts, *(account.scores for account in accounts))
    undisputed = dict.fromkeys(facts, 1.0) | choose_undisputed(
        event,
        roles,
        taken=set(range(len(event))) - agreed,
        contested={row for dispute in disputes for side in dispute.sides for row in side},
        most_risk=0.5,  # The model has called these agreed, so only a strong doubt overrules it.
    )

    endpoint, shown = chat.endpoint, counted(len(sheets.shown), "sentence")
    notes = [
        f"Sorted by {endpoint}, which was sent {shown}. "
        "It chose only numbers: every quote was taken from the stored text."
    ]
    if skipped := len(rows) - len(labels):
        notes.append(f"The judge gave no label to {counted(skipped, 'sentence')}, left out here.")
    progress.notice(sent_notice(chat, len(sheets.sent), len(sheets.shown)))
    report = compose(event, accounts, disputes, undisputed)
    return replace(report, notes=tuple(notes), models={"sorting": str(endpoint)})


def _varied(event: ReadPool, worth: Floats) -> list[int]:
    """The best rows first, less those that only say a better one again."""
    chosen: list[int] = []
    for row in np.argsort(-worth, kind="stable").tolist():
        if len(chosen) < _MOST_CHOSEN and not (event.cosines[row, chosen] > _RESTATED).any():
            chosen.append(row)
    return chosen
