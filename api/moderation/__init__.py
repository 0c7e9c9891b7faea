"""The moderation queue: items, decisions, keys and webhooks, on SQLite or PostgreSQL."""

from api.moderation.errors import ConflictError, NotFoundError, StoreError, StoreUnavailableError
from api.moderation.items import AUDIT_SAMPLE
from api.moderation.keys import ApiKey, Role, hash_token
from api.moderation.policy import Policy
from api.moderation.records import (
    WAITING,
    BulkResult,
    Choice,
    Decision,
    Event,
    Filter,
    Item,
    Label,
    NewItem,
    Order,
    Page,
    Revision,
    Status,
)
from api.moderation.store import Store
from api.moderation.tallies import Day, Overview
from api.moderation.webhooks import Delivery, Endpoint
from api.moderation.worker import Worker

__all__ = [
    "AUDIT_SAMPLE",
    "WAITING",
    "ApiKey",
    "BulkResult",
    "Choice",
    "ConflictError",
    "Day",
    "Decision",
    "Delivery",
    "Endpoint",
    "Event",
    "Filter",
    "Item",
    "Label",
    "NewItem",
    "NotFoundError",
    "Order",
    "Overview",
    "Page",
    "Policy",
    "Revision",
    "Role",
    "Status",
    "Store",
    "StoreError",
    "StoreUnavailableError",
    "Worker",
    "hash_token",
]
