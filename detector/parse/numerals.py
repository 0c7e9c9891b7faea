"""Ordinals and Roman numerals."""

import re
from itertools import pairwise

from detector.parse.number_words import ORDINAL_SUFFIXES, ORDINALS, ROMAN_DIGITS, TENS

_ROMAN = re.compile(r"(?=.)C{0,3}(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")


def token_at(tokens: list[str], index: int) -> str:
    """The token, or an empty string beyond either end."""
    return tokens[index] if 0 <= index < len(tokens) else ""


def small_integer(token: str, digits: int) -> int | None:
    return int(token) if len(token) <= digits and token.isdecimal() else None


def ordinal_ending_at(lower: list[str], last: int) -> tuple[int, int] | None:
    """The value and first token of "63rd" or "sixty-third"."""
    token = token_at(lower, last)
    if token.endswith(ORDINAL_SUFFIXES) and (number := small_integer(token[:-2], 3)) is not None:
        return number, last
    if token not in ORDINALS:
        return None
    tens = last - 2 if token_at(lower, last - 1) == "-" else last - 1
    if ORDINALS[token] < 10 and token_at(lower, tens) in TENS:
        return TENS[lower[tens]] + ORDINALS[token], tens
    return ORDINALS[token], last


def roman_value(token: str) -> int | None:
    if not _ROMAN.fullmatch(token):
        return None
    digits = [ROMAN_DIGITS[letter] for letter in token]
    return sum(-digit if digit < following else digit for digit, following in pairwise([*digits, 0]))


def ordinal_text(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
