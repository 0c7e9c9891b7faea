"""Webhook messages, written in the transaction of the change that they announce."""

from typing import Any, Literal, get_args

from sqlalchemy import Connection, select

from api.moderation.ids import new_id
from api.moderation.records import Event, Item
from api.moderation.rows import without_text
from api.moderation.tables import deliveries, endpoints

MessageType = Literal["item.scored", "item.decided"]
MESSAGE_TYPES: tuple[MessageType, ...] = get_args(MessageType)

_KEPT_AFTER_DELETION = ("id", "external_id", "status", "revision", "version", "verdict", "action", "decision")


def enqueue(
    connection: Connection, type: MessageType, item: Item, event: Event, report: dict[str, Any]
) -> None:
    live = select(endpoints.c.id, endpoints.c.types).where(endpoints.c.disabled_at.is_(None))
    receivers = [row.id for row in connection.execute(live) if type in row.types]
    if not receivers:
        return
    data = item.to_dict() | {"report": without_text(report)}
    if type == "item.decided":
        data |= {"decision": event.decision, "note": event.note}
    message = {
        "item_id": item.id,
        "type": type,
        "state": "pending",
        "attempts": 0,
        "created_at": event.at,
        "next_attempt_at": event.at,
        "payload": {"type": type, "timestamp": event.at.isoformat(), "data": data},
    }
    rows = [message | {"id": new_id("msg"), "endpoint_id": receiver} for receiver in receivers]
    connection.execute(deliveries.insert(), rows)


def scrub(connection: Connection, item_id: str) -> None:
    """A deleted item's messages still go out, but with nothing that anyone wrote."""
    for row in connection.execute(
        select(deliveries.c.id, deliveries.c.payload).filter_by(item_id=item_id)
    ).all():
        data = {name: value for name, value in row.payload["data"].items() if name in _KEPT_AFTER_DELETION}
        payload = row.payload | {"data": data | {"deleted": True}}
        connection.execute(deliveries.update().filter_by(id=row.id), {"payload": payload})
