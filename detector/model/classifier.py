"""The whole trained model, and its assessment of one text."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detector.model.encoding import Encoded, encode
from detector.model.experts import Experts
from detector.model.lexicon import Lexicon
from detector.model.passages import WINDOW_WIDTHS, PassageModel, SegmentScores
from detector.model.stacker import WORDING, Stacker
from detector.model.stream import Stream
from detector.model.thresholds import Thresholds


def probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@dataclass(slots=True)
class Assessment:
    """`score` is `base_score` plus the contributions; `wording` is the score of the wording alone."""

    score: float
    base_score: float
    contributions: dict[str, float]
    wording: float
    margins: dict[str, float]
    segments: SegmentScores

    @property
    def worst(self) -> float:
        return max(self.score, float(self.segments.contrast.max()))


@dataclass
class SiteAdjustment:
    """An expert fitted to one site's articles. Its margin, within limits, is added to the score."""

    experts: Experts
    lowest: float
    highest: float

    def shift(self, encoded: Encoded) -> float:
        return float(self.experts.consult(encoded)[0].margins[0, 0].clip(self.lowest, self.highest))


@dataclass
class Classifier:
    name: str
    lexicon: Lexicon
    experts: Experts
    stacker: Stacker
    passages: PassageModel
    thresholds: Thresholds
    usual_ranges: dict[str, list[float]]
    human_rates: NDArray[np.float16]
    """The share of human articles that hold each of the experts' n-grams; adapting needs it."""
    trained_on: dict[str, dict[str, int]]
    site: SiteAdjustment | None = None

    def assess(self, stream: Stream, features: dict[str, float]) -> Assessment:
        """`features` are the signals', named "signal.feature"."""
        encoded = encode(stream, self.lexicon)
        whole, narrow, wide = self.experts.consult(encoded, WINDOW_WIDTHS)
        row = np.array([[features.get(name, np.nan) for name in self.stacker.features]], float)
        base, contributions = self.stacker.explain(self.stacker.inputs(whole.margins, row), whole.tokens)
        shift = 0.0 if self.site is None else self.site.shift(encoded)
        contributions[WORDING] += shift
        return Assessment(
            score=base + sum(contributions.values()),
            base_score=base,
            contributions=contributions,
            wording=float(self.passages.score(whole)[0]) + shift,
            margins=dict(zip(self.experts.names, whole.margins[0].tolist(), strict=True)),
            segments=self.passages.score_segments(narrow, wide, encoded.segment_count, shift),
        )
