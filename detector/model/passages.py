"""Scores the passages of a text, by wording alone."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detector.model.experts import Opinions
from detector.model.stacker import Stacker

Floats = NDArray[np.float64]

# Widths in segments of about 45 words. Wide windows find a passage; narrow ones find its edges.
NARROW, WIDE = 3, 7
WINDOW_WIDTHS = (NARROW, WIDE)
# Some people write like a model all the way through, so a passage is judged against the rest of its text.
_BACKGROUND_QUANTILE, _BACKGROUND_WEIGHT = 0.45, 0.8
# Contrasts vary less than whole articles do, so a step counts for less.
_CONTRAST_SLOPE = 0.6
# The longest calibration articles have about this many windows.
_CALIBRATED_WINDOWS = 30


@dataclass(slots=True)
class SegmentScores:
    """For each segment: the narrow window around it, and the highest and lowest wide windows over it.

    `contrast` is the highest against the rest of the text, on the scale of the thresholds.
    """

    local: Floats
    highest: Floats
    lowest: Floats
    contrast: Floats


def window_contrasts(narrow_heads: Floats, wide_heads: Floats) -> Floats:
    """Each head (a column) on each wide window, against the rest of the text."""
    background: Floats = np.sort(narrow_heads, axis=0)[int(_BACKGROUND_QUANTILE * len(narrow_heads))]
    return wide_heads - _BACKGROUND_WEIGHT * background


@dataclass
class PassageModel:
    """Most human windows score below `ordinary`. `handicap` sets passages' share of the false alarms.

    `usual` and `rare` hold, for each head, the median and far tail of a human article's highest contrast.
    """

    stacker: Stacker
    ordinary: float
    usual: Floats
    rare: Floats
    handicap: float

    def heads(self, opinions: Opinions) -> Floats:
        return self.stacker.inputs(opinions.margins) @ self.stacker.weights

    def score(self, opinions: Opinions) -> Floats:
        return self.stacker.combine(self.heads(opinions), opinions.tokens)

    def score_contrasts(self, contrasts: Floats) -> Floats:
        highest = self.stacker.soft_highest((contrasts - self.usual) / (self.rare - self.usual))
        # A longer text has more chances of one odd window.
        allowance = self.handicap + math.log(max(len(contrasts) / _CALIBRATED_WINDOWS, 1))
        return _CONTRAST_SLOPE * self.stacker.slope * highest - allowance

    def score_segments(self, narrow: Opinions, wide: Opinions, count: int, shift: float) -> SegmentScores:
        """`shift` is what a site's own expert adds to the text as a whole."""
        near, far = self.heads(narrow), self.heads(wide)
        local, plain = self.stacker.combine(near, narrow.tokens), self.stacker.combine(far, wide.tokens)
        contrasted = self.score_contrasts(window_contrasts(near, far))
        segments = np.arange(count)
        covering = (segments[:, None] - np.arange(WIDE)).clip(0, len(plain) - 1)
        return SegmentScores(
            local=local[(segments - NARROW // 2).clip(0, len(local) - 1)] + shift,
            highest=plain[covering].max(axis=1) + shift,
            lowest=plain[covering].min(axis=1) + shift,
            contrast=contrasted[covering].max(axis=1),
        )
