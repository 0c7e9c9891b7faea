import pytest

from tests.support import OTHER_NAMES, renamed

VERDICTS = {"fabricated-grammys.txt": "ai", "human-et.txt": "human", "human-tyla.txt": "human"}
CHANGES = {
    "as it is": lambda text: text,
    "without bullets": lambda text: text.replace("• ", ""),
    "on one line": lambda text: " ".join(text.split()),
    "on one line without bullets": lambda text: " ".join(text.replace("• ", "").split()),
    "with other names": lambda text: renamed(text, OTHER_NAMES),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("seed", VERDICTS)
def test_the_verdict_survives(detector, shared, seed, change):
    text = (shared / "seeds" / seed).read_text(encoding="utf-8")
    assert detector.score(CHANGES[change](text)).verdict == VERDICTS[seed]


def test_the_fabricated_report_points_at_sourcing_quotes_and_lists(detector, shared):
    report = detector.score((shared / "seeds" / "fabricated-grammys.txt").read_text(encoding="utf-8"))
    pointed_at = {
        finding.signal for finding in report.findings if finding.severity == "warning" and finding.excerpt
    }
    assert pointed_at >= {"sourcing", "quotes", "structure"}
