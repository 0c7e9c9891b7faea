"""Sets a model's thresholds from one site's known-human articles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from detector.errors import InputError
from detector.model.classifier import Classifier
from detector.model.thresholds import articles_needed, check_rate
from training.corpus import Labelled
from training.examples import read_example
from training.fit import thresholds_from
from training.progress import Track, map_chunks, untracked


def calibrate_model(
    model: Classifier, articles: Sequence[Labelled], fpr: float, *, jobs: int = -1, track: Track = untracked
) -> Classifier:
    """Only the articles labelled human are used, each text once. `fpr` becomes the model's default."""
    needed = articles_needed(check_rate(fpr))
    humans = list({article.text: article for article in articles if article.label == "human"}.values())
    scores = map_chunks(partial(_worst_scores, model), humans, "Scoring", jobs=jobs, track=track)
    if len(scores) < needed:
        hint = f", or ask for a rate of 1 in {len(scores) + 1:,} or more" if scores else ""
        raise InputError(
            f"Too few articles: an fpr of {fpr:g} needs at least {needed:,} different human articles that "
            f"can be scored, and there are {len(scores):,}. Add more{hint}."
        )
    name = model.name.removesuffix("-calibrated") + "-calibrated"
    return replace(model, name=name, thresholds=thresholds_from(np.array(scores), fpr))


def _worst_scores(model: Classifier, articles: Sequence[Labelled]) -> list[float]:
    examples = (read_example(replace(article, layout=True)) for article in articles)
    return [model.assess(example.stream, example.features).worst for example in examples if example]
