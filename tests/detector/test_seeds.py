import re

import pytest

VERDICTS = {"fabricated-grammys.txt": "ai", "human-et.txt": "human", "human-tyla.txt": "human"}
OTHER_NAMES = {
    "Amber": "Ilse",
    "Rose": "Varga",
    "Kanye": "Dorian",
    "West": "Okafor",
    "Taylor": "Maren",
    "Swift": "Lind",
}
CHANGES = {
    "as it is": lambda text: text,
    "without bullets": lambda text: text.replace("• ", ""),
    "on one line": lambda text: " ".join(text.split()),
    "on one line without bullets": lambda text: " ".join(text.replace("• ", "").split()),
    "with other names": lambda text: re.sub("|".join(OTHER_NAMES), lambda name: OTHER_NAMES[name[0]], text),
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
