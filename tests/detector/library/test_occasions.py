"""Other occasions in similar words, beyond the short stories."""

from datetime import date

import pytest

from detector.library.account import Account
from detector.library.ties import doubt_of_occasion
from detector.parse.article import parse_article
from tests.detector.library.more_stories import RESULTS

FILLER = "The harbour board met and talked over the dredging of the channel. " * 30
QUOTE = '"We have dug this channel twice and the sand keeps winning," Ola Brandt said.'


def account(text, day=None):
    return Account(parse_article(text, day and date(2022, 5, day)))


def test_full_articles_need_a_quote_or_a_date_to_be_of_one_occasion():
    quoting = doubt_of_occasion(account(FILLER + QUOTE), account(FILLER + QUOTE))
    same_week = doubt_of_occasion(account(FILLER, 3), account(FILLER, 5))
    weeks_apart = doubt_of_occasion(account(FILLER, 3), account(FILLER, 17))
    undated = doubt_of_occasion(account(FILLER + QUOTE), account(FILLER))
    assert quoting < same_week == 0 < weeks_apart == undated


def test_a_brief_needs_neither():
    assert doubt_of_occasion(account(RESULTS[0]), account(FILLER)) == 0


def test_a_figure_for_another_period_is_still_shown_as_a_warning(check):
    _, findings = check(RESULTS, "Fenwick Mills reported a third-quarter profit of $19 million.")
    assert [(each.kind, each.severity) for each in findings] == [("library_possible_conflict", "warning")]


@pytest.mark.parametrize(
    ("trusted", "text"),
    [
        (
            "Corvid Bank climate bulletin, 9 December 2019: coal loans, wind farms and green bonds",
            "Corvid Bank climate bulletin, 6 January 2021: green bonds, coal loans and solar parks",
        ),
        (
            "Korvath raised copper output by 20,000 tonnes, the miner said.",
            "Korvath raised its copper output to 310,000 tonnes.",
        ),
        (
            "Oster police offered a 1m peso reward for news of the missing Verrin students.",
            "A 1 million peso reward for news of the missing Verrin students was offered by Oster police.",
        ),
        (
            'Ada Obi opened the rally. "Keep the harbour working for all of us," Obi said.',
            'Owen Tull unveiled the party slogan. "Keep the harbour working for all of us," Tull said.',
        ),
    ],
    ids=["two datelines", "a change and a level", "m for million", "a slogan"],
)
def test_values_that_can_both_be_true(check, trusted, text):
    assert [each.message for each in check([trusted], text)[1] if each.severity == "contradiction"] == []
