"""Fits the stacker on margins from left-out folds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from detector.model.stacker import Stacker
from training.design import Design

Floats = NDArray[np.float64]

_SHARPNESS = 8.0
_TAIL = 0.99
_KNOT_TOKENS = np.array([100, 150, 250, 450, 800])
_KNOT_WIDTH = 0.25
# The smaller an input's scale, the tighter its weight is held. Layout is the easiest thing to change or lose.
_SIGNAL_SCALE, _LAYOUT_SCALE = 0.03, 0.005
_LAYOUT_FEATURES = (
    "structure.",
    "sourcing.links_per_100",
    "sourcing.sourced_paragraph_share",
    # Without line breaks, headings and list items run into the next sentence.
    "style.sentence_",
    "style.short_sentence_share",
    "style.long_sentence_share",
    "style.coleman_liau",
    "style.lix",
)
# Today's reporters are few in the corpus, and are the people most likely to be accused.
_RECENT_WEIGHT = 5
_COST = 300.0


@dataclass
class Evidence:
    """A row for each example; `features` is NaN where a signal could not tell."""

    margins: Floats
    tokens: Floats
    names: list[str]
    features: Floats

    def only(self, signals: set[str]) -> "Evidence":
        kept = [column for column, name in enumerate(self.names) if name.partition(".")[0] in signals]
        margins = self.margins if "wording" in signals else self.margins[:, :0]
        return Evidence(margins, self.tokens, [self.names[column] for column in kept], self.features[:, kept])


def fit_stacker(evidence: Evidence, design: Design) -> Stacker:
    human = ~design.machine
    columns = np.ma.masked_invalid(np.hstack([evidence.margins, evidence.features]))
    stacker = Stacker(
        features=evidence.names,
        mean=columns[human].mean(axis=0).filled(0),
        # Over both classes, since some marks of a machine never vary in human text.
        spread=columns.std(axis=0).filled(1) + 1e-6,
        weights=np.zeros(0),
        log_lengths=np.log(_KNOT_TOKENS),
        usual=np.zeros(0),
        rare=np.zeros(0),
        sharpness=_SHARPNESS,
        slope=1.0,
        intercept=0.0,
    )
    inputs = stacker.inputs(evidence.margins, evidence.features)
    heads = [_fit_head(inputs, evidence, style, design) for style in range(len(design.styles))]
    stacker.weights = np.stack(heads, axis=1)
    human_heads = inputs[human] @ stacker.weights
    log_tokens = np.log(evidence.tokens[human] + 1)
    stacker.usual, stacker.rare = _human_range(
        human_heads, log_tokens, design.weights[human], stacker.log_lengths
    )

    unscaled = stacker.score(inputs, evidence.tokens)[design.whole, None]
    weights = design.balanced(design.whole, by_source=True)
    scaling = LogisticRegression(C=10).fit(unscaled, design.machine[design.whole], weights)
    stacker.slope, stacker.intercept = max(float(scaling.coef_[0, 0]), 0.1), float(scaling.intercept_[0])
    return stacker


def _fit_head(inputs: Floats, evidence: Evidence, style: int, design: Design) -> Floats:
    """A head reads its own style's expert, and the signals."""
    signals = [
        _LAYOUT_SCALE if name.startswith(_LAYOUT_FEATURES) else _SIGNAL_SCALE for name in evidence.names
    ]
    scales = np.append(np.arange(evidence.margins.shape[1]) == style, signals).astype(np.float64)
    rows = list(design.styles.values())[style] | ~design.machine
    weights = design.balanced(rows) * np.where(design.recent[rows], _RECENT_WEIGHT, 1)
    head = LogisticRegression(C=_COST, max_iter=300).fit(
        inputs[rows] * scales, design.machine[rows], weights / weights.sum() * 100
    )
    fitted: Floats = head.coef_[0] * scales
    return fitted


def _human_range(heads: Floats, log_tokens: Floats, weights: Floats, knots: Floats) -> tuple[Floats, Floats]:
    """Each head's median and tail among human texts near each length."""
    ranges = []
    for knot in knots:
        nearness = np.exp(-0.5 * ((log_tokens - knot) / _KNOT_WIDTH) ** 2) + 1e-4
        ranges.append(usual_and_rare(heads, weights * nearness))
    usual, rare = np.stack(ranges, axis=1)
    return usual, rare


def usual_and_rare(heads: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Each column's weighted median and far tail, kept apart so that their gap can divide."""
    usual, rare = np.quantile(heads, [0.5, _TAIL], axis=0, weights=weights, method="inverted_cdf")
    return usual, np.maximum(rare, usual + 1e-3)
