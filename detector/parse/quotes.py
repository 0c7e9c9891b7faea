"""Quoted speech, each piece with its speaker and occasion."""

from dataclasses import replace

from detector.parse.attributions import Attribution, find_candidates
from detector.parse.marks import find_marked
from detector.parse.names import Name
from detector.parse.occasions import find_occasion
from detector.parse.prose import Prose
from detector.parse.quote_links import Linker, Quote
from detector.parse.referents import Referents
from detector.parse.speakers import Grammar, Speaker

__all__ = ["Quote", "Speaker", "find_speech"]


def find_speech(prose: Prose, names: list[Name]) -> tuple[list[Quote], list[Attribution]]:
    """Quotes and attributions, each in order. Titles and scare quotes are left out."""
    if not prose.sentences:
        return [], []
    spans = find_marked(prose)
    quoted = bytearray(len(prose.tokens))
    with_marks: set[int] = set()
    for span in spans:
        tokens = prose.tokens.between(span.start, span.end)
        quoted[tokens] = b"\1" * (tokens.stop - tokens.start)
        first = prose.sentence_index(span.start)
        with_marks.update((first, prose.sentence_index(span.end - 1)))
        if first and prose.text[prose.sentences[first - 1].end - 1] == ":":
            with_marks.add(first - 1)
    grammar = Grammar(prose, names, quoted)
    candidates = find_candidates(prose, grammar, with_marks)
    linker = Linker(prose, grammar, candidates)
    quotes = linker.link(spans)

    attributions = [each for each in candidates + linker.added if each.direct or each.reports]
    attributions.sort(key=lambda each: each.start)
    referents = Referents(prose, grammar)
    for attribution in attributions:
        referents.resolve(attribution)
        attribution.occasion = find_occasion(prose, grammar, attribution)
    for quote in quotes:
        if quote.attribution:
            quote.speaker, quote.occasion = quote.attribution.speaker, quote.attribution.occasion
        speaker = quote.speaker
        if speaker and speaker.name and (quote.implied or _may_be_anothers(grammar, quote, speaker)):
            quote.speaker = replace(speaker, name=None)
    return quotes, attributions


def _may_be_anothers(grammar: Grammar, quote: Quote, speaker: Speaker) -> bool:
    """In `Lee said Okoro had ruled out "any cuts"`, the words may be Lee's or Okoro's."""
    between = grammar.tokens.between(speaker.end, quote.start)
    if not quote.partial or between.start >= between.stop:
        return False
    names = grammar.names_in(between.start, between.stop)
    return any(name.kind == "person" and name.full != speaker.name for name in names)
