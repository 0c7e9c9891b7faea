import numpy as np
import pytest

from training.passages import scale_passages


@pytest.fixture(scope="module")
def humans(detector):
    random = np.random.default_rng(0)
    heads = len(detector.classifier.passages.usual)
    return list(random.standard_normal((4000, 8, heads))), random.standard_normal(4000)


def test_passages_raise_about_half_of_the_false_alarms(detector, humans):
    contrasts, whole = humans
    _, highest = scale_passages(detector.classifier.passages, contrasts, whole)
    flagged = np.argsort(np.maximum(whole, highest))[-12:]
    assert 5 <= (highest > whole)[flagged].sum() <= 7


def test_a_head_that_strays_further_does_not_drown_the_rest(detector, humans):
    contrasts, whole = humans
    stretch = np.arange(1, contrasts[0].shape[1] + 1)
    _, even = scale_passages(detector.classifier.passages, contrasts, whole)
    _, uneven = scale_passages(detector.classifier.passages, [c * stretch for c in contrasts], whole)
    np.testing.assert_allclose(uneven, even, atol=1e-9)


def test_scoring_gives_the_passage_scores_that_set_the_thresholds(detector, humans):
    contrasts, whole = humans
    scaled, highest = scale_passages(detector.classifier.passages, contrasts, whole)
    assert [scaled.score_contrasts(c).max() for c in contrasts[:20]] == pytest.approx(highest[:20])
