import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.model.encoding import encode
from detector.model.stream import Stream
from detector.model.texture import coherence, measure_texture, pace
from detector.model.texture.tallies import FAR, Tokens, gaps_since_last

WORDS = st.lists(st.sampled_from("the harbor . , ! 40 quorndon of tide budget 😀".split()), min_size=1)


@pytest.fixture(scope="module")
def lexicon(detector):
    return detector.classifier.lexicon


def measured(part, text, lexicon):
    entries = lexicon.look_up(text.split())
    return part.measure(part.tally(Tokens(entries, np.zeros_like(entries), 1, lexicon))[1:])[0]


@given(st.lists(st.integers(0, 6)))
def test_gaps_count_back_to_the_same_item(items):
    expected = [items[:at][::-1].index(x) + 1 if x in items[:at] else FAR for at, x in enumerate(items)]
    assert gaps_since_last(np.array(items, np.int64)).tolist() == expected


@given(words=WORDS, step=st.integers(1, 9))
def test_any_segments_are_measurable_and_add_up_to_the_whole(lexicon, words, step):
    whole = encode(Stream(words, [0]), lexicon).tallies
    cut = encode(Stream(words, list(range(0, len(words), step))), lexicon).tallies
    np.testing.assert_allclose(cut[-1], whole[-1], atol=1e-9)
    assert np.isfinite(measure_texture(np.diff(cut, axis=0))).all()


def test_words_of_one_subject_are_more_coherent_whatever_the_subject(lexicon):
    subjects = [
        "patient surgery clinic doctor tumor therapy nurse dose".split(),
        "striker goal referee midfielder penalty match coach defender".split(),
        "investor stock earnings dividend shares revenue trader bond".split(),
    ]
    strays = [subject[at] for at in range(3) for subject in subjects]
    scattered = measured(coherence, " ".join(strays), lexicon)[-1]
    assert all(measured(coherence, " ".join(subject), lexicon)[-1] > 1.5 * scattered for subject in subjects)


def test_sentence_length_and_its_spread_are_measured(lexicon):
    even = measured(pace, ("word " * 10 + ". ") * 200, lexicon)
    uneven = measured(pace, ("word " * 5 + ". " + "word " * 20 + ". ") * 100, lexicon)
    assert [even[0], uneven[0]] == pytest.approx([np.log(10)] * 2, abs=0.01)
    assert [even[1], uneven[1]] == pytest.approx([0, np.log(2)], abs=0.06)
