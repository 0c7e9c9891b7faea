"""Rates, their confidence intervals, and measures of ranking and calibration."""

import math
from collections.abc import Iterable, Sequence
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.stats import binomtest

Floats = NDArray[np.float64]

CALIBRATION_BINS = 10


class Rate(TypedDict):
    count: int
    of: int
    rate: float
    low: float
    high: float


class CalibrationBin(TypedDict):
    predicted: float
    observed: float
    weight: float


def rate(hits: Iterable[bool]) -> Rate:
    """With its 95% Wilson interval. There must be at least one trial."""
    trials = list(hits)
    count = int(sum(trials))
    low, high = binomtest(count, len(trials)).proportion_ci(method="wilson")
    return {
        "count": count,
        "of": len(trials),
        "rate": count / len(trials),
        "low": float(low),
        "high": float(high),
    }


def describe_rate(measured: Rate, digits: int = 1) -> str:
    low, high = (f"{100 * edge:.{digits}f}" for edge in (measured["low"], measured["high"]))
    return f"{measured['rate']:.{digits}%} ({low}–{high})"


def as_scores(scores: Iterable[float | None]) -> Floats:
    """An unscored article ranks below every other, so it counts as a miss."""
    return np.array([-math.inf if score is None else score for score in scores])


def threshold_at(human_scores: Floats, fpr: float) -> float:
    """The lowest threshold that at most this share of the scores pass."""
    return float(np.sort(human_scores)[::-1][int(fpr * len(human_scores) + 1e-9)])


def caught_by_source(scores: Floats, sources: Sequence[str], threshold: float) -> dict[str, float]:
    names = np.array(sources)
    return {source: float((scores[names == source] > threshold).mean()) for source in sorted(set(sources))}


def calibration_bins(human: Floats, machine: Floats) -> list[CalibrationBin]:
    """Probabilities against the share of machine articles among them, with the classes weighted equally."""
    probabilities = np.concatenate([human, machine])
    is_machine = np.arange(len(probabilities)) >= len(human)
    weights = np.where(is_machine, 0.5 / len(machine), 0.5 / len(human))
    bins = np.minimum((probabilities * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    return [
        {
            "predicted": float(np.average(probabilities[inside], weights=weights[inside])),
            "observed": float(np.average(is_machine[inside], weights=weights[inside])),
            "weight": float(weights[inside].sum()),
        }
        for inside in (bins == number for number in np.unique(bins))
    ]


def calibration_error(bins: Sequence[CalibrationBin]) -> float:
    return sum(entry["weight"] * abs(entry["predicted"] - entry["observed"]) for entry in bins)
