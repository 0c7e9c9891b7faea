import math

from hypothesis import given
from hypothesis import strategies as st

from detector.parse.article import parse_article
from detector.signals import anchors

CONCRETE = "The ferry to Dublin was cancelled on 4 May 2019. It left 438 passengers in Wales until Monday."
VAGUE = (
    "Things have changed in recent years. Many people are worried. A major firm announced a bold plan. "
    "It could matter a great deal."
)


def read(text):
    return anchors.read(parse_article(text))


def test_concrete_reporting_scores_higher_than_vague():
    assert read(CONCRETE).score > 0.7 > 0.1 > read(VAGUE).score
    assert read(CONCRETE).summary == "2 dates, 2 places, 1 figure and no named events, in 2 of 2 sentences."
    assert read(CONCRETE).findings == []


def test_points_at_claims_with_no_when_or_where():
    assert {finding.kind: VAGUE[finding.start : finding.end] for finding in read(VAGUE).findings} == {
        "unanchored_claim": "A major firm announced a bold plan.",
        "vague_time": "in recent years",
    }


def test_a_date_in_the_next_sentence_anchors_a_claim():
    assert (
        read("A major firm announced a bold plan. That was on Monday.").features["unanchored_claim_share"]
        == 0
    )


def test_a_long_article_with_no_anchor_gets_a_warning():
    assert ("no_time_or_place", "warning") in [
        (each.kind, each.severity) for each in read(f"{VAGUE} " * 10).findings
    ]


def test_features_do_not_tell_which_year_or_place():
    assert (
        read(CONCRETE).features == read(CONCRETE.replace("2019", "2026").replace("Wales", "Spain")).features
    )


@given(st.text(max_size=200))
def test_any_text_gives_finite_features(text):
    reading = read(text)
    assert 0 <= reading.score <= 1 and all(map(math.isfinite, reading.features.values()))
