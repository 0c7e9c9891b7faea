"""How much of one statement only its speaker could have said."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

from detector.parse.article import Article
from detector.parse.quotes import Quote
from detector.signals import quotes_phrases as listed
from detector.signals.phrases import Phrases

_PLATITUDES = Phrases(listed.PLATITUDES)
_SPOKEN_TURNS = Phrases(listed.SPOKEN_TURNS)
# An editor's cut or insertion, a masked oath, or a false start ("it was — it was").
_TRANSCRIBED = re.compile(r"\.\.\.|\. \. \.|…|\[[^\]]{1,40}\](?!\()|\*\*|[—–] ?(?:I|it|we|he|she|they)\b")

# Fewer words are too few to call specific or generic.
MIN_WORDS = 7
# Shares of concrete words. Under the first, a quote says nothing; over the second, a cliché is trimming.
_HOLLOW, _SOLID = 0.16, 0.4
# A name that the article repeats this often is its subject: anyone inventing a quote would use it.
_SUBJECT_MENTIONS = 4


@dataclass(slots=True)
class Statement:
    """The quotes that share one attribution, and what is in them."""

    quotes: list[Quote] = field(default_factory=list)
    words: int = 0
    details: list[str] = field(default_factory=list)
    """Names, figures and dates, as written."""
    concrete: int = 0
    abstractions: int = 0
    speech_marks: int = 0
    platitudes: list[str] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        return self.words >= MIN_WORDS and not all(quote.partial for quote in self.quotes)

    @property
    def is_generic(self) -> bool:
        if not self.is_full or self.details or self.speech_marks:
            return False
        if self.concrete <= _HOLLOW * self.words:
            return True
        return self.is_stock and self.concrete < _SOLID * self.words

    @property
    def is_stock(self) -> bool:
        stock = 2 * len(self.platitudes) + self.abstractions
        return stock >= 2 and 20 * stock >= self.words

    @property
    def specificity(self) -> float:
        """From 0 to 1."""
        words = max(self.words, MIN_WORDS)
        content = min(len(self.details), 2) / 2 * 0.4 + min(self.concrete / words / 0.35, 1) * 0.45
        voice = 0.25 * bool(self.speech_marks) - 0.15 * len(self.platitudes) - 2 * self.abstractions / words
        return min(max(0.1 + content + voice, 0.0), 1.0)


def find_statements(article: Article) -> list[Statement]:
    if not article.quotes:
        return []
    mentions = Counter(name.full for name in article.names)
    spans = [(name.start, name.end) for name in article.names if mentions[name.full] < _SUBJECT_MENTIONS]
    spans += [(figure.start, figure.end) for figure in article.figures if figure.unit or figure.value > 10]
    spans += [(date.start, date.end) for date in article.dates]
    spans.sort()
    statements: list[Statement] = []
    last: Quote | None = None
    for quote in article.quotes:
        if (
            last is None
            or quote.attribution is None
            or quote.implied
            or quote.attribution is not last.attribution
        ):
            statements.append(Statement())
        inside = spans[bisect_left(spans, (quote.start, 0)) : bisect_left(spans, (quote.end, 0))]
        _add(statements[-1], quote, article, [article.text[start:end] for start, end in inside])
        last = quote
    return statements


def _add(statement: Statement, quote: Quote, article: Article, details: list[str]) -> None:
    tokens = article.tokens
    span = tokens.between(quote.start, quote.end)
    lower = tokens.lower[span]
    words = [word for word in lower if word[0].isalnum()]
    statement.quotes.append(quote)
    statement.words += len(words)
    statement.details += details
    statement.concrete += len(words) - sum(map(listed.BLAND.__contains__, words))
    statement.abstractions += sum(map(listed.ABSTRACTIONS.__contains__, words))
    statement.speech_marks += (
        sum(map(listed.FILLERS.__contains__, words))
        + len(_SPOKEN_TURNS.find(lower))
        + len(_TRANSCRIBED.findall(quote.text))
        + len(quote.nested)
    )
    statement.platitudes += [
        article.text[tokens.starts[span.start + first] : tokens.ends[span.start + last]]
        for first, last in _PLATITUDES.find(lower)
    ]
