"""Cuts articles into short pieces. A few marks give a whole article away; its pieces teach the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from training.examples import Example, first_of_each_source

_PIECE_SEGMENTS = 3
_ARTICLES_PER_SOURCE = 600
# Current machine text is scarce, so more of each article is used.
_MOST_PIECES, _MOST_CURRENT_PIECES = 4, 7


def cut_pieces(examples: Sequence[Example]) -> Iterator[Example]:
    """Pieces have wording alone: the signals need a whole article."""
    for example in first_of_each_source(examples, _ARTICLES_PER_SOURCE):
        words = example.stream.words
        starts = example.segments[: 1 - _PIECE_SEGMENTS : _PIECE_SEGMENTS]
        most = _MOST_CURRENT_PIECES if example.article.era == "current" else _MOST_PIECES
        for start, end in pairwise([*starts, len(words)][: most + 1]):
            piece = " ".join(words[start:end])
            yield replace(example, form="piece", words=piece, segments=[0], capitalised="", features={})
