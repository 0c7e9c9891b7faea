"""What a chat leaves in pasted text: the reply's own preamble, its sign-off, and blanks to fill in."""

from collections.abc import Iterator

from detector.parse.prose import Prose
from detector.parse.sentences import Sentence
from detector.report import Finding
from detector.signals import structure_patterns as patterns

_EDGE_SENTENCES = 3
_CLOSING_SENTENCES = 5
_OPENING_CHARS = 300


def opening(text: str, start: int, end: int) -> str:
    """The first words of a span, in the form that the patterns expect."""
    return text[start : min(end, start + _OPENING_CHARS)].lower().replace("’", "'")


def chat_leftovers(prose: Prose) -> Iterator[Finding]:
    text = prose.text
    for sentence in prose.sentences[:_EDGE_SENTENCES]:
        block = prose.blocks[sentence.block]
        if sentence.start == block.content_start and (
            match := patterns.PREAMBLE.match(opening(text, sentence.start, block.end))
        ):
            last = prose.sentences[prose.sentence_index(sentence.start + match.end() - 1)]
            yield _leftover("A chatbot's reply to a request, left in before the article.", sentence, last)
            break
    for sentence in prose.sentences[-_EDGE_SENTENCES:]:
        if patterns.SIGN_OFF.match(opening(text, sentence.start, sentence.end)):
            yield _leftover("A chatbot's closing remark to its user, left in.", sentence, sentence)
    lower = text.lower()
    if any(hint in lower for hint in patterns.SELF_REFERENCE_HINTS):
        for sentence in prose.sentences:
            words = text[sentence.start : sentence.end].lower()
            # An article about chatbots may quote one.
            if (match := patterns.SELF_REFERENCE.search(words)) and not _is_quoted(words, match.start()):
                yield _leftover("A chatbot's own remark or citation code, left in.", sentence, sentence)


def placeholders(prose: Prose) -> Iterator[Finding]:
    message = "A template's blank that nobody filled in."
    for match in patterns.PLACEHOLDER.finditer(prose.text):
        yield Finding("structure", "placeholder", "warning", message, *match.span())


def wrap_up(prose: Prose) -> Finding | None:
    """A closing sentence that begins the way a model begins its summing up."""
    for sentence in prose.sentences[1:][-_CLOSING_SENTENCES:]:
        in_quote = prose.text[sentence.end - 1] in "\"”’'"
        if not in_quote and patterns.WRAP_UP.match(opening(prose.text, sentence.start, sentence.end)):
            message = "A formulaic wrap-up. News copy usually just stops when the facts run out."
            return Finding("structure", "formulaic_wrap_up", "warning", message, sentence.start, sentence.end)
    return None


def _is_quoted(sentence: str, offset: int) -> bool:
    return any(mark in sentence[:offset] for mark in ('"', "“", "‘", " '"))


def _leftover(message: str, first: Sentence, last: Sentence) -> Finding:
    return Finding("structure", "chat_leftover", "warning", message, first.start, last.end)
