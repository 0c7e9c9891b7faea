"""Evidence into log-odds, by the weights that `benchmarks/library_fit.py` writes."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

Evidence = dict[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@cache
def load_weights() -> dict[str, Evidence]:
    weights: dict[str, Evidence] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def weigh(question: Literal["fit", "conflict"], evidence: Evidence) -> float:
    weights = load_weights()[question]
    return sum(weights[name] * value for name, value in evidence.items() if value)
