from dataclasses import replace
from random import Random

from tests.training.support import made_up_text
from training.corpus import Labelled
from training.examples import read_example
from training.pieces import cut_pieces


def example_of(sentences):
    return read_example(Labelled(made_up_text("machine", Random(0), sentences), "machine", group="story"))


def test_pieces_cover_a_short_article_and_stay_in_its_group():
    example = example_of(30)
    pieces = list(cut_pieces([example]))
    assert len(pieces) > 1
    assert " ".join(piece.words for piece in pieces) == example.words
    assert {(piece.form, piece.article.group) for piece in pieces} == {("piece", "story")}


def test_a_long_article_gives_no_more_or_longer_pieces():
    long, longer = (list(cut_pieces([example_of(sentences)])) for sentences in (150, 600))
    assert [piece.words for piece in long] == [piece.words for piece in longer]


def test_copies_are_not_cut_again():
    assert not list(cut_pieces([replace(example_of(30), form="excerpt")]))
