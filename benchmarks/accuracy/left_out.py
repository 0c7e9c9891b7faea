"""Measures on the training half, each with experts that never saw the source in question."""

from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.accuracy.trials import per_source
from detector import Detector
from detector.model.classifier import Classifier
from training.adaptation import adapt_model
from training.corpus import Labelled
from training.design import FOLDS
from training.fit import CrossFit
from training.metrics import rate
from training.outcomes import Outcome, score_labelled

GROUPS: dict[str, Callable[[Labelled], bool]] = {
    "Human listicles": lambda a: a.label == "human" and a.slice == "listicle",
    "Human essays by learners of English": lambda a: a.source == "liang2023" and a.slice == "non-native",
    "Human essays by school pupils": lambda a: a.slice == "student",
    "Human news from India and Pakistan": lambda a: a.slice == "non-native" and a.source != "liang2023",
    "Human news of 2023-26": lambda a: a.label == "human" and a.slice == "recent",
    "Human text that a model polished": lambda a: a.label == "mixed" and a.task == "polish",
    "Machine text, paraphrased": lambda a: a.label == "machine" and a.task == "paraphrase",
    'Machine text, "humanized"': lambda a: a.label == "machine" and a.task == "humanize",
}
_MOST_PER_GROUP = 1000
_SITE_ARTICLES = 150
_SITES = 3


def fold_detectors(fit: CrossFit, model: Classifier) -> list[Detector]:
    return [Detector(fit.leaving_out(fold, model), f"fold-{fold}") for fold in range(FOLDS)]


def in_fold(fit: CrossFit, articles: Sequence[Labelled], fold: int) -> list[Labelled]:
    return [article for article in articles if fit.design.source_folds.get(article.source) == fold]


def measure_groups(fit: CrossFit, model: Classifier, train: Sequence[Labelled]) -> dict[str, dict[str, Any]]:
    detectors = fold_detectors(fit, model)
    results = {}
    for title, belongs in GROUPS.items():
        members = sorted(filter(belongs, train), key=lambda article: article.digest)[:_MOST_PER_GROUP]
        outcomes = [
            outcome
            for fold, detector in enumerate(detectors)
            for outcome in score_labelled(detector, in_fold(fit, members, fold))
        ]
        results[title] = {
            "flagged": rate(outcome.flagged for outcome in outcomes),
            "uncertain": rate(outcome.verdict == "uncertain" for outcome in outcomes),
        }
    return results


def measure_adaptation(fit: CrossFit, model: Classifier, train: Sequence[Labelled]) -> list[dict[str, Any]]:
    """Each site pairs a left-out machine source that the model finds hard with a left-out human source."""
    candidates = []
    for fold, detector in enumerate(fold_detectors(fit, model)):
        articles = in_fold(fit, train, fold)
        machines = _by_source(per_source(articles, "machine", 2 * _SITE_ARTICLES))
        for members in machines.values():
            if members[0].era == "current" and len(members) >= _SITE_ARTICLES + 50:
                before = score_labelled(detector, members[_SITE_ARTICLES:])
                candidates.append((_flagged(before)["rate"], detector, members, articles))
    results = []
    for _, detector, machine, articles in sorted(candidates, key=lambda entry: entry[0])[:_SITES]:
        humans = _by_source(per_source(articles, "human", 3 * _SITE_ARTICLES))
        own = humans.pop(max(humans, key=lambda source: (len(humans[source]), source)))
        adapted = Detector(
            adapt_model(detector.classifier, machine[:_SITE_ARTICLES] + own[:_SITE_ARTICLES]), ""
        )
        trials = {
            "machine": machine[_SITE_ARTICLES:],
            "human": own[_SITE_ARTICLES:],
            "elsewhere": [article for members in humans.values() for article in members[:250]],
        }
        changes = {
            name: [_flagged(score_labelled(judge, members)) for judge in (detector, adapted)]
            for name, members in trials.items()
        }
        results.append({"site": f"{machine[0].source} + {own[0].source}", **changes})
    return results


def _flagged(outcomes: Sequence[Outcome]) -> Any:
    return rate(outcome.flagged for outcome in outcomes)


def _by_source(articles: Sequence[Labelled]) -> dict[str, list[Labelled]]:
    sources = dict.fromkeys(article.source for article in articles)
    return {source: [article for article in articles if article.source == source] for source in sources}
