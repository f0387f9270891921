"""The order of training. Each stage asks the judge what the models fitted so far would ask it,
so that the next one learns from the pairs that it will meet.

The inference model's readings are nearly all the cost, and they are cached.
"""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tellings.accounts.finding import CALLS
from tellings.accounts.links import Links
from tellings.accounts.quarrel import CALLS as DISPUTE_CALLS
from tellings.accounts.quarrel import pairs_to_weigh
from tellings.accounts.rivals import candidates, find_rivals, pairs_among
from tellings.accounts.roles import Roles
from tellings.accounts.sorting import JUDGED, Seeds, pairs_to_judge
from tellings.accounts.telling import Telling, settled, weigh
from tellings.disputes.clashes import Pairs, Sentences
from tellings.judge.evidence import Pair
from tellings.judge.local import LocalJudge
from tellings.judge.read_pool import ReadPool
from tellings.models.runtime import Models
from tellings.training.accounts import roles, sorting
from tellings.training.accounts.folds import Folds
from tellings.training.accounts.judge import fit_heads, joined_judge, tune_judge
from tellings.training.accounts.labels import EventLabels
from tellings.training.accounts.pairs import (
    answer_pairs,
    draft_pairs,
    labelled_seeds,
    point_pairs,
    sided_pairs,
    worth_teaching,
)
from tellings.training.tuning.fitting import Example
from tellings.training.tuning.states import TrainingModels


@dataclass
class Plan:
    """What the judge is asked about one event, as nodes of its links."""

    labels: EventLabels
    by_claims: bool = False
    nodes: list[int] = field(default_factory=list)
    seeds: Seeds = ()
    pairs: list[tuple[int, int]] = field(default_factory=list)
    as_in_use: bool = False

    @property
    def first_pairs(self) -> list[tuple[int, int]]:
        """Those among the candidates."""
        return [pair for pair in self.pairs if set(pair) <= set(self.nodes)]


