from random import Random

import pytest

from tests.support import EXAMPLES
from training import alterations
from training.spelling import american, respell, slips

TEXT = (EXAMPLES / "harbour-festival.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("alter", [*alterations.EVASIONS.values(), *alterations.DECORATIONS.values()])
def test_alterations_change_the_text_and_are_seeded(alter):
    assert TEXT != alter(TEXT, Random(1)) == alter(TEXT, Random(1))


@pytest.mark.parametrize("seed", range(5))
def test_excerpts_and_splices_have_the_stated_size(seed):
    piece = alterations.excerpt(TEXT, Random(seed), 120)
    assert piece in TEXT and len(piece.split()) == 120
    host = "It rained all day. " * 50
    text, start, end = alterations.splice(host, TEXT, Random(seed), 100)
    assert text[start:end] in TEXT and len(text[start:end].split()) == 100
    assert (text[:start] + text[end:]).split() == host.split()


@pytest.mark.parametrize(
    ("british", "other"),
    [
        ("colours", "colors"),
        ("organisation", "organization"),
        ("centre", "center"),
        ("travelled", "traveled"),
    ],
)
def test_spellings_go_both_ways(british, other):
    assert (respell(british), respell(other)) == (other, british)


def test_slips_swap_drop_or_double_an_inner_letter():
    assert slips("went") == ["wnet", "wnt", "weent", "wetn", "wet", "wennt"]


@pytest.mark.parametrize("word", ["four", "hour", "filled", "rise", "fence", "acre"])
def test_other_words_keep_their_spelling(word):
    assert american(word) == word
