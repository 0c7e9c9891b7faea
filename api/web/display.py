"""Template filters: numbers, times and links as a reader wants them."""

import json
import re
from collections.abc import Callable
from datetime import UTC, datetime

from detector.plurals import counted

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)
# A unit is used from twice its length, so that "1 day" never stands for 47 hours.
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def signed(number: float) -> str:
    return f"{number:+z.1f}".replace("-", "−")


def since(moment: datetime) -> str:
    seconds = (datetime.now(UTC) - moment).total_seconds()
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return counted(int(seconds // length), unit)
    return "a minute" if seconds >= 60 else "seconds"


def is_web_address(url: str) -> bool:
    """Only these become links. Any other scheme, javascript: among them, stays text."""
    return bool(_WEB_ADDRESS.fullmatch(url))


def shorten(text: str, limit: int) -> str:
    line = " ".join(text[: 4 * limit].split())
    return line if len(line) <= limit else line[: limit - 1].rsplit(" ", 1)[0] + "…"


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


FILTERS: dict[str, Callable[..., object]] = {
    "as_text": as_text,
    "counted": counted,
    "is_web_address": is_web_address,
    "percent": percent,
    "shorten": shorten,
    "signed": signed,
    "since": since,
    "thousands": "{:,}".format,
}
