"""Limits on what is stored beside an article's text."""

import json
from typing import Any, get_args

from api.moderation.records import Choice, Decision, Label, NewItem
from detector.errors import InputError, TooLargeError

MAX_CHARS = {"external_id": 500, "author": 500, "url": 4000, "note": 10_000}
MAX_METADATA_CHARS = 64_000
MAX_METADATA_DEPTH = 20


def check_new_item(new: NewItem) -> None:
    for name in ("external_id", "author", "url"):
        check_text(name, getattr(new, name))
    if new.external_id is not None and not new.external_id.strip():
        raise InputError("external_id is empty. Leave it out, or give the article's id in your system.")
    if new.metadata is not None:
        _check_metadata(new.metadata)


def check_decision(decision: Decision) -> None:
    check_choice("decision", decision.decision, Choice)
    if decision.label is not None:
        check_choice("label", decision.label, Label)
    check_text("note", decision.note)


def check_choice(name: str, value: str, literal: Any) -> None:
    if value not in get_args(literal):
        raise InputError(f"{name} must be one of {', '.join(get_args(literal))}.")


def check_text(name: str, value: object) -> None:
    if value is None:
        return
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string.")
    if len(value) > MAX_CHARS[name]:
        raise TooLargeError(f"{name} has {len(value):,} characters; the limit is {MAX_CHARS[name]:,}.")


def _check_metadata(metadata: object) -> None:
    if not isinstance(metadata, dict):
        raise InputError("metadata must be a JSON object.")
    level: list[Any] = [metadata]
    for _ in range(MAX_METADATA_DEPTH):
        children = (value.values() if isinstance(value, dict) else value for value in level)
        level = [child for values in children for child in values if isinstance(child, dict | list)]
    if level:
        raise TooLargeError(f"metadata is nested too deeply; the limit is {MAX_METADATA_DEPTH} levels.")
    try:
        size = len(json.dumps(metadata, ensure_ascii=False, allow_nan=False))
    except (TypeError, ValueError):
        raise InputError("metadata may hold only JSON values, and no NaN or infinity.") from None
    if size > MAX_METADATA_CHARS:
        raise TooLargeError(f"metadata has {size:,} characters; the limit is {MAX_METADATA_CHARS:,}.")
