import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.parse.dates import find_dates
from detector.parse.prose import parse_prose


def dates(text):
    found = find_dates(parse_prose(text))
    return [(text[each.start : each.end], each.year, each.month, each.day, each.weekday) for each in found]


@pytest.mark.parametrize(
    ("before", "written", "after", "parts"),
    [
        ("It shut on ", "Tuesday, May 7, 2019", " at noon.", (2019, 5, 7, 1)),
        ("It shut on ", "Tuesday 7th May 2019", ".", (2019, 5, 7, 1)),
        ("It shut on ", "Sat., Sept. 7", " at noon.", (None, 9, 7, 5)),
        ("It shut on the ", "twenty-first of June", ".", (None, 6, 21, None)),
        ("Filed ", "2019-05-07", ".", (2019, 5, 7, None)),
        ("Filed ", "27/05/2019", ".", (2019, 5, 27, None)),
        ("Filed ", "7-May-2019", ".", (2019, 5, 7, None)),
        ("It runs ", "3-5 March 2021", ".", (2021, 3, 3, None)),
        ("It shut in ", "March of 2019", ".", (2019, 3, None, None)),
        ("It shut in mid-", "April", ".", (None, 4, None, None)),
        ("In ", "June", " 31 people left.", (None, 6, None, None)),
        ("After ", "Monday", "'s vote it shut.", (None, None, None, 0)),
        ("The ", "2012", " elections were close.", (2012, None, None, None)),
        ("In ", "1851", " people came.", (1851, None, None, None)),
        ("The ", "2008-09", " season was long.", (2008, None, None, None)),
    ],
)
def test_reads_a_date(before, written, after, parts):
    assert dates(before + written + after) == [(written, *parts)]


@pytest.mark.parametrize(
    "text",
    [
        "They may march later.",
        "April Okoro spoke.",
        "It weighs 2015 tonnes.",
        "It cost $1999 then.",
        "About 2000 people came.",
        "Flight 1952 landed.",
        "She lives at 1920 Harbour Street.",
        "Call 555-2019 now.",
        "It began in the 1990s.",
    ],
)
def test_look_alikes_are_no_dates(text):
    assert dates(text) == []


PARTS = [
    "May",
    "Sept",
    "Friday",
    "31",
    "3rd",
    "2019",
    "07",
    "of",
    "the",
    "²",
    ",",
    ".",
    "-",
    "/",
    "(",
    " ",
    " ",
]


@given(st.lists(st.sampled_from(PARTS), max_size=25).map("".join))
def test_mentions_are_in_order_and_never_overlap(text):
    offsets = [offset for each in find_dates(parse_prose(text)) for offset in (each.start, each.end)]
    assert offsets == sorted(offsets) and all(0 <= offset <= len(text) for offset in offsets)
