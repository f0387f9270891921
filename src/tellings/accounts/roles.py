"""Which sentences take a side, which state an account, and which tell both sides.

Each round weighs a sentence with what the last made of its neighbours, its speaker's other
sentences and its likes in other documents.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from tellings.accounts.wording import TARGETS, read_wording
from tellings.judge.read_pool import ReadPool, averaged
from tellings.judge.statements import Statement
from tellings.models.arrays import Floats, unit
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.text.sentences import leans_on_previous

ROUNDS = 3
ROLES = ("sided", "core", "mixed", "contested")


@dataclass(frozen=True, slots=True, eq=False)
class Roles:
    """Chances for each sentence. `defends` is above zero where it reads as a denial or defence."""

    sided: Floats
    core: Floats
    mixed: Floats
    contested: Floats  # that another sentence contradicts it
    defends: Floats

    @property
    def chances(self) -> Floats:
        return np.stack([self.sided, self.core, self.mixed, self.contested], axis=1)

    @property
    def logits(self) -> Floats:
        return np.asarray(logit(self.chances.clip(1e-4, 1 - 1e-4)), np.float32)


def find_roles(event: ReadPool, models: Models, weights: Learned) -> Roles:
    wording = read_wording(event, models, weights)
    own, roles = own_features(event, wording), None
    for round_ in range(ROUNDS):
        features = role_features(event, own, roles)
        roles = next_roles(features, wording, weights, round_)
    assert roles is not None
    return roles


def next_roles(features: Floats, wording: Floats, weights: Learned, round_: int) -> Roles:
    networks = (weights.network(f"{role}{round_}") for role in ROLES)
    sided, core, mixed, contested = (expit(n(features)).astype(np.float32) for n in networks)
    return Roles(sided, core, mixed, contested, wording[:, TARGETS - 1 :: TARGETS].sum(axis=1))


def own_features(event: ReadPool, wording: Floats) -> Floats:
    pool = event.pool
    centred = unit(pool.vectors - pool.vectors.mean(axis=0))
    asked = unit(pool.question - pool.vectors.mean(axis=0))
    relevance = np.stack([pool.relevance, centred @ asked, event.question_words], axis=1)
    relative = relevance - relevance.mean(axis=0)
    place = (event.steps < 0).sum(axis=1)
    columns = [
        *(_best(likeness * event.elsewhere, n) for likeness in _likenesses(event) for n in (1, 5)),
        event.cosines.mean(axis=1),
        averaged(event.same_document, event.cosines.mean(axis=1) - event.cosines.mean()),
        np.log1p(place),
        place / (event.same_document.sum(axis=1) + 1),
        np.log1p(event.same_voice.sum(axis=1)),
        np.log1p(event.same_speech.sum(axis=1)),
        np.log1p([len(sentence.copies) for sentence in pool.sentences]),
        np.full(len(event), np.log(np.clip(len(event), 50, 400))),
        np.full(len(event), np.log(np.mean([len(text) for text in pool.texts]))),
    ]
    around = [averaged(links, relative) for links in (event.near(1.5), event.same_document)]
    forms = [form_features(statement) for statement in event.statements]
    parts = [wording, wording - wording.mean(axis=0), relevance, relative, *around]
    return np.hstack([*parts, np.stack(columns, axis=1), np.array(forms)], dtype=np.float32)


def form_features(statement: Statement) -> list[float]:
    speech, text = statement.speech, statement.text
    assert speech is not None
    return [
        float(np.log(len(text))),
        len(text) > 300,
        speech.chance,
        speech.named,
        speech.quoted,
        speech.continues,
        speech.polarity == "reported",
        statement.denies,
        statement.negated,
        bool(statement.values),
        "?" in text,
        leans_on_previous(text),
    ]


def role_features(event: ReadPool, own: Floats, roles: Roles | None) -> Floats:
    if roles is None:
        return own
    logits, chances = roles.logits, roles.chances
    lifted = chances - chances.mean(axis=0)
    links = [event.steps == -1, event.steps == 1, event.near(2), event.near(8), event.same_passage]
    links += [event.same_speech, event.same_voice, event.same_document]
    links += [np.exp(12 * (event.cosines - 0.7)) * event.elsewhere]
    links += [(event.word_cosines / 0.3) ** 3 * event.elsewhere]
    columns = [np.full(len(event), chances[:, 0].mean())]
    centred = unit(event.pool.vectors - event.pool.vectors.mean(axis=0))
    for chance in (roles.sided, roles.core):
        focus = chance**2 / (chance**2).sum()
        for likeness in (centred @ centred.T, event.word_cosines):
            others = likeness * (1 - np.eye(len(event), dtype=np.float32))
            columns += [others @ focus, _best(others * np.sqrt(chance / chance.max()), 3)]
        columns.append(np.log1p((chance[:, None] < chance).sum(axis=1)))
    around = [averaged(np.asarray(own_links, np.float32), lifted) for own_links in links]
    return np.hstack([own, logits, *around, np.stack(columns, axis=1)], dtype=np.float32)


def _likenesses(event: ReadPool) -> tuple[Floats, Floats]:
    return event.cosines, event.word_cosines


def _best(values: Floats, count: int) -> Floats:
    """The mean of each row's highest values."""
    return np.asarray(np.sort(values, axis=1)[:, -count:].mean(axis=1), np.float32)
