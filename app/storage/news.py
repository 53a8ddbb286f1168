"""Decides whether a pass is news. A known damage is not, unless it has grown."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from app.alarms.board import Detail
from app.storage.strays import doubles_of
from app.storage.summary import change_state
from app.storage.tables import FaultRow, State
from inference.belt.grading import has_grown
from inference.types import SPLICE, Pass, Place

ANNOUNCED, _ANNOUNCED_AS_RIP = 1, 2
_WORTH_AN_ALARM = 0.55
"""Stains can score up to about this. Fainter damage is logged, and alarms on the first lap that shows it clearly."""


@dataclass(frozen=True)
class News:
    action: str
    """new, rip, grown, seen again or placed."""
    kind: str
    detail: Detail

    @property
    def rule(self) -> str | None:
        """The alarm that it raises."""
        rules = {"new": "new_damage", "seen again": "new_damage", "grown": "growing_damage", "rip": "rip"}
        return (
            rules.get(self.action)
            if self.kind == "damage"
            else "foreign"
            if (self.kind, self.action) == ("foreign", "new")
            else None
        )


def news_of(action: str, seen: Pass, time_zero: datetime, fault_id: int | None, position: Place | None) -> News:
    detail = Detail(
        fault=fault_id,
        label=seen.label,
        number=position.number if position else None,
        offset_m=round(position.offset_m, 2) if position else None,
        size_mm=round(max(seen.length_mm or 0, seen.width_mm or 0)) or None,
        discharge_at=None if seen.discharge_s is None else time_zero + timedelta(seconds=seen.discharge_s),
    )
    return News(action, seen.kind, detail)


def announce(session: Session, fault: FaultRow, seen: Pass, known_mm: float | None) -> str | None:
    """Marks the fault as announced if this pass makes it new, or a rip. `known_mm` is its length on earlier laps."""
    level = _ANNOUNCED_AS_RIP if seen.is_rip else ANNOUNCED
    if seen.kind == SPLICE or fault.announced >= level:
        return None
    if seen.kind == "damage" and not seen.is_rip and seen.score < _WORTH_AN_ALARM:
        return None
    if fault.announced and known_mm and seen.length_mm and not has_grown(seen.length_mm, known_mm):
        return None  # its box wavers about the length of a rip
    if seen.kind == "damage" and seen.place is None and _has_a_double(session, fault, seen, level):
        return None  # it is announced once its place shows that it is new
    if fault.announced and fault.state != State.NEW:
        change_state(session, fault, State.NEW, "grown")
    fault.announced = level
    return "rip" if seen.is_rip else "new"


def _has_a_double(session: Session, fault: FaultRow, seen: Pass, level: int) -> bool:
    doubles = doubles_of(fault, seen.from_left_share, seen.length_mm, seen.complete)
    return session.scalar(doubles.where(FaultRow.announced >= level).limit(1)) is not None
