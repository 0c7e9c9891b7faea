"""One article's account of a story, in the terms by which it is compared with another."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from detector.library.clauses import split_clauses
from detector.library.entry import Entry
from detector.library.words import common_weights, term, weight
from detector.parse.article import Article
from detector.parse.dates import DateMention
from detector.parse.tokens import tokenize
from detector.report import Source

SHINGLE_WORDS = 3
_PASSAGE_MARGIN = 220


@dataclass(eq=False)
class Account:
    """`entry` is None for the article being checked; `likeness` is a trusted one's similarity to that."""

    article: Article
    entry: Entry | None = None
    likeness: float = 0.0

    @cached_property
    def terms(self) -> list[str]:
        """One for each token; empty for those that carry no meaning."""
        return list(map(term, self.article.tokens.lower))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(filter(None, self.terms))

    @cached_property
    def name_terms(self) -> frozenset[str]:
        """Terms of names. Capitals in a headline, or a title such as "Mayor", do not make one."""
        tokens = self.article.tokens
        named = Counter(
            word for name in self.article.names for word in self.terms[tokens.between(name.start, name.end)]
        )
        lower = Counter(compress(self.terms, map(str.islower, tokens.texts)))
        # The parser leaves alone a lone name that opens a sentence; a rare word always capitalised is one.
        rare = {word for word in self.counts if word not in lower and word not in common_weights()}
        return frozenset(rare | {word for word, count in named.items() if word and count > lower[word]})

    def weight(self, word: str) -> float:
        return 1.0 if word in self.name_terms else weight(word)

    @cached_property
    def vector(self) -> dict[str, float]:
        """Each term, weighted by its rarity and by how often it is used."""
        weights, names = common_weights(), self.name_terms
        return {
            word: (1.0 if word in names else weights.get(word, 1.0)) * (1 + math.log(count))
            for word, count in self.counts.items()
        }

    @cached_property
    def clauses(self) -> list[int]:
        """For each token, a number that it shares with the rest of its clause and with no other."""
        lower = self.article.tokens.lower
        numbers = [-1] * len(lower)
        for index in range(len(self.article.sentences)):
            span = self.sentence_tokens(index)
            numbers[span] = [span.start + number for number in split_clauses(lower[span])]
        return numbers

    @cached_property
    def antecedents(self) -> dict[int, range]:
        """The tokens of the name that an aside is about: "Ada Obi" for ", who left in 2001,"."""
        found: dict[int, range] = {}
        tokens, clauses = self.article.tokens, self.clauses
        for comma, word in enumerate(tokens.lower):
            if word == "," and comma and clauses[comma] > clauses[comma - 1]:
                first = comma
                while first > max(comma - 4, 0) and tokens.texts[first - 1][0].isupper():
                    first -= 1
                found.setdefault(clauses[comma], range(first, comma))
        return found

    @cached_property
    def dates_by_clause(self) -> dict[int, list[DateMention]]:
        found: dict[int, list[DateMention]] = {}
        for date in self.article.dates:
            token = bisect_right(self.article.tokens.starts, date.start) - 1
            found.setdefault(self.clauses[token], []).append(date)
        return found

    @cached_property
    def years_by_clause(self) -> dict[int, set[int]]:
        return {
            clause: {date.year for date in dates if date.year}
            for clause, dates in self.dates_by_clause.items()
        }

    @cached_property
    def years(self) -> set[int]:
        return {date.year for date in self.article.dates if date.year}

    @cached_property
    def full_names(self) -> dict[int, list[str]]:
        """By first token, the terms of each name's fullest form: both words of "Ada Obi" for a lone "Ada"."""
        starts = self.article.tokens.starts
        forms = {
            full: [*filter(None, map(term, tokenize(full).lower))]
            for full in {name.full for name in self.article.names}
        }
        found: dict[int, list[str]] = {}
        for name in self.article.names:
            found.setdefault(bisect_right(starts, name.start) - 1, []).extend(forms[name.full])
        return found

    @cached_property
    def name_counts(self) -> dict[str, float]:
        """How often each term of a name is meant, if not written."""
        meant = Counter(word for words in self.full_names.values() for word in words)
        return {word: max(meant[word], self.counts[word]) for word in self.name_terms}

    @cached_property
    def word_tokens(self) -> list[int]:
        """The token behind each of `article.words`."""
        return [index for index, token in enumerate(self.article.tokens.lower) if token[0].isalnum()]

    @cached_property
    def shingles(self) -> dict[tuple[str, ...], list[int]]:
        """Where in `article.words` each run of three words starts."""
        starts: dict[tuple[str, ...], list[int]] = {}
        for index, shingle in enumerate(shingles_of(self.article.words)):
            starts.setdefault(shingle, []).append(index)
        return starts

    def word_span(self, start: int, end: int) -> slice:
        """The part of `article.words` inside a span of the text."""
        span = self.article.tokens.between(start, end)
        return slice(bisect_left(self.word_tokens, span.start), bisect_left(self.word_tokens, span.stop))

    def sentence_tokens(self, index: int) -> slice:
        sentence = self.article.sentences[index]
        return self.article.tokens.between(sentence.start, sentence.end)

    def passage(self, start: int, end: int) -> tuple[int, int]:
        """The sentences around a span, cut at a word if they run very long."""
        article = self.article
        first = min(article.sentences[article.sentence_index(start)].start, start)
        last = max(article.sentences[article.sentence_index(end - 1)].end, end)
        inside = article.tokens.between(max(first, start - _PASSAGE_MARGIN), min(last, end + _PASSAGE_MARGIN))
        return article.tokens.starts[inside.start], article.tokens.ends[inside.stop - 1]

    def cite(self, start: int, end: int) -> Source:
        assert self.entry is not None
        start, end = self.passage(start, end)
        entry = self.entry
        return Source(entry.title, self.article.text[start:end], entry.source, entry.url, entry.published)


def shingles_of(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[offset:] for offset in range(SHINGLE_WORDS)), strict=False))
