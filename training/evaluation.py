"""What `copydesk evaluate` reports, as plain data."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import mean
from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score

from training import metrics
from training.outcomes import Outcome

FIXED_RATES = (0.01, 0.001)
_LENGTHS = ((150, "0-149 words"), (300, "150-299 words"), (600, "300-599 words"))


def _length_band(outcome: Outcome) -> str:
    return next((name for limit, name in _LENGTHS if outcome.words < limit), "600+ words")


BREAKDOWNS: dict[str, Callable[[Outcome], str | None]] = {
    "source": lambda outcome: outcome.article.source,
    "generator": lambda outcome: outcome.article.generator,
    "slice": lambda outcome: outcome.article.slice,
    "length": _length_band,
}


def evaluate(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Measures that need both human and machine articles are None without them."""
    human, machine = (with_label(outcomes, label) for label in ("human", "machine"))
    both = all(any(outcome.score is not None for outcome in side) for side in (human, machine))
    return {
        "articles": len(outcomes),
        "overall": _by_label(outcomes),
        "ranking": _ranking(human, machine) if both else None,
        "calibration": _calibration(human, machine) if both else None,
        "by": {name: _breakdown(outcomes, key) for name, key in BREAKDOWNS.items()},
    }


def with_label(outcomes: Sequence[Outcome], label: str) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.article.label == label]


def _by_label(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    return {
        label: {
            "flagged": metrics.rate(outcome.flagged for outcome in members),
            "verdicts": dict(Counter(outcome.verdict for outcome in members)),
        }
        for label in ("human", "machine", "mixed")
        if (members := with_label(outcomes, label))
    }


def _breakdown(outcomes: Sequence[Outcome], key: Callable[[Outcome], str | None]) -> dict[str, Any]:
    groups = defaultdict(list)
    for outcome in outcomes:
        if (name := key(outcome)) is not None:
            groups[name].append(outcome)
    return {name: _by_label(groups[name]) for name in sorted(groups)}


def _ranking(human: Sequence[Outcome], machine: Sequence[Outcome]) -> dict[str, Any]:
    humans, machines = (metrics.as_scores(outcome.score for outcome in side) for side in (human, machine))
    sources = [outcome.article.source for outcome in machine]
    caught = {}
    for fpr in FIXED_RATES:
        if fpr * len(humans) >= 1:
            threshold = metrics.threshold_at(humans, fpr)
            by_source = metrics.caught_by_source(machines, sources, threshold)
            caught[str(fpr)] = {
                "mean_over_sources": mean(by_source.values()),
                "pooled": metrics.rate(machines > threshold),
                "by_source": by_source,
            }
    ranks = rankdata(np.concatenate([humans, machines]))
    return {"auroc": float(roc_auc_score(np.arange(len(ranks)) >= len(humans), ranks)), "caught_at": caught}


def _calibration(human: Sequence[Outcome], machine: Sequence[Outcome]) -> dict[str, Any]:
    sides = [
        np.array([o.probability for o in side if o.probability is not None]) for side in (human, machine)
    ]
    bins = metrics.calibration_bins(*sides)
    return {"error": metrics.calibration_error(bins), "bins": bins}
