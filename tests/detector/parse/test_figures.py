import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.parse.article import parse_article


def figures(text):
    return [(text[each.start : each.end], each.value, each.unit) for each in parse_article(text).figures]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It hurt 12 young passengers.", [("12", 12, "passengers")]),
        ("A dozen people left.", [("A dozen", 12, "people")]),
        ("We saw two dozen boats.", [("two dozen", 24, "boats")]),
        ("It has twenty-five rooms.", [("twenty-five", 25, "rooms")]),
        ("It has one hundred and six beds.", [("one hundred and six", 106, "beds")]),
        ("It drew half a million visitors.", [("half a million", 500_000, "visitors")]),
        ("It cost £1.5bn.", [("£1.5bn", 1.5e9, "£")]),
        ("It cost 40 million euros.", [("40 million euros", 4e7, "€")]),
        ("It cost Rs 2 crore.", [("Rs 2 crore", 2e7, "₹")]),
        ("It rose 4.1 per cent.", [("4.1 per cent", 4.1, "%")]),
        ("It rose 3 percentage points.", [("3 percentage points", 3, "percentage points")]),
        ("It is a 5m wall.", [("5m", 5, "m")]),
        ("It serves 10 to 20 million users.", [("10", 1e7, "users"), ("20 million", 2e7, "users")]),
        ("No one came at 7 pm on May 3, 2019.", []),
        ("Covid-19 shut Route 66 for the 3rd time.", []),
        ("It is one of the best.", []),
    ],
)
def test_reads_figures(text, expected):
    assert figures(text) == expected


@pytest.mark.parametrize(
    ("written", "step", "hedge"),
    [
        ("438", 1, None),
        ("about 200", 10, "about"),
        ("more than 2 million", 1e6, "over"),
        ("up to 4.0", 0.1, "under"),
    ],
)
def test_knows_how_exact_a_figure_is(written, step, hedge):
    (figure,) = parse_article(f"They sold {written} tickets.").figures
    assert (figure.step, figure.hedge, figure.approximate) == (step, hedge, hedge is not None)


@given(st.integers(3000, 10**12))
def test_any_number_with_separators_keeps_its_value(number):
    assert figures(f"They sold {number:,} tickets.") == [(f"{number:,}", number, "tickets")]
