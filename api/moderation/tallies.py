"""Running counts, written with the change that they count. Daily ones outlive deleted items."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, Table, select

from api.moderation.columns import now
from api.moderation.records import Decision, Item
from api.moderation.tables import daily_counts

Outcome = Literal["agreed", "false_alarm", "miss", "undecided"]


@dataclass(frozen=True)
class Day:
    """`submitted` counts revisions. `held` includes what shadow mode would have held."""

    day: date
    submitted: int
    flagged: int
    held: int
    decided: int
    overruled: int


@dataclass(frozen=True)
class Overview:
    days: list[Day]
    submitted: int
    flagged: int
    held: int
    decided: int
    agreed: int
    false_alarms: int
    misses: int
    oldest_waiting: datetime | None

    @property
    def flag_rate(self) -> float | None:
        return self.flagged / self.submitted if self.submitted else None

    @property
    def overrule_rate(self) -> float | None:
        """Among the decisions on articles about which the model took a side."""
        overruled = self.false_alarms + self.misses
        return overruled / (self.agreed + overruled) if self.agreed + overruled else None


def outcome_of(item: Item, decision: Decision) -> Outcome:
    """Whether an approval or rejection bears out the verdict. A label says more than the decision does."""
    if item.verdict in ("uncertain", "unscored"):
        return "undecided"
    if decision.label:
        by_machine = decision.label != "human"
    elif decision.decision == "reject" and item.contradictions:
        return "undecided"  # It may have been rejected for its facts.
    else:
        by_machine = decision.decision == "reject"
    if item.verdict == "human":
        return "miss" if by_machine else "agreed"
    return "agreed" if by_machine else "false_alarm"


def add_to_count(connection: Connection, table: Table, key: dict[str, Any], change: int) -> None:
    row = table.update().filter_by(**key).values(total=table.c.total + change)
    if not connection.execute(row).rowcount:
        connection.execute(table.insert(), {**key, "total": change})


def tally(connection: Connection, at: datetime, name: str, change: int = 1) -> None:
    add_to_count(connection, daily_counts, {"day": at.date(), "name": name}, change)


def read_overview(connection: Connection, days: int, oldest_waiting: datetime | None) -> Overview:
    first = now().date() - timedelta(days - 1)
    by_day: dict[date, Counter[str]] = defaultdict(Counter)
    total: Counter[str] = Counter()
    for row in connection.execute(select(daily_counts).where(daily_counts.c.day >= first)):
        by_day[row.day][row.name] = row.total
        total[row.name] += row.total
    return Overview(
        days=[_day(day, by_day[day]) for day in (first + timedelta(offset) for offset in range(days))],
        submitted=total["submitted"],
        flagged=total["flagged"],
        held=total["held"],
        decided=_decided(total),
        agreed=total["agreed"],
        false_alarms=total["false_alarm"],
        misses=total["miss"],
        oldest_waiting=oldest_waiting,
    )


def _decided(counts: Counter[str]) -> int:
    return counts["agreed"] + counts["false_alarm"] + counts["miss"] + counts["undecided"]


def _day(day: date, counts: Counter[str]) -> Day:
    overruled = counts["false_alarm"] + counts["miss"]
    return Day(day, counts["submitted"], counts["flagged"], counts["held"], _decided(counts), overruled)
