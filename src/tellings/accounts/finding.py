"""`accounts`: gather an event's sentences, find its rival tellings, and show where they clash."""

from collections.abc import Sequence

from tellings.accounts.assembling import make_account, theses_of, with_main_point
from tellings.accounts.camps import Camp, find_camps
from tellings.accounts.disputes import dispute_of, find_points
from tellings.accounts.editing import apply_edits
from tellings.accounts.focus import RERANKED, focus, on_the_question
from tellings.accounts.likeness import Likeness
from tellings.accounts.roles import judge_roles
from tellings.accounts.sorting import MOST_SORTED, sort_sentences
from tellings.accounts.stances import Stances
from tellings.accounts.undisputed import choose_undisputed
from tellings.accounts.vetting import borne_out
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Accounts
from tellings.models.runtime import Models
from tellings.retrieval.coverage import main_event
from tellings.retrieval.pool import BUDGET, gather
from tellings.scenario.array_ops import sigmoid
from tellings.store.protocol import Store

CALLS = 600  # inference calls at depth 1
MOST_CLAIMS = 12
DEEPEST = 5
_LEADING_POINTS = 4
_FOR_DISPUTES = 0.35  # of the calls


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
    """With no topic, the claims find the event, or else it is a small folder's main one."""
    claims = _checked(claims, depth)
    question = topic or "\n".join(claims) or main_event(store, filters) or ""
    title = topic or ("" if claims else question)
    # Each sorted sentence is encoded again, as a gist and to put it in order.
    budget = depth * (BUDGET - 3 * MOST_SORTED - RERANKED - 30) - 2 * len(claims)
    pool = gather(store, models, question, filters=filters, budget=budget)
    pool = pool.including(store, models, [pin.quote for pin in edits.pins])
    if not pool.sentences:
        return Accounts(topic=title, accounts=(), undisputed=(), disputes=())

    before = models.asked["inference"]
    points = find_points(pool, models, calls=int(depth * CALLS * _FOR_DISPUTES))
    calls = depth * CALLS - (models.asked["inference"] - before)
    contested = [side[0] for point in points[:_LEADING_POINTS] for side in point.sides]
    roles = focus(pool, judge_roles(pool), models, question, claims, contested)
    sided = sigmoid(roles.sided)
    stances = Stances(models, Likeness(models, topic or "", pool.texts, sided), calls)
    camps = find_camps(pool, roles, stances, claims, depth=depth)
    camps = camps or [Camp(None, (int(sided.argmax()),))]

    def sort(camps: Sequence[Camp], pins: dict[int, int]) -> list[dict[int, float]]:
        most = depth * MOST_SORTED
        sorting = sort_sentences(pool, camps, stances, sided, points=points, pins=pins, most=most)
        return [sorting.rows_of(index) for index in range(len(camps))]

    camps = borne_out(pool, camps, points, lambda camps: sort(camps, {}))
    told = sort(camps, {})
    edited = apply_edits(pool, camps, told, edits)
    if edited.pins:
        camps, told = edited.camps, sort(edited.camps, edited.pins)
    apart = edited.dropped | edited.facts
    told = [{row: score for row, score in own.items() if row not in apart} for own in told]
    # Beside a user's claims, the accounts that were found only keep their sentences out of those.
    shown = [
        (c, own) for c, own in zip(camps, told, strict=True) if c.claim or (own and not claims)
    ]
    points = on_the_question(points, sided)
    points = with_main_point(pool, roles, stances, question, shown, points)
    points = [kept for point in points if (kept := point.without(apart))]

    accounts = []
    for camp, own in shown:
        name = (
            camp.claim or edited.name_of(own) or pool.sentences[theses_of(pool, roles, own)[0]].text
        )
        accounts.append(make_account(pool, models, roles, name, own))
    if not claims:
        accounts.sort(key=lambda a: (-a.independent_sources, -len(a.sentences)))
    facts = choose_undisputed(
        pool,
        sided,
        taken={row for own in told for row in own} | apart,
        contested={row for point in points for row in point.members},
    )
    facts = dict.fromkeys(sorted(edited.facts), 1.0) | facts
    return Accounts(
        topic=title,
        accounts=tuple(accounts),
        undisputed=tuple(pool.quote(row, score) for row, score in facts.items()),
        disputes=tuple(dispute_of(pool, point) for point in points),
    )


def _checked(claims: Sequence[str], depth: int) -> list[str]:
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
