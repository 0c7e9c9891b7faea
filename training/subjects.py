"""Word vectors by latent semantic analysis, for measuring how closely a text keeps to its subject."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from detector.model.lexicon import VECTOR_LENGTH

_DIMENSIONS = 64


def subject_vectors(texts: Sequence[NDArray[np.int64]], size: int, seed: int) -> NDArray[np.int8]:
    """A row for each of `size` lexicon entries. Labels play no part."""
    used = [np.unique(entries) for entries in texts]
    columns = np.concatenate(used)
    rarity = np.log((len(texts) + 2) / (np.bincount(columns, minlength=size) + 1))
    starts = np.cumsum([0, *map(len, used)])
    matrix = normalize(sparse.csr_matrix((rarity[columns], columns, starts), shape=(len(texts), size)))
    _, _, axes = randomized_svd(matrix, _DIMENSIONS + 1, n_iter=3, random_state=seed)
    # The first axis only says how common a word is.
    vectors: NDArray[np.int8] = (normalize(axes[1:].T) * VECTOR_LENGTH).round().astype(np.int8, order="C")
    return vectors
