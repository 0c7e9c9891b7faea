"""Sets how far a passage must stand out, from the passages of left-out human articles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from detector.model.passages import PassageModel

Floats = NDArray[np.float64]

# Of false alarms at this rate, the share that may come from passages alone.
_PASSAGE_SHARE, _SHARED_AT = 0.5, 0.003
_TAIL = 0.99


def scale_passages(
    passages: PassageModel, contrasts: Sequence[Floats], whole: Floats
) -> tuple[PassageModel, Floats]:
    """The scaled model, and each article's highest passage. `whole` holds the articles' own scores."""
    # A short article is its own background, and says little about how far passages stray.
    usual, rare = np.quantile(
        [windows.max(axis=0) for windows in contrasts],
        [0.5, _TAIL],
        axis=0,
        weights=[len(windows) for windows in contrasts],
        method="inverted_cdf",
    )
    scaled = replace(passages, usual=usual, rare=np.maximum(rare, usual + 1e-3), handicap=0.0)
    highest = np.array([scaled.score_contrasts(windows).max() for windows in contrasts])
    threshold = np.quantile(whole, 1 - _SHARED_AT * (1 - _PASSAGE_SHARE))
    handicap = float(np.quantile(highest[whole <= threshold], 1 - _SHARED_AT * _PASSAGE_SHARE) - threshold)
    return replace(scaled, handicap=handicap), highest - handicap
