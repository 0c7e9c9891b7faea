"""The one feature matrix that every expert is fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from detector.model.encoding import encode, starts_of_runs
from detector.model.experts import FeatureSpace
from detector.model.lexicon import Lexicon
from detector.model.texture import measure_texture
from training.examples import Example
from training.progress import Track

# Against n-gram vectors of unit length; it sets how hard the texture weights are regularised.
TEXTURE_SCALE = 0.022
_MOST_NGRAMS = 350_000
_FEWEST_ARTICLES = 3
_RARITY_POWER = 0.6
_LEVEL_SCALES = np.array([1.0, 0.64])


@dataclass
class Rows:
    """For the first part of each example: its n-grams' keys, and its texture totals."""

    keys: list[NDArray[np.uint32]]
    totals: NDArray[np.float64]


def encode_rows(examples: Sequence[Example], lexicon: Lexicon, track: Track) -> Rows:
    keys, totals = [], []
    for example in track(examples, total=len(examples), description="Counting n-grams"):
        encoded = encode(example.stream, lexicon)
        end = encoded.part_edges()[1]
        in_part = encoded.keys[encoded.segments < end]
        keys.append(in_part[starts_of_runs(in_part)])
        totals.append(encoded.tallies[end].copy())
    return Rows(keys, np.array(totals))


def choose_space(rows: Rows, counted: NDArray[np.bool_]) -> FeatureSpace:
    """The commonest n-grams of the counted rows, whatever their labels."""
    keys, articles = np.unique(
        np.concatenate([rows.keys[row] for row in np.flatnonzero(counted)]), return_counts=True
    )
    floor = np.sort(articles)[-_MOST_NGRAMS] + 1 if len(keys) > _MOST_NGRAMS else 0
    chosen = articles >= max(floor, _FEWEST_ARTICLES)
    keys, rarity = keys[chosen], np.log(counted.sum() / articles[chosen]) + 1
    texture = measure_texture(rows.totals)
    scales = rarity**_RARITY_POWER * _LEVEL_SCALES[keys & 1]
    return FeatureSpace(keys, scales.astype(np.float16), texture.mean(axis=0), texture.std(axis=0) + 1e-4)


def build_matrix(
    keys: Sequence[NDArray[np.uint32]], texture: NDArray[np.float64], space: FeatureSpace, track: Track
) -> sparse.csr_matrix:
    """The n-gram columns, and then the texture columns, given as standard scores."""
    scaled = (texture * TEXTURE_SCALE).astype(np.float32)
    texture_columns = np.arange(texture.shape[1], dtype=np.int32) + len(space.keys)
    indices, values = [], []
    for row, present in enumerate(track(keys, total=len(keys), description="Building the matrix")):
        columns = space.find(present)[0].astype(np.int32)
        scales = space.scales[columns].astype(np.float32)
        indices.append(np.concatenate([columns, texture_columns]))
        values.append(np.concatenate([scales / (np.linalg.norm(scales) + 1e-9), scaled[row]]))
    starts = np.cumsum([0, *map(len, indices)])
    shape = (len(indices), len(space.keys) + len(texture_columns))
    return sparse.csr_matrix((np.concatenate(values), np.concatenate(indices), starts), shape=shape)


def human_rates(
    matrix: sparse.csr_matrix, human: NDArray[np.bool_], space: FeatureSpace
) -> NDArray[np.float16]:
    """The share of the human rows that hold each n-gram."""
    counts = np.zeros(matrix.shape[1])
    rows = np.flatnonzero(human)
    for chunk in np.array_split(rows, len(rows) // 5000 + 1):
        counts += np.bincount(matrix[chunk].indices, minlength=matrix.shape[1])
    return (counts[: len(space.keys)] / len(rows)).astype(np.float16)
