"""Acceptance checks and pinned floors, on the shared data."""

from itertools import islice

import pytest

from benchmarks import library_summedits, library_swaps
from benchmarks.library_data import read_records
from detector import Detector
from detector.library import prepare_entry
from tests.support import OTHER_NAMES, read_jsonl, renamed

EVENTS = {"Grammy": "Lumen", "VMA": "KPA", "Beyonc": "Solen"}


@pytest.fixture
def seeds(shared):
    return {path.stem: path.read_text(encoding="utf-8") for path in (shared / "seeds").glob("*.txt")}


@pytest.mark.parametrize(
    "names", [{}, OTHER_NAMES, OTHER_NAMES | EVENTS], ids=["as it is", "other people", "other events"]
)
def test_the_fabricated_seed_is_contradicted_and_a_real_one_confirmed(seeds, library, shared, names):
    fabricated, first, second = (
        renamed(seeds[key], names) for key in ("fabricated-grammys", "human-et", "human-tyla")
    )
    crowd = islice(read_records(shared / "corpus" / "train" / "dailymail_showbiz.jsonl.gz"), 150)
    library.add(prepare_entry(text) for text in [first, *(record["text"] for record in crowd)])
    detector = Detector.load(library=library.path)

    real = detector.score(second)
    assert [each for each in real.findings if each.severity == "contradiction"] == []
    assert sum(each.kind == "library_quote_confirmed" for each in real.findings) >= 3

    library.add([prepare_entry(second)])
    report = detector.score(fabricated)
    (conflict,) = [each for each in report.findings if each.kind == "library_conflict"]
    assert all(
        renamed(word, names) in conflict.message for word in ("2021", "Grammy", "2009", "VMAs", "two trusted")
    )
    assert fabricated[conflict.start : conflict.end] == conflict.excerpt
    assert sum(each.kind == "library_quote_not_found" for each in report.findings) >= 7
    assert "library_quote_confirmed" not in {each.kind for each in report.findings}
    assert report.library == "checked"
    assert report.action != "pass"
    assert report.score == Detector.load().score(fabricated).score


@pytest.mark.parametrize("number", range(6))
def test_the_shared_cases(shared, check, number):
    case = read_jsonl(shared / "cases" / "library.jsonl")[number]
    _, findings = check(case["references"], case["text"])
    assert any(each.severity == "contradiction" for each in findings) == case["conflict"]


def test_swaps_in_held_out_clusters(shared):
    clusters = read_jsonl(shared / "facts" / "clusters_basil.jsonl.gz")[1::2]
    counts = library_swaps.measure(clusters, least_level=2)
    assert counts["all 2 caught"] / counts["all 2"] >= 0.4
    assert counts["untouched contradicted"] / counts["untouched"] < 0.05


def test_summedits_precision(shared):
    counts = library_summedits.measure(read_jsonl(shared / "facts" / "errors_summedits.jsonl.gz"))
    assert counts[True, True] >= 20
    assert counts[False, True] <= 2
