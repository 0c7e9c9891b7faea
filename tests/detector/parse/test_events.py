import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.parse.events import find_events
from detector.parse.prose import parse_prose


def events(text):
    return [(each.name, each.year, each.edition, each.host) for each in find_events(parse_prose(text))]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("the 55th Annual Grammy Awards", ("Grammy Awards", None, 55, None)),
        ("the Grammys in February 2013", ("Grammy Awards", 2013, None, None)),
        ("the '13 VMAs", ("MTV Video Music Awards", 2013, None, None)),
        ("the 2013 MTV Video Music Awards", ("MTV Video Music Awards", 2013, None, None)),
        ("the eighty-fifth Oscars", ("Academy Awards", None, 85, None)),
        ("the 70th edition of the Cannes Film Festival", ("Cannes Film Festival", None, 70, None)),
        ("Super Bowl XLIV", ("Super Bowl", None, 44, None)),
        ("the 2016 Rio Olympics", ("Olympic Games", 2016, None, "Rio")),
        ("the Tokyo 2020 Olympic Games", ("Olympic Games", 2020, None, "Tokyo")),
        ("her 12th Olympics", ("Olympic Games", None, None, None)),
        ("Euro 2016", ("European Championship", 2016, None, None)),
        ("the 2019 Netball World Cup", ("Netball World Cup", 2019, None, None)),
        ("the Latin Grammys", ("Latin Grammy Awards", None, None, None)),
        ("the 2012 Quayside Jazz Festival", ("Quayside Jazz Festival", 2012, None, None)),
        ("the Quayside Jazz Festival in 2012", ("Quayside Jazz Festival", 2012, None, None)),
    ],
)
def test_reads_an_event(written, expected):
    assert events(f"She was seen at {written}, smiling.") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "The Euro fell.",
        "Many Brits live in Cannes.",
        "They like Free Open Source tools.",
        "It is at the Quayside Convention Center.",
        "A cop left the festival.",
    ],
)
def test_look_alikes_are_no_events(text):
    assert events(text) == []


PARTS = [
    "the",
    "Annual",
    "63rd",
    "2012",
    "Rio",
    "Olympics",
    "Super",
    "Bowl",
    "XL",
    "Cup",
    "COP26",
    "'",
    "-",
    "\n",
]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map(" ".join))
def test_mentions_are_in_order_and_never_overlap(text):
    offsets = [offset for each in find_events(parse_prose(text)) for offset in (each.start, each.end)]
    assert offsets == sorted(offsets) and all(0 <= offset <= len(text) for offset in offsets)