@dataclass
class Training:
    events: dict[EventLabels, ReadPool] = field(default_factory=dict)
    folds: Folds = field(default_factory=Folds)
    roles: dict[EventLabels, Roles] = field(default_factory=dict)
    plans: list[Plan] = field(default_factory=list)
    extras: dict[EventLabels, list[Pair]] = field(default_factory=dict)  # for the judge's heads
    disputes: dict[EventLabels, Pairs] = field(default_factory=dict)

    def fit_roles(self, new: Sequence[EventLabels], models: TrainingModels) -> None:
        read = {labels: event for labels in new if len(event := roles.read_event(labels, models))}
        self.events |= read
        roles.tune_wording(self.folds, read, models)
        roles.fit_wording(self.folds, self.events)
        self.roles = roles.fit_roles(self.folds, self.events, models)
        roles.fit_affinity(self.folds, self.events, self.roles)

    def plan(
        self,
        models: Models,
        found: Collection[EventLabels],
        claimed: Sequence[EventLabels],
        as_in_use: Collection[EventLabels] = (),
    ) -> None:
        """Every event's candidates are judged. Those `found` are sorted too, and those `claimed`
        by their claims. Only every other sentence is, so that the time covers twice the events.

        Those `as_in_use` wait for `fit`, which sorts them whole from the seeds that it finds.
        """
        self.plans = [Plan(labels, as_in_use=labels in as_in_use) for labels in self.events]
        self.plans += [Plan(labels, by_claims=True) for labels in claimed]
        for plan in self.plans:
            labels, links = plan.labels, self.links(plan, models, judged=False)
            if plan.by_claims:
                plan.seeds = [[node] for node in range(len(links.rows), len(links))]
            else:
                plan.nodes = candidates(links)
                plan.pairs = pairs_among(links, plan.nodes)
                if labels in found and not plan.as_in_use:
                    plan.seeds = labelled_seeds(labels, links, plan.nodes)
            asked = pairs_to_judge(links, plan.seeds, JUDGED) if plan.seeds else []
            plan.pairs += [p for p in asked if p[0] % 2 and {p, p[::-1]}.isdisjoint(plan.pairs)]

    def tune_judge(self, models: TrainingModels, public: Sequence[Example]) -> None:
        """On the events that it has not been taught yet."""
        taught: dict[EventLabels, list[Pair]] = {k: [] for k in self.events if k not in self.extras}
        for plan in (plan for plan in self.plans if plan.labels in taught):
            links = self.links(plan, models, judged=False)
            asked = pairs_to_judge(links, plan.seeds, JUDGED) if plan.seeds else []
            taught[plan.labels] += worth_teaching(plan.labels, links, plan.pairs, asked)
        for labels in taught:
            event = self.events[labels]
            self.extras[labels] = draft_pairs(labels, event, models) + point_pairs(labels, event)
            taught[labels] += sided_pairs(labels, event)[:: 1 + labels.fiction]
            taught[labels] += answer_pairs(event, self.roles[labels]) + self.extras[labels]
        distinct = {labels: list(dict.fromkeys(own)) for labels, own in taught.items()}
        tune_judge(self.folds, distinct, public, models)

    def join_halves(self, models: TrainingModels) -> None:
        with ThreadPoolExecutor(2) as pool:
            jobs = [
                pool.submit(f, self.folds, models) for f in (roles.joined_wording, joined_judge)
            ]
        self.folds.weights[-1] = self.folds.weights[-1].plus(**jobs[0].result(), **jobs[1].result())

    def fit_judge(self, models: Models) -> None:
        """Its heads, and its reading of the roles. Those change the plans: make them again."""
        fit_heads(self.folds, self.asked(models), models)
        self.roles = roles.fit_answers(self.folds, self.events, self.roles, models)

    def plan_disputes(self, models: Models) -> None:
        told = {plan.labels: self.told(plan, models) for plan in self.plans if plan.as_in_use}
        sorting.fit_promise(self.folds, {labels: own[2] for labels, own in told.items()})
        for labels, own in told.items():
            self.disputes[labels] = pairs_to_weigh(*own, self.folds.without(labels), DISPUTE_CALLS)

    def asked(self, models: Models) -> dict[EventLabels, list[Pair]]:
        asked = {labels: dict.fromkeys(self.extras.get(labels, ())) for labels in self.events}
        for plan in self.plans:
            nodes = self.links(plan, models, judged=False).statements
            asked[plan.labels] |= {(nodes[i], nodes[j]): None for i, j in plan.pairs}
        return {labels: list(pairs) for labels, pairs in asked.items()}

    def fit(self, models: Models) -> None:
        self.fit_rivals(models)
        trials = []
        for plan in (plan for plan in self.plans if plan.as_in_use):
            links = self.links(plan, models)
            rivals = find_rivals(links, plan.nodes, self.folds.without(plan.labels))
            plan.pairs += links.unasked(pairs_to_judge(links, rivals.seeds, JUDGED))
            # The sorting learns only from the right number of accounts.
            too_many = len(rivals.seeds) > len(plan.labels.accounts)
            plan.seeds = (too_many and rivals.fewer) or rivals.seeds
            trials += [(plan, rivals)] * bool(rivals.fewer)
        self.fit_sorting(models)
        tried = {plan.labels: (self.links(plan, models), rivals) for plan, rivals in trials}
        sorting.fit_third(self.folds, tried)
        for plan, _ in trials:
            plan.seeds = settled(*tried[plan.labels], self.folds.without(plan.labels))

    def fit_rivals(self, models: Models) -> None:
        judged = {}
        for plan in (plan for plan in self.plans if plan.nodes):
            links = self.links(Plan(plan.labels, pairs=plan.first_pairs), models)
            judged[plan.labels] = links, plan.nodes
        sorting.fit_rivals(self.folds, judged)

    def fit_sorting(self, models: Models) -> None:
        cases = [sorting.Case(p.labels, self.links(p, models), p.seeds) for p in self._sorted()]
        sorting.fit_sorting(self.folds, cases)

    def fit_clashes(self, models: Models) -> None:
        judged = {
            p.labels: (self.told(p, models)[2], self.disputes[p.labels], self.judge(p, models))
            for p in self.plans
            if p.as_in_use
        }
        sorting.fit_clashes(self.folds, judged)

    def judge(self, plan: Plan, models: Models) -> LocalJudge:
        return LocalJudge(models, CALLS, self.folds.without(plan.labels))

    def links(self, plan: Plan, models: Models, *, judged: bool = True) -> Links:
        labels = plan.labels
        links = Links(self.events[labels], self.roles[labels], self.folds.without(labels))
        if plan.by_claims:
            for claim, vector in zip(labels.claims, models.encode(labels.claims), strict=True):
                links.add_claim(claim, vector)
        if judged:
            links.ask(self.judge(plan, models), plan.pairs)
        return links

    def told(self, plan: Plan, models: Models) -> tuple[Links, Telling, Sentences]:
        links = self.links(plan, models)
        telling = weigh(links, plan.seeds, self.folds.without(plan.labels), {})
        return links, telling, telling.stakes(links)

    def _sorted(self) -> list[Plan]:
        return [plan for plan in self.plans if plan.seeds]
