"""What waits for a moderator, and how long items are kept."""

from dataclasses import asdict, dataclass
from typing import Any, get_args

from sqlalchemy import Connection

from api.moderation.settings import read_setting, write_setting
from detector.errors import InputError
from detector.report import UnscoredReason

UNSCORED: tuple[str, ...] = get_args(UnscoredReason)
REASONS = ("ai", "mixed", "uncertain", "human", *UNSCORED, "contradiction")
MAX_RETENTION_DAYS = 36_500


@dataclass(frozen=True, kw_only=True)
class Policy:
    """By default it holds every article whose report's `action` is not `pass`."""

    hold: tuple[str, ...] = tuple(reason for reason in REASONS if reason != "human")
    shadow: bool = False
    audit_rate: float = 0.02
    retention_days: int | None = None

    def __post_init__(self) -> None:
        if unknown := [reason for reason in self.hold if reason not in REASONS]:
            raise InputError(f"Cannot hold items for {unknown[0]!r}. Choose from {', '.join(REASONS)}.")
        if not 0 <= self.audit_rate <= 1:
            raise InputError("The audit rate is a share, from 0 to 1.")
        if self.retention_days is not None and not 1 <= self.retention_days <= MAX_RETENTION_DAYS:
            raise InputError(f"The retention period runs from 1 to {MAX_RETENTION_DAYS:,} days.")

    def reasons_to_hold(self, report: dict[str, Any], contradictions: int) -> list[str]:
        found = [report["unscored_reason"] or report["verdict"]]
        if contradictions:
            found.append("contradiction")
        return [reason for reason in found if reason in self.hold]


def parse_reasons(listed: str) -> tuple[str, ...]:
    """From "ai, unscored" or "none" to a policy's `hold`."""
    shorthand = {"unscored": UNSCORED, "none": ()}
    names = listed.lower().replace(",", " ").split()
    return tuple(dict.fromkeys(reason for name in names for reason in shorthand.get(name, (name,))))


def read_policy(connection: Connection) -> Policy:
    stored = read_setting(connection, "policy")
    return Policy() if stored is None else Policy(**stored | {"hold": tuple(stored["hold"])})


def write_policy(connection: Connection, policy: Policy) -> None:
    write_setting(connection, "policy", asdict(policy))
