"""What the order reader is tuned on, and for how long."""

import json
from datetime import date

import torch

from benchmarks.scenarios import corpora
from benchmarks.scenarios.measuring import mixtures_of
from benchmarks.train_news import untested_news
from tellings.evaluation.mixtures.corpus import LENGTHS, opening
from tellings.models.learned import Learned
from tellings.training.scenario.order import OrderTuner, Plan
from tellings.training.scenario.order_examples import Story
from tellings.training.tuning.descent import Schedule

SENTENCES = 48  # of an article
ON_A_GPU = Plan((1_200_000, 200_000), Schedule(512, 4, 200, 2000), masked=0.08)
ON_A_CPU = Plan((150_000, 90_000), Schedule())


def articles() -> list[Story]:
    """Without the held-out days, and any copy of an article that is held out or tested on."""
    saved = corpora.FOLDER / "articles.json"
    if not saved.exists():
        tests = (m for name in ("w18", "rand", "4") for m in mixtures_of(f"news-{name}"))
        barred = {text for mixture in tests for text in (mixture.query, *mixture.candidates)}
        barred.update(*corpora.news("dev"))
        held_out, untested, kept = dict(corpora.days("dev")), {a["id"] for a in untested_news()}, []
        for article in corpora.news_articles():
            if article.id in untested and article.metadata["group"] not in held_out:
                own = opening(article, length=SENTENCES)
                if len(own) >= LENGTHS[0] and len(barred.intersection(own)) < 2:
                    fresh = [text for text in dict.fromkeys(own) if text not in barred]
                    kept.append((fresh, date.fromisoformat(article.metadata["date"]).toordinal()))
        saved.write_text(json.dumps(kept))
    return [Story(tuple(own), day) for own, day in json.loads(saved.read_text())]


def order() -> Learned:
    tuner = OrderTuner([articles(), list(map(Story, corpora.stories("train")))], corpora.FOLDER)
    return tuner.tune(ON_A_GPU if torch.cuda.is_available() else ON_A_CPU)
