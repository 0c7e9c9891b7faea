"""The one place where scores become verdicts, and verdicts an action."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from detector.model.classifier import Assessment, Classifier, probability
from detector.report import Action, Finding, Passage, PassageVerdict, Verdict

_HUMAN_SHARE_OF_MIXED = 0.25


@dataclass(slots=True)
class Judgement:
    verdict: Verdict
    passages: list[Passage]


def judge(assessment: Assessment, edges: list[int], classifier: Classifier, fpr: float) -> Judgement:
    """`edges` are the offsets at which the segments start, and the end of the text."""
    sure, unsure = classifier.thresholds.at(fpr), classifier.thresholds.uncertain_at(fpr)
    marks = _mark_segments(assessment, sure, unsure, classifier.passages.ordinary)
    passages = []
    first = 0
    for mark, run in groupby(marks):
        last = first + len(list(run))
        chance = probability(float(assessment.local[first:last].mean()))
        passages.append(Passage(edges[first], edges[last], round(chance, 4), mark))
        first = last
    if len(passages) == 1:
        passages[0].ai_probability = round(probability(assessment.score), 4)

    human = sum(passage.end - passage.start for passage in passages if passage.verdict == "human")
    if "ai" in marks and human >= _HUMAN_SHARE_OF_MIXED * edges[-1]:
        return Judgement("mixed", passages)
    if assessment.score > sure:
        return Judgement("ai", passages)
    return Judgement("uncertain" if assessment.worst > unsure else "human", passages)


def _mark_segments(
    assessment: Assessment, sure: float, unsure: float, ordinary: float
) -> list[PassageVerdict]:
    stands_out = assessment.local > ordinary
    if assessment.score > sure:
        # In a text that is machine-like as a whole, one plain spot is no sign of a person: it takes a stretch.
        ai = stands_out | (assessment.lowest > ordinary)
        doubtful = assessment.lowest > ordinary - _STRETCH_MARGIN
        if not ai.any():
            ai = ~ai
    else:
        ai = stands_out & (assessment.highest > sure)
        doubtful = stands_out & ((assessment.highest > unsure) | (assessment.score > unsure))
        if assessment.score > unsure and not doubtful.any():
            doubtful = ~doubtful
    marks: list[PassageVerdict] = np.where(ai, "ai", np.where(doubtful, "uncertain", "human")).tolist()
    return marks


_STRETCH_MARGIN = 1.0


def action_for(verdict: Verdict, findings: list[Finding]) -> Action:
    if verdict == "ai":
        return "flag"
    contradicted = any(finding.severity == "contradiction" for finding in findings)
    return "pass" if verdict == "human" and not contradicted else "review"
