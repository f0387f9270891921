"""Never invent a rival: an account that was found must be borne out by the sentences it draws."""

from collections.abc import Callable, Collection, Sequence

from tellings.accounts.camps import Camp
from tellings.accounts.points import Point
from tellings.retrieval.pool import Pool
from tellings.text.speech import is_denial

_FEWEST, _FEWEST_FROM_ONE_SOURCE = 3, 4  # sentences


def borne_out(
    pool: Pool,
    camps: Sequence[Camp],
    points: Sequence[Point],
    sort: Callable[[Sequence[Camp]], Sequence[Collection[int]]],
) -> list[Camp]:
    """The camps less the thin ones, dropped one at a time."""
    kept = list(camps)
    while len(kept) > 1:
        told = sort(kept)
        sided = {row for rows in told for row in rows}
        theses = {row for camp in kept for row in camp.theses}
        # An inference model may take two links in one chain of causes for two causes. Real rivals
        # also deny things, or clash over details.
        quarrel = any(is_denial(pool.sentences[row].text) for row in sided) or any(
            sided.intersection(point.members) - theses for point in points
        )
        thin = [
            index
            for index, camp in enumerate(kept)
            if camp.claim is None and _is_thin(pool, camp, len(told[index]), len(sided), quarrel)
        ]
        if not thin:
            break
        kept.pop(min(thin, key=lambda index: (len(told[index]), -index)))
    return kept


def _is_thin(pool: Pool, camp: Camp, size: int, total: int, quarrel: bool) -> bool:
    if len({pool.sentences[row].origin for row in camp.theses}) > 1:
        return size < _FEWEST
    return size < min(_FEWEST_FROM_ONE_SOURCE, total // 3) or (not quarrel and size < 5)
