"""The one shape that every signal returns."""

from dataclasses import dataclass

from detector.report import Finding


@dataclass(slots=True)
class Reading:
    """`score` runs from 0 to 1.

    `features` feed the classifier, so they are finite, and rates or shares rather than counts.
    A feature that cannot be known for this text is left out.
    """

    score: float
    summary: str
    features: dict[str, float]
    findings: list[Finding]
