"""Trials of a detector on changed texts: excerpts, disguises, decorations and splices."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import mean

from detector import Detector
from training import alterations
from training.corpus import Labelled
from training.metrics import Rate, rate
from training.outcomes import Outcome, score_labelled

LONG_ARTICLE, PASSAGE = 900, 300


def word_count(article: Labelled) -> int:
    return len(article.text.split())


def per_source(articles: Sequence[Labelled], label: str, most: int, *, words: int = 0) -> list[Labelled]:
    """A fixed sample, with at most so many from each source."""
    by_source = defaultdict(list)
    for article in sorted(articles, key=lambda article: article.digest):
        if article.label == label and word_count(article) >= words:
            by_source[article.source].append(article)
    return [article for source in sorted(by_source) for article in by_source[source][:most]]


def altered(detector: Detector, articles: Sequence[Labelled], alter: alterations.Alteration) -> list[Outcome]:
    copies = [replace(article, text=alter(article.text, Random(article.digest))) for article in articles]
    return score_labelled(detector, copies)


def mean_flagged(outcomes: Sequence[Outcome]) -> float:
    """The mean over sources."""
    by_source = defaultdict(list)
    for outcome in outcomes:
        by_source[outcome.article.source].append(outcome.flagged)
    return mean(map(mean, by_source.values()))


def excerpts_accused(detector: Detector, humans: Sequence[Labelled]) -> Rate:
    outcomes = altered(detector, humans, lambda text, random: alterations.excerpt(text, random, 120))
    return rate(outcome.flagged for outcome in outcomes)


def splices(
    detector: Detector, articles: Sequence[Labelled], most: int
) -> dict[str, list[tuple[bool, bool]]]:
    """By machine source, for each splice: whether it was called mixed, and whether it was also located."""
    hosts = per_source(articles, "human", 100, words=LONG_ARTICLE)
    spliced, spans = [], []
    for machine in per_source(articles, "machine", most, words=PASSAGE):
        random = Random(machine.digest)
        text, start, end = alterations.splice(random.choice(hosts).text, machine.text, random, PASSAGE)
        spliced.append(replace(machine, text=text))
        spans.append((start, end))
    results = defaultdict(list)
    for outcome, (start, end) in zip(score_labelled(detector, spliced), spans, strict=True):
        marked = [passage for passage in outcome.passages if passage.verdict == "ai"]
        inside = sum(max(min(passage.end, end) - max(passage.start, start), 0) for passage in marked)
        outside = sum(passage.end - passage.start for passage in marked) - inside
        located = inside > (end - start) / 2 and outside <= (len(outcome.article.text) - (end - start)) / 10
        mixed = outcome.verdict == "mixed"
        results[outcome.article.source].append((mixed, mixed and located))
    return results
