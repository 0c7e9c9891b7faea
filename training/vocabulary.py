"""Builds the lexicon: which words stand for themselves, which for their class, and which are names."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from detector.model.lexicon import FIRST_WORD, IGNORED, Lexicon
from training.examples import Example
from training.spelling import american

# For each level of masking: how many of the commonest words stand for themselves, and the classes of the rest.
_LEVELS = ((8000, 100), (200, 48))
_CONTEXT_ENTRIES = 170
_FEWEST_ARTICLES = 4
_LEAST_LOWER_CASE = 0.12
_ARTICLES_PER_SOURCE = 700
_ALWAYS_CAPITALISED = frozenset("i i'm i've i'd i'll mr mrs ms dr".split())


def build_lexicon(examples: Sequence[Example], seed: int) -> Lexicon:
    taken: Counter[tuple[str, str]] = Counter()
    sample = []
    for example in examples:
        origin = example.article.source, example.article.label
        if example.form == "whole" and taken[origin] < _ARTICLES_PER_SOURCE:
            taken[origin] += 1
            sample.append(example)
    words, variants = _common_words(sample)
    lexicon = Lexicon(words, variants, np.zeros((0, 0), np.uint16))
    contexts = _contexts(sample, lexicon)
    lexicon.symbols = np.stack([_mask(contexts, kept, classes, seed) for kept, classes in _LEVELS])
    return lexicon


def _common_words(examples: Sequence[Example]) -> tuple[list[str], dict[str, str]]:
    uses: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    articles: Counter[str] = Counter()
    for example in examples:
        words = example.words.split(" ")
        uses.update(words)
        articles.update(set(words))
        capitals.update(example.capitalised.split(" "))
    common = {
        word: count
        for word, count in articles.items()
        if count >= _FEWEST_ARTICLES
        and word[0].isalpha()
        and (capitals[word] <= (1 - _LEAST_LOWER_CASE) * uses[word] or word in _ALWAYS_CAPITALISED)
    }
    variants = {
        word: other for word in sorted(common) if (other := american(word)) != word and other in common
    }
    for variant, word in variants.items():
        common[word] += common.pop(variant)
    return sorted(common, key=lambda word: (-common[word], word)), variants


def _contexts(examples: Sequence[Example], lexicon: Lexicon) -> NDArray[np.float64]:
    """How often each entry stands before and after each of the commonest: a fair guide to its part of speech."""
    entries = np.concatenate([lexicon.look_up(example.stream.words) for example in examples])
    entries = entries[entries != IGNORED]
    size, width = FIRST_WORD + len(lexicon.words), _CONTEXT_ENTRIES + 1
    neighbours = np.minimum(entries, _CONTEXT_ENTRIES)
    sides = (entries[1:] * width + neighbours[:-1], entries[:-1] * width + neighbours[1:])
    return np.hstack([np.bincount(side, minlength=size * width).reshape(size, width) for side in sides]) + 0.0


def _mask(contexts: NDArray[np.float64], kept: int, classes: int, seed: int) -> NDArray[np.uint16]:
    symbols = np.arange(len(contexts))
    first_masked = FIRST_WORD + kept
    rest = contexts[first_masked:]
    if len(rest) > classes:
        counts = rest.sum(axis=1) + 1e-9
        profiles = np.sqrt(rest / counts[:, None])
        # Rare words have noisy profiles, so the commoner ones place the centres.
        clusters = KMeans(classes, n_init=1, random_state=seed).fit(
            profiles[:10_000], None, counts[:10_000] ** 0.5
        )
        symbols[first_masked:] = first_masked + clusters.predict(profiles)
    return symbols.astype(np.uint16)
