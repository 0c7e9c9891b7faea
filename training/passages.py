"""Sets how far a passage must stand out, from the passages of left-out human articles."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from detector.model.passages import PassageModel
from training.stacking import usual_and_rare

Floats = NDArray[np.float64]

# Of false alarms at this rate, the share that may come from passages alone.
_PASSAGE_SHARE, _SHARED_AT = 0.5, 0.003


def scale_passages(
    passages: PassageModel, contrasts: Sequence[Floats], whole: Floats
) -> tuple[PassageModel, Floats]:
    """The scaled model, and each article's highest passage. `whole` holds the articles' own scores."""
    # A short article is its own background, and says little about how far passages stray.
    usual, rare = usual_and_rare(
        np.array([windows.max(axis=0) for windows in contrasts]),
        weights=np.array([len(windows) for windows in contrasts], float),
    )
    scaled = replace(passages, usual=usual, rare=rare, handicap=0.0)
    highest = np.array([scaled.score_contrasts(windows).max() for windows in contrasts])
    threshold = np.quantile(whole, 1 - _SHARED_AT * (1 - _PASSAGE_SHARE))
    handicap = float(np.quantile(highest[whole <= threshold], 1 - _SHARED_AT * _PASSAGE_SHARE) - threshold)
    return replace(scaled, handicap=handicap), highest - handicap
