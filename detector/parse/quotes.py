"""Quoted speech, each piece with its speaker and occasion."""

from bisect import bisect_left
from dataclasses import dataclass, field

from detector.parse.attributions import Attribution, Occasion, find_candidates, find_occasion
from detector.parse.lexicon.common import FUNCTION_WORDS
from detector.parse.lexicon.speech import NAMING_WORDS, REPORTING_CUES
from detector.parse.marks import Marked, find_marked
from detector.parse.names import Name
from detector.parse.prose import Prose
from detector.parse.referents import Referents
from detector.parse.speakers import Grammar, Speaker

__all__ = ["Quote", "Speaker", "find_speech"]

# With no verb of speech, fewer words than this in mid-sentence are a term or a scare quote.
MIN_UNATTRIBUTED_WORDS = 4
MAX_TITLE_WORDS = 12


@dataclass(slots=True)
class Quote:
    """The span includes the quote marks; `text` is what stands between them.

    A quote of several paragraphs is one `Quote` for each, and they share an `attribution`.
    """

    start: int
    end: int
    text: str
    speaker: Speaker | None
    occasion: Occasion | None = None
    attribution: Attribution | None = None
    partial: bool = False
    """A few words set into the writer's own sentence."""
    implied: bool = False
    """Nothing gives the speaker but the quote's place after another, so `speaker.name` is None."""
    nested: list["Quote"] = field(default_factory=list)
    """What the speaker quotes in turn."""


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
    linker = _Linker(prose, grammar, candidates)
    quotes = [quote for span in spans if (quote := linker.link(span))]

    attributions = [each for each in candidates + linker.added if each.direct or each.reports]
    attributions.sort(key=lambda each: each.start)
    referents = Referents(prose, grammar)
    for attribution in attributions:
        referents.resolve(attribution)
        attribution.occasion = find_occasion(prose, grammar, attribution)
    for quote in quotes:
        if quote.attribution:
            speaker, quote.occasion = quote.attribution.speaker, quote.attribution.occasion
            if speaker and quote.implied:
                speaker = Speaker(speaker.start, speaker.end, None, speaker.likely, speaker.head)
            quote.speaker = speaker
    return quotes, attributions


