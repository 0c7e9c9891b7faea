"""The signals that read the parse alone. `wording` also needs the model, so the detector adds it."""

from collections.abc import Callable

from detector.parse.article import Article
from detector.signals import anchors, quotes, sourcing, structure, style
from detector.signals.reading import Reading

SIGNALS: dict[str, Callable[[Article], Reading]] = {
    "sourcing": sourcing.read,
    "quotes": quotes.read,
    "structure": structure.read,
    "anchors": anchors.read,
    "style": style.read,
}


def read_signals(article: Article) -> dict[str, Reading]:
    return {name: read(article) for name, read in SIGNALS.items()}


def named_features(readings: dict[str, Reading]) -> dict[str, float]:
    """Every signal's features, as "signal.feature"."""
    return {
        f"{signal}.{name}": value
        for signal, reading in readings.items()
        for name, value in reading.features.items()
    }
