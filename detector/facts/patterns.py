"""Parts for patterns over an `Outline`."""

import re
import sys
from functools import cached_property


class Pattern:
    """Compiled on first use: most articles need few of them, and all together would slow the start."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def match(self, text: str, start: int = 0) -> re.Match[str] | None:
        return self._regex.match(text, start)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return self._regex.search(text, start, end)


def any_of(words: str) -> str:
    """A pattern for one of these words and its space. An underscore joins the words of a phrase."""
    return f"(?:{'|'.join(re.escape(word).replace('_', ' ') for word in words.split())}) "


def gap(most: int, *, without: str = "") -> str:
    """A pattern for as few plain words as will do, up to `most`."""
    barred = f"(?!{any_of(without)})" if without else ""
    return rf"(?:{barred}(?:[^\W\d][^ ]*|[-&/]) ){{0,{most}}}?"
