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
_BACKGROUND_QUANTILE, _BACKGROUND_WEIGHT = 0.4, 0.9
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


@dataclass
class PassageModel:
    """`handicap` sets passages' share of the false alarms. Most human windows score below `ordinary`."""

    stacker: Stacker
    handicap: float
    ordinary: float

    def score(self, opinions: Opinions) -> Floats:
        return self.stacker.score(self.stacker.inputs(opinions.margins), opinions.tokens)

    def score_segments(self, narrow: Opinions, wide: Opinions, count: int, shift: float) -> SegmentScores:
        """`shift` is what a site's own expert adds to the text as a whole."""
        stacker = self.stacker
        near, far = (stacker.inputs(opinions.margins) @ stacker.weights for opinions in (narrow, wide))
        background = np.sort(near, axis=0)[int(_BACKGROUND_QUANTILE * len(near))].clip(0)
        scores = stacker.combine(
            np.concatenate([near, far, far - _BACKGROUND_WEIGHT * background]),
            np.concatenate([narrow.tokens, wide.tokens, wide.tokens]),
        )
        local, (plain, contrasted) = scores[: len(near)], scores[len(near) :].reshape(2, -1)
        # A longer text has more chances of one odd window.
        allowance = self.handicap + math.log(max(len(far) / _CALIBRATED_WINDOWS, 1))

        segments = np.arange(count)
        covering = (segments[:, None] - np.arange(WIDE)).clip(0, len(far) - 1)
        return SegmentScores(
            local=local[(segments - NARROW // 2).clip(0, len(near) - 1)] + shift,
            highest=plain[covering].max(axis=1) + shift,
            lowest=plain[covering].min(axis=1) + shift,
            contrast=contrasted[covering].max(axis=1) - allowance,
        )
