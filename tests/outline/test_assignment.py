from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.outline import assignment
from tellings.outline.assignment import assign, positive
from tellings.outline.settings import ASSIGNMENTS
from tellings.store.protocol import Hit

#   radio ─┬─ tv ── cable
#          └─ fm
CABLE = Heading("cable", ("radio", "tv", "cable"))
TREE = Heading(
    "radio", ("radio",), (Heading("tv", ("radio", "tv"), (CABLE,)), Heading("fm", ("radio", "fm")))
)


def ranked(**headings):
    return {h: [Hit(p, float(s)) for p, s in scores.items()] for h, scores in headings.items()}


def names(shares):
    return {heading: "".join(hit.passage for hit in share) for heading, share in shares.items()}


RUN = ranked(
    radio={"a": 9, "b": 8, "c": 7, "d": 6, "g": 1},
    tv={"a": 9, "c": 5, "e": 4, "d": 3},
    cable={"c": 9, "a": 2, "e": 1},
    fm={"b": 9, "e": 8, "f": 7, "d": 6},
)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("none", {"radio": "ab", "tv": "ac", "cable": "ca", "fm": "be"}),
        # The title takes a and b. fm chooses before cable, which is a level lower.
        ("top-down", {"radio": "ab", "tv": "ce", "cable": "", "fm": "fd"}),
        # cable takes c and a; tv, e and d; fm, b and f; only g is left for the title.
        ("bottom-up-score", {"radio": "g", "tv": "ed", "cable": "ca", "fm": "bf"}),
        # The sums are a 20, b 17, c 21, d 15, e 13, f 7 and g 1, so d passes e.
        ("bottom-up-sumscore", {"radio": "g", "tv": "de", "cable": "ca", "fm": "bf"}),
        # 8 + 6/2, 9, 9, and 8 + 7/2 make 40.5. Giving b to fm instead makes at most 39.5.
        ("optimal", {"radio": "bd", "tv": "a", "cable": "c", "fm": "ef"}),
    ],
)
def test_cases_worked_on_paper(method, expected):
    assert names(assign(TREE, RUN, method, 2)) == expected


def test_sumscore_reports_the_sums():
    assert assign(TREE, RUN, "bottom-up-sumscore", 2)["tv"] == [("d", 15), ("e", 13)]


def test_negative_scores_keep_their_order_of_merit():
    run = ranked(tv={"a": -1, "b": -9}, fm={"a": -8, "b": -2})
    assert names(assign(TREE, run, "optimal", 2)) == {
        "radio": "",
        "tv": "a",
        "cable": "",
        "fm": "b",
    }
    run = ranked(tv={"b": -1, "a": -2, "z": -9}, fm={"a": -1})
    assert names(assign(TREE, run, "bottom-up-sumscore", 2))["tv"] == "ab"


def test_a_path_that_occurs_twice_is_one_heading():
    twice = Heading("t", ("t",), (Heading("h", ("t", "h")), Heading("h", ("t", "h"))))
    assert names(assign(twice, ranked(h={"a": 2, "b": 1}), "top-down", 1)) == {"t": "", "h": "a"}


@st.composite
def problems(draw, headings, passages):
    parents = [draw(st.integers(0, i)) for i in range(draw(st.integers(0, headings - 1)))]

    def grow(number, path):
        below = (i + 1 for i, parent in enumerate(parents) if parent == number)
        return Heading(str(number), path, tuple(grow(i, (*path, str(i))) for i in below))

    root = grow(0, ("0",))
    scores = st.dictionaries(st.sampled_from(passages), st.integers(-3, 9))
    run = {
        h.id: sorted((Hit(p, float(s)) for p, s in draw(scores).items()), key=lambda x: -x.score)
        for h in root.walk()
    }
    return root, run, {h.id: draw(st.integers(0, 3)) for h in root.walk()}


@given(problems(9, "abcdefghij"), st.sampled_from(ASSIGNMENTS))
def test_no_repeat_and_no_budget_passed(problem, method):
    root, run, budgets = problem
    shares = assign(root, run, method, budgets)
    assert list(shares) == [heading.id for heading in root.walk()]
    for heading, share in shares.items():
        assert len(share) <= budgets[heading]
        assert {hit.passage for hit in share} <= {hit.passage for hit in run[heading]}
        assert share == sorted(share, key=lambda hit: -hit.score)
    placed = [hit.passage for share in shares.values() for hit in share]
    assert method == "none" or len(placed) == len(set(placed))


def worth(shares):
    return sum(hit.score / rank for share in shares.values() for rank, hit in enumerate(share, 1))


@pytest.mark.parametrize(("cells", "slack"), [(10**6, 1e-9), (0, 1e-2)], ids=["dense", "sparse"])
@given(problem=problems(3, "abcde"))
def test_optimal_equals_brute_force(cells, slack, problem):
    root, run, budgets = problem
    run = positive(run)
    best = 0
    for homes in product([None, *run], repeat=5):
        home = dict(zip("abcde", homes, strict=True))
        shares = {h: [x for x in run[h] if home[x.passage] == h][: budgets[h]] for h in run}
        best = max(best, worth(shares))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assignment, "_MAX_DENSE_CELLS", cells)
        assert worth(assign(root, run, "optimal", budgets)) == pytest.approx(best, abs=slack)


def test_an_assignment_past_the_limit_is_refused():
    ranking = [Hit(str(i), 1.0) for i in range(6000)]
    with pytest.raises(UsageError, match="too large to assign optimally"):
        assign(TREE, {heading.id: ranking for heading in TREE.walk()}, "optimal", 1000)
