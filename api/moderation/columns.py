"""Column types that hold the same values on SQLite and on PostgreSQL."""

import json
import re
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import DateTime, Dialect, Text, TypeDecorator

# PostgreSQL cannot store NUL, so it is spelled with a Unicode noncharacter as the escape.
_ESCAPE = "\ufdd0"
_ESCAPED = re.compile(f"{_ESCAPE}([01])")
_SURROGATE = re.compile("[\ud800-\udfff]")


def now() -> datetime:
    return datetime.now(UTC)


def well_formed(text: str) -> str:
    """Replace lone surrogates, which no encoding can hold, one for one so that offsets stay right."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def _escape(text: str) -> str:
    return well_formed(text).replace(_ESCAPE, f"{_ESCAPE}1").replace("\0", f"{_ESCAPE}0")


def _unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: "\0" if match[1] == "0" else _ESCAPE, text)


class AnyText(TypeDecorator[str]):
    """Text from outside, with any code point in it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else _escape(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else _unescape(value)


class JsonText(TypeDecorator[Any]):
    """JSON kept as text: `jsonb` refuses NUL and reorders keys."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return well_formed(json.dumps(value, ensure_ascii=False, separators=(",", ":")))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else json.loads(value)


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)
