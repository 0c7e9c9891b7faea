"""The kinds of finding that the library gives."""

from detector.report import Finding, Severity, Source

SEVERITIES: dict[str, Severity] = {
    "library_conflict": "contradiction",
    "library_speaker": "contradiction",
    "library_possible_conflict": "warning",
    "library_developing": "warning",
    "library_disagreement": "warning",
    "library_quote_not_found": "warning",
    "library_quote_confirmed": "info",
    "library_confirmed": "info",
}
_MOST_SOURCES = 4
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def finding(kind: str, message: str, start: int, end: int, sources: list[Source]) -> Finding:
    sentence = message[0].upper() + message[1:]
    return Finding("anchors", kind, SEVERITIES[kind], sentence, start, end, tuple(sources[:_MOST_SOURCES]))


def trusted_articles(count: int, verb: str = "") -> str:
    """As in "one trusted article gives" and "two trusted articles give"."""
    phrase = f"{_COUNTS[count] if count < len(_COUNTS) else count} trusted article"
    if count == 1:
        return f"{phrase} {verb}s" if verb else phrase
    return f"{phrase}s {verb}".rstrip()
