"""A place in a list: the sort key of the last item seen. Changes elsewhere in the list do not move it."""

import base64
import json
import math
from datetime import UTC, datetime

from api.moderation.records import Order
from detector.errors import InputError

Position = tuple[float | datetime, str]


def write_cursor(order: Order, position: Position) -> str:
    key, item_id = position
    plain = json.dumps([order, key.isoformat() if isinstance(key, datetime) else key, item_id])
    return base64.urlsafe_b64encode(plain.encode()).decode().rstrip("=")


def read_cursor(order: Order, cursor: str) -> Position:
    try:
        match json.loads(base64.urlsafe_b64decode(cursor + "==")):
            case ["risk", float(rank), str(item_id)] if order == "risk" and math.isfinite(rank):
                return rank, item_id
            case [made_for, str(time), str(item_id)] if made_for == order != "risk":
                return datetime.fromisoformat(time).astimezone(UTC), item_id
    except (ValueError, OverflowError, RecursionError):
        pass
    raise InputError("The cursor is not a next_cursor from a list in this order.")
