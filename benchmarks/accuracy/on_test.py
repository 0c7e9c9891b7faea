"""Measures of a finished model on the test half."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.accuracy import trials
from detector import Detector
from training.alterations import DECORATIONS, EVASIONS
from training.corpus import Labelled
from training.evaluation import evaluate, with_label
from training.metrics import rate
from training.outcomes import Outcome, score_labelled
from training.plots import save_plots


def measure_on_test(detector: Detector, test: Sequence[Labelled], plots: Path) -> dict[str, Any]:
    outcomes = score_labelled(detector, test)
    results = evaluate(outcomes)
    save_plots(outcomes, results, plots)
    machines, humans = trials.per_source(test, "machine", 100), trials.per_source(test, "human", 200)
    evasions = {"None": lambda text, _: text, **EVASIONS}
    spliced = trials.splices(detector, test, 60)
    return results | {
        "model": detector.model_id,
        "fpr": detector.check_fpr(None),
        "caught_by_default": trials.mean_flagged(with_label(outcomes, "machine")),
        "excerpts": trials.excerpts_accused(detector, trials.per_source(test, "human", len(test), words=150)),
        "evasions": {
            name: trials.mean_flagged(trials.altered(detector, machines, alter))
            for name, alter in evasions.items()
        },
        "decorations": {
            name: rate(outcome.flagged for outcome in trials.altered(detector, humans, alter))
            for name, alter in DECORATIONS.items()
        },
        "splices": {
            "count": sum(map(len, spliced.values())),
            "mixed": mean(mean(mixed for mixed, _ in trial) for trial in spliced.values()),
            "located": mean(mean(located for _, located in trial) for trial in spliced.values()),
        },
        "findings": _finding_rates(outcomes),
    }


def _finding_rates(outcomes: Sequence[Outcome]) -> list[tuple[str, str, str, float, float]]:
    sides = [with_label(outcomes, label) for label in ("human", "machine")]
    human, machine = (Counter(kind for outcome in side for kind in outcome.finding_kinds) for side in sides)
    return [
        (*kind, human[kind] / len(sides[0]), machine[kind] / len(sides[1]))
        for kind in sorted(human + machine)
    ]