class _Linker:
    """Gives each span in quote marks, in order, to the attribution that it belongs to."""

    def __init__(self, prose: Prose, grammar: Grammar, candidates: list[Attribution]) -> None:
        self.prose = prose
        self.grammar = grammar
        self.by_sentence: dict[int, list[Attribution]] = {}
        for candidate in candidates:
            self.by_sentence.setdefault(candidate.sentence, []).append(candidate)
        self.unquoted: Grammar | None = None
        self.added: list[Attribution] = []
        self.last: tuple[Marked, Quote] | None = None

    def link(self, span: Marked) -> Quote | None:
        prose = self.prose
        words = span.words(prose.text)
        if not any(map(str.isalpha, words)):
            return None
        first, last = prose.sentence_index(span.start), prose.sentence_index(span.end - 1)
        opens = span.start == prose.sentences[first].start
        introduced = prose.text[max(span.start - 2, 0) : span.start].strip() in (",", ":")
        quote = Quote(span.start, span.end, words, None)
        quote.partial = not (opens or (introduced and (words[0].isupper() or self._resumes(first))))
        tag = self._tag(span, last) if opens or introduced else None
        if tag is None and self._is_title(span, words, quote.partial):
            return None
        quote.attribution = tag or self._in_sentence(span, first, last)
        if quote.attribution is None and opens and span.end < prose.sentences[last].end - 1:
            quote.partial = first == last
        if quote.attribution is None and quote.partial:
            if len(words.split()) < MIN_UNATTRIBUTED_WORDS:
                return None
            quote.attribution = self._to_subject(first)
        elif quote.attribution is None:
            self._from_context(span, quote, first, opens)
        if quote.attribution:
            quote.attribution.direct = True
        quote.nested = [
            self._nested(inner)
            for inner in span.inner
            if not self._is_title(inner, inner.words(prose.text), True)
        ]
        self.last = span, quote
        return quote

    def _resumes(self, sentence: int) -> bool:
        """The second half of `"We left," she said, "and never went back."`"""
        return (
            self.last is not None
            and not self.last[1].partial
            and self.last[0].end > self.prose.sentences[sentence].start
        )

    def _tag(self, span: Marked, sentence: int) -> Attribution | None:
        """The "she said" that follows a quote."""
        text = self.prose.text
        if text[span.end - 2] not in ",?!.…—" and text[span.end : span.end + 1] != ",":
            return None
        later = [
            each for each in self.by_sentence.get(sentence, ()) if each.start >= span.end and each.speaker
        ]
        tags = [each for each in later if each.speaker and each.speaker.start >= span.end]
        if not tags or text[span.end : span.end + 5].startswith((" and ", " but ")):
            return None
        return (
            next((each for each in tags if each.reports), tags[0])
            if tags[0].start - span.end > 25
            else tags[0]
        )

    def _in_sentence(self, span: Marked, first: int, last: int) -> Attribution | None:
        before = [each for each in self.by_sentence.get(first, ()) if each.end <= span.start]
        after = [each for each in self.by_sentence.get(last, ()) if each.start >= span.end and each.speaker]
        if before and span.start - before[-1].end <= 3 and before[-1].speaker:
            return before[-1]
        for choices in (before[::-1], after):
            if sure := next((each for each in choices if each.reports or each.direct), None):
                return sure
        return next((each for each in before[::-1] if each.speaker), before[-1] if before else None)

    def _from_context(self, span: Marked, quote: Quote, sentence: int, opens: bool) -> None:
        prose = self.prose
        if not opens:
            quote.attribution = self._to_subject(sentence)
            return
        if sentence == 0:
            return
        before = prose.sentences[sentence - 1]
        previous = (
            self.last if self.last and prose.sentence_index(self.last[0].end - 1) == sentence - 1 else None
        )
        spoken = [each for each in self.by_sentence.get(sentence - 1, ()) if each.speaker]
        same_block = before.block == span.block
        if previous and previous[1].attribution and (not previous[1].partial or not previous[0].closed):
            quote.attribution = previous[1].attribution
            trails = previous[0].end < before.end - 1
            quote.implied = previous[1].implied or not (not previous[0].closed or (same_block and trails))
        elif prose.text[before.end - 1] == ":":
            quote.attribution = spoken[-1] if spoken else self._to_subject(sentence - 1)
        elif sure := next((each for each in spoken if each.reports or each.direct), None):
            quote.attribution, quote.implied = sure, not same_block
        elif (
            same_block
            and (subject := self._subject(sentence - 1))
            and (subject.name or subject.head in ("he", "she"))
        ):
            quote.attribution, quote.implied = self._to_subject(sentence - 1), True

    def _subject(self, sentence: int) -> Speaker | None:
        phrase = self.grammar.subject(self.prose.sentence_tokens[sentence])
        return self.grammar.speaker(phrase) if phrase else None

    def _to_subject(self, sentence: int) -> Attribution | None:
        """No known verb of speech, as in `Okoro was blunt: "..."`. The subject stands in for the verb."""
        if self.added and self.added[-1].sentence == sentence:
            return self.added[-1]
        speaker = self._subject(sentence)
        if speaker is None:
            return None
        # The subject may only be the one spoken of.
        speaker.name = (
            None
            if self.prose.text.find(":", speaker.end, self.prose.sentences[sentence].end) < 0
            else speaker.name
        )
        self.added.append(Attribution(speaker.start, speaker.end, sentence, speaker, reports=False))
        return self.added[-1]

    def _is_title(self, span: Marked, words: str, partial: bool) -> bool:
        parts = words.split()
        if not parts:
            return True
        if len(parts) > MAX_TITLE_WORDS:
            return False
        tokens = self.prose.tokens
        opening = bisect_left(tokens.starts, span.start)
        before = [word for word in tokens.lower[max(opening - 2, 0) : opening] if word not in ",:"]
        if before and (
            before[-1] in NAMING_WORDS
            or before == ["so", "-"]
            or tokens.lower[max(opening - 3, 0) : opening] == ["so", "-", "called"]
        ):
            return True
        if not partial and words.endswith(("!", "?", ".")):
            return False
        capitalised = [part for part in parts if not part[0].islower()]
        in_title_case = (
            all(part in FUNCTION_WORDS for part in parts if part[0].islower()) and not parts[0][0].islower()
        )
        return in_title_case and (len(parts) == 1 or (len(capitalised) > 1 and not parts[-1][0].islower()))

    def _nested(self, span: Marked) -> Quote:
        """Its speaker is the subject of a verb of speech just before it, as in `my father said, '...'`."""
        prose = self.prose
        quote = Quote(span.start, span.end, span.words(prose.text), None)
        sentence = prose.sentence_tokens[prose.sentence_index(span.start)]
        opening = bisect_left(prose.tokens.starts, span.start)
        for verb in range(opening - 1, max(opening - 4, sentence.start), -1):
            if prose.tokens.lower[verb] in REPORTING_CUES:
                if self.unquoted is None:
                    self.unquoted = Grammar(prose, self.grammar.names, bytearray(len(prose.tokens)))
                phrase = self.unquoted.before(verb, sentence)
                quote.speaker = self.unquoted.speaker(phrase) if phrase else None
                break
        quote.partial = quote.speaker is None and not quote.text[0].isupper()
        return quote
