"""What the model is compared with on the test half: the PAN 2025 baseline, and itself less some signals."""

from collections.abc import Sequence
from statistics import mean

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from benchmarks.accuracy.trials import per_source
from detector.model.classifier import Classifier
from detector.model.encoding import encode
from detector.model.stacker import WORDING
from detector.signals import SIGNALS
from training import metrics
from training.corpus import Labelled
from training.evaluation import FIXED_RATES
from training.examples import read_example
from training.fit import CrossFit
from training.progress import map_chunks, untracked
from training.stacking import Evidence, fit_stacker

Floats = NDArray[np.float64]
Caught = dict[str, dict[str, float]]
"""By false-positive rate, then by machine source."""

NAMED_SIGNALS = {"sourcing", "quotes", "structure", "anchors"}
_VOCABULARY_PER_SOURCE = 60


def caught(scores: Floats, articles: Sequence[Labelled]) -> Caught:
    machine = np.array([article.label == "machine" for article in articles])
    sources = [article.source for article in articles if article.label == "machine"]
    return {
        str(fpr): metrics.caught_by_source(
            scores[machine], sources, metrics.threshold_at(scores[~machine], fpr)
        )
        for fpr in FIXED_RATES
    }


def mean_caught(results: Caught) -> list[float]:
    return [mean(by_source.values()) for by_source in results.values()]


def pan_baseline(train: Sequence[Labelled], test: Sequence[Labelled]) -> Caught:
    # Counting every 4-gram of the corpus takes over 20 GB; a sample finds the thousand commonest.
    sample = [
        a.text for label in ("human", "machine") for a in per_source(train, label, _VOCABULARY_PER_SOURCE)
    ]
    commonest = TfidfVectorizer(ngram_range=(1, 4), max_features=1000).fit(sample).vocabulary_
    vectorizer = TfidfVectorizer(ngram_range=(1, 4), vocabulary=commonest)
    binary = [article for article in train if article.label != "mixed"]
    matrix = vectorizer.fit_transform(article.text for article in binary)
    solver = LinearSVC(random_state=0).fit(matrix, [article.label == "machine" for article in binary])
    return caught(solver.decision_function(vectorizer.transform(article.text for article in test)), test)


def ablations(fit: CrossFit, model: Classifier, test: Sequence[Labelled]) -> dict[str, Caught]:
    """The stacker is refitted on the training folds for each choice of signals."""
    read = map_chunks(lambda chunk: [read_example(a) for a in chunk], test, "", jobs=-1, track=untracked)
    examples = [example for example in read if example]
    opinions = [model.experts.consult(encode(example.stream, model.lexicon))[0] for example in examples]
    names = fit.evidence.names
    evidence = Evidence(
        np.concatenate([opinion.margins for opinion in opinions]),
        np.concatenate([opinion.tokens for opinion in opinions]),
        names,
        np.array([[example.features.get(name, np.nan) for name in names] for example in examples]),
    )
    every = [*SIGNALS, WORDING]
    choices = {"All six signals": set(every), "The four named signals alone": NAMED_SIGNALS}
    choices |= {"Wording alone": {WORDING}} | {f"Without {name}": set(every) - {name} for name in every}
    results = {}
    for title, signals in choices.items():
        stacker, part = fit_stacker(fit.evidence.only(signals), fit.design), evidence.only(signals)
        scores = np.full(len(test), -np.inf)
        scores[[example is not None for example in read]] = stacker.score(
            stacker.inputs(part.margins, part.features), part.tokens
        )
        results[title] = caught(scores, test)
    return results
