from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.facts.checks import check_facts
from detector.parse.article import parse_article
from tests.support import read_jsonl


def read_wordings():
    kind = None
    for line in Path(__file__).with_name("wordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line.startswith(("!", "=")):
            text, _, published = line[2:].partition(" @ ")
            yield text, date.fromisoformat(published) if published else None, [kind] if line[0] == "!" else []


WORDINGS = list(read_wordings())


def findings(text, published=None):
    return check_facts(parse_article(text, published))


@pytest.mark.parametrize(("text", "published", "kinds"), WORDINGS, ids=[row[0] for row in WORDINGS])
def test_wording(text, published, kinds):
    assert [finding.kind for finding in findings(text, published)] == kinds


def test_shared_cases(shared):
    for case in read_jsonl(shared / "cases" / "anchors.jsonl"):
        expected = [case["kind"]] if case["contradiction"] else []
        assert [finding.kind for finding in findings(case["text"])] == expected, case["text"]


@pytest.mark.parametrize(
    ("text", "excerpt", "message"),
    [
        (
            "It shut on Monday, 2 May 2019.",
            "Monday, 2 May 2019",
            "2 May 2019 falls on a Thursday, not a Monday.",
        ),
        (
            "Fees rose 40%, from $50 to $55.",
            "rose 40%, from $50 to $55",
            "From $50 to $55 is a rise of 10.0%, not 40%.",
        ),
        (
            "She rowed at the 2004 Olympics in Sydney.",
            "2004 Olympics in Sydney",
            "The 2004 Olympic Games took place in Athens, not Sydney.",
        ),
    ],
)
def test_a_finding_marks_the_words_and_explains(text, excerpt, message):
    (finding,) = findings(text)
    assert (text[finding.start : finding.end], finding.message) == (excerpt, message)
    assert (finding.signal, finding.severity) == ("anchors", "contradiction")


def test_almanac_findings_cite_their_entry():
    (finding,) = findings("Johnny Cash toured Ireland in 2010.")
    (source,) = finding.sources
    assert source.excerpt == "Johnny Cash: died 12 September 2003."
    assert source.source == "model-compiled"


@given(st.dates(date(1800, 1, 1), date(2099, 12, 31)), st.integers(0, 6))
def test_only_the_wrong_weekday_is_a_contradiction(day, shift):
    weekday = date.fromordinal(day.toordinal() + shift).strftime("%A")
    assert bool(findings(f"It rained on {weekday}, {day:%B} {day.day}, {day.year}.")) == bool(shift)


@given(st.integers(50, 10**6), st.floats(1.02, 9))
def test_a_rounded_percentage_is_never_a_contradiction(old, factor):
    new = round(old * factor)
    assert findings(f"Sales rose {round(100 * (new / old - 1))}%, from ${old:,} to ${new:,}.") == []


@pytest.mark.parametrize("published", [date.min, date.max])
def test_any_date_of_publication_is_safe(published):
    text = "Ines Varga, 74, was born in 1961. She sang on Friday, 3 May."
    assert "age" in [finding.kind for finding in findings(f"{text} Kobe Bryant spoke on Monday.", published)]


WORDS = sorted({word for text, _, _ in WORDINGS for word in text.split()} | {"0", "0%", "9999", "\n\n"})


@given(st.sampled_from(WORDINGS), st.lists(st.tuples(st.integers(0, 30), st.sampled_from(WORDS)), max_size=4))
def test_mangled_sentences_give_sound_offsets(wording, edits):
    words = wording[0].split()
    for position, word in edits:
        words[position % len(words)] = word
    text = " ".join(words)
    assert all(0 <= finding.start < finding.end <= len(text) for finding in findings(text, date(2020, 1, 1)))
