"""An event's accounts, disputes and undisputed facts, worked out around an editor's choices."""

from collections.abc import Mapping, Sequence

import numpy as np

from tellings.accounts.assembling import make_account, quote_of
from tellings.accounts.editing import apply_edits
from tellings.accounts.links import Links
from tellings.accounts.quarrel import find_points, parted
from tellings.accounts.roles import Roles
from tellings.accounts.sorting import NEAR_A_CLAIM, Seeds
from tellings.accounts.telling import Telling, find_seeds, judge_against, weigh, with_sure_sentences
from tellings.accounts.undisputed import choose_undisputed
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.results import Accounts
from tellings.judge.read_pool import ReadPool
from tellings.judge.verdicts import Judge
from tellings.models.arrays import Floats
from tellings.models.learned import Learned

_FEWEST = 3  # sentences that a found account shows, if it has as many
_ANY_CHANCE = 0.05


def report_on(
    event: ReadPool,
    roles: Roles,
    judge: Judge,
    weights: Learned,
    dispute_weights: Learned,
    *,
    claims: Sequence[str] = (),
    vectors: Mapping[str, Floats],
    depth: int = 1,
    edits: Edits = NO_EDITS,
) -> Accounts:
    """`vectors` has one for each claim, and for each name that a pin is under."""
    pool = event.pool
    wanted = {row for pin in edits.pins if (row := pool.find(pin.quote)) is not None}
    for claim in claims:
        wanted.update(np.argsort(-pool.vectors @ vectors[claim])[:NEAR_A_CLAIM].tolist())
    links = Links(event, roles, weights, depth=depth, wanted=wanted)

    def claimed(texts: Sequence[str]) -> Seeds:
        added = [[links.add_claim(text, vectors[text])] for text in texts]
        judge_against(links, added, judge, depth)
        return added

    if claims:
        seeds = with_sure_sentences(links, claimed(claims), weights)
    else:
        seeds = find_seeds(links, judge, weights, depth)
    telling = weigh(links, seeds, weights, {})
    found = 0 if claims else len(seeds)  # The first accounts are named by their own sentences.
    names = [*(pool.texts[_stating(telling, n, found)[0]] for n in range(found)), *claims]
    order = sorted(range(found), key=lambda n: -len(telling.rows_of(n)))

    edited = apply_edits(pool, names, telling, edits)
    if edited.pins:
        seeds = [*seeds, *claimed(edited.names[len(seeds) :])]
        named = {pool.texts.index(name): n for n, name in enumerate(edited.names[:found])}
        pins = {links.rows.index(row): n for row, n in (named | edited.pins).items()}
        telling = weigh(links, seeds, weights, pins)
    apart = edited.dropped | edited.facts
    stating = [
        [r for r in _stating(telling, n, found) if r not in apart] for n in range(len(seeds))
    ]
    rivals = [rows for rows in stating if rows]
    points = find_points(links, telling, rivals, judge, dispute_weights, depth)
    points = [kept for point in points if (kept := point.without(apart))]

    accounts = []
    for number in [*order, *range(found, len(seeds))]:
        rows, name = stating[number], edited.names[number]
        if number < found:
            if not rows:
                continue
            own = {pool.texts[row]: row for row in rows}
            name = name if name in own else pool.texts[rows[0]]
            rows = list({*parted(telling, rows, points), own[name]})
        else:
            rows = parted(telling, rows, points)
        accounts.append(make_account(event, name, {r: float(telling.belongs[r]) for r in rows}))
    facts = dict.fromkeys(sorted(edited.facts), 1.0) | choose_undisputed(
        event,
        roles,
        taken=apart.union(*stating),
        contested={row for point in points for row in point.members},
    )
    quotes = {row: quote_of(event, row) for point in points for row in point.members}
    return Accounts(
        topic=event.question,
        accounts=tuple(accounts),
        undisputed=tuple(quote_of(event, row, score) for row, score in facts.items()),
        disputes=tuple(point.quoted(quotes) for point in points),
    )


def _stating(telling: Telling, account: int, found: int) -> list[int]:
    """An account's rows, the best heading first. One that was found is never empty."""
    rows = telling.rows_of(account)
    if account < found and len(rows) < _FEWEST:
        likeliest = sorted(telling.rows_of(account, 1e-9), key=lambda row: -telling.belongs[row])
        rows = [
            r for r in likeliest[:_FEWEST] if r == likeliest[0] or telling.belongs[r] > _ANY_CHANCE
        ]
    return sorted(rows, key=lambda row: -telling.heads[row])
