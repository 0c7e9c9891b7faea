"""Reading the fields that the queue's forms share. The store checks their values."""

from typing import cast

from flask import request

from api.moderation import Choice, Decision, Label
from detector import InputError

_MOST_DIGITS = 9


def read_decision() -> Decision:
    form = request.form
    return Decision(
        decision=cast(Choice, form.get("decision", "")),
        label=cast(Label | None, form.get("label") or None),
        note=form.get("note", "").replace("\r\n", "\n").strip() or None,
        override="override" in form,
    )


def whole_number(name: str, value: str | None) -> int:
    if not (value and value.isascii() and value.isdigit() and len(value) <= _MOST_DIGITS):
        raise InputError(f"{name} must be a whole number.")
    return int(value)
