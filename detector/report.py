"""The report that every way in returns."""

from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["ai", "mixed", "uncertain", "human", "unscored"]
PassageVerdict = Literal["ai", "uncertain", "human"]
Action = Literal["flag", "review", "pass"]
UnscoredReason = Literal["too_short", "unsupported_language", "not_prose"]
Severity = Literal["contradiction", "warning", "info"]
LibraryStatus = Literal["not_configured", "no_coverage", "checked"]


@dataclass(slots=True)
class Source:
    """The trusted passage or almanac entry that a finding rests on."""

    title: str
    excerpt: str
    source: str | None = None
    url: str | None = None
    published: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(slots=True)
class Finding:
    """One piece of evidence. Offsets are None when it is about the whole text.

    Checks give offsets into `Article.text` and no excerpt; the detector maps them to the
    submitted text and fills the excerpt in.
    """

    signal: str
    kind: str
    severity: Severity
    message: str
    start: int | None = None
    end: int | None = None
    sources: tuple[Source, ...] = ()
    excerpt: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "signal": self.signal,
            "kind": self.kind,
            "severity": self.severity,
            "start": self.start,
            "end": self.end,
            "excerpt": self.excerpt,
            "message": self.message,
            "sources": [source.to_dict() for source in self.sources],
        }


@dataclass(slots=True)
class SignalReport:
    """`usual_range` holds the 10th and 90th percentiles of `score` in human training text."""

    score: float
    contribution: float
    summary: str
    features: dict[str, float]
    usual_range: tuple[float, float]

    def to_dict(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "contribution": self.contribution,
            "summary": self.summary,
            "features": dict(self.features),
            "usual_range": list(self.usual_range),
        }


@dataclass(slots=True)
class Passage:
    start: int
    end: int
    ai_probability: float
    verdict: PassageVerdict

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(slots=True)
class Report:
    """`score` is `base_score` plus the signals' contributions.

    `text` is set only where the analysed text is not the submitted string.
    """

    verdict: Verdict
    action: Action
    unscored_reason: UnscoredReason | None
    ai_probability: float | None
    score: float | None
    base_score: float | None
    words: int
    signals: dict[str, SignalReport]
    findings: list[Finding]
    passages: list[Passage]
    library: LibraryStatus
    fpr: float
    model: str
    text: str | None = None

    def to_dict(self) -> dict[str, Any]:
        report = {
            "verdict": self.verdict,
            "action": self.action,
            "unscored_reason": self.unscored_reason,
            "ai_probability": self.ai_probability,
            "score": self.score,
            "base_score": self.base_score,
            "words": self.words,
            "signals": {name: signal.to_dict() for name, signal in self.signals.items()},
            "findings": [finding.to_dict() for finding in self.findings],
            "passages": [passage.to_dict() for passage in self.passages],
            "library": self.library,
            "fpr": self.fpr,
            "model": self.model,
        }
        if self.text is not None:
            report["text"] = self.text
        return report
