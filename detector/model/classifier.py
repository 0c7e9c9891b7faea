"""The whole trained model, and its assessment of one text."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detector.model.encoding import Encoded, encode
from detector.model.experts import Experts, Opinions
from detector.model.lexicon import Lexicon
from detector.model.stacker import WORDING, Stacker
from detector.model.stream import Stream
from detector.model.thresholds import Thresholds

Floats = NDArray[np.float64]

# Widths in segments of about 45 words. Wide windows find a passage; narrow ones find its edges.
NARROW, WIDE = 3, 6
WINDOW_WIDTHS = (NARROW, WIDE)


def probability(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@dataclass(slots=True)
class Assessment:
    """`score` is `base_score` plus the contributions; `wording` is the score of the wording alone.

    For each segment, `local` is the score of the narrow window around it, and `highest` and `lowest`
    those of the wide windows over it. `highest` is on the scale of the thresholds.
    """

    score: float
    base_score: float
    contributions: dict[str, float]
    wording: float
    margins: dict[str, float]
    local: Floats
    highest: Floats
    lowest: Floats

    @property
    def worst(self) -> float:
        return max(self.score, float(self.highest.max()))


@dataclass
class PassageModel:
    """Scores windows by wording alone.

    `handicap` comes off a window's score before it meets a threshold, and sets the share of false
    alarms that passages may use. Below `ordinary`, a window scores as most human windows do.
    """

    stacker: Stacker
    handicap: float
    ordinary: float

    def score(self, opinions: Opinions) -> Floats:
        return self.stacker.score(self.stacker.inputs(opinions.margins), opinions.tokens)

    def allowance(self, windows: int) -> float:
        """A longer text has more chances of one odd window."""
        return self.handicap + math.log1p((windows - 1) / WIDE)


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
    # How often each n-gram, and so each column of the experts, occurs in human text; adapting needs it.
    human_rates: NDArray[np.float16]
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

        count = encoded.segment_count
        centred = (np.arange(count) - NARROW // 2).clip(0, len(narrow.tokens) - 1)
        windows = self.passages.score(wide)
        covering = windows[(np.arange(count)[:, None] - np.arange(WIDE)).clip(0, len(windows) - 1)]
        return Assessment(
            score=base + sum(contributions.values()),
            base_score=base,
            contributions=contributions,
            wording=float(self.passages.score(whole)[0]) + shift,
            margins=dict(zip(self.experts.names, whole.margins[0].tolist(), strict=True)),
            local=self.passages.score(narrow)[centred] + shift,
            highest=covering.max(axis=1) - self.passages.allowance(len(windows)),
            lowest=covering.min(axis=1) + shift,
        )
