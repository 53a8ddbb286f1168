"""Derives a fault's record from its passes."""

from collections import defaultdict
from datetime import UTC, datetime
from statistics import median

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.storage.tables import FaultRow, HistoryRow, PassRow, State
from inference.belt.grading import Severity, has_grown, severity_of
from inference.belt.layout import Layout
from inference.types import Place

_RECENT_PASSES = 12
_SIZE_PASSES = 3
_SAME_TRIP_S = 0.6


def is_same_trip(first: PassRow, second: PassRow) -> bool:
    return (
        first.run == second.run and max(first.start_s, second.start_s) < min(first.end_s, second.end_s) + _SAME_TRIP_S
    )


def note_history(session: Session, fault: FaultRow, action: str, text: str = "") -> None:
    session.add(HistoryRow(fault_id=fault.id, time=datetime.now(UTC), action=action, text=text))


def change_state(session: Session, fault: FaultRow, state: State, action: str, text: str = "") -> None:
    fault.state, fault.state_since = state, datetime.now(UTC)
    note_history(session, fault, action, text)


def summarise(session: Session, fault: FaultRow, layout: Layout, without: PassRow | None = None) -> None:
    """Updates the count, times, class, size, place and severity, leaving out one pass if asked."""
    mine = [PassRow.fault_id == fault.id, *([PassRow.id != without.id] if without else [])]
    fault.passes = session.scalar(select(func.count()).where(*mine, PassRow.counted)) or 0
    latest = list(session.scalars(select(PassRow).where(*mine).order_by(PassRow.started.desc()).limit(_RECENT_PASSES)))
    if not latest:
        return
    fault.last_seen = max(row.ended for row in latest)
    fault.first_seen = min(fault.first_seen, latest[-1].started)
    fault.score, fault.model, fault.calibration = (
        max(row.score for row in latest),
        latest[0].model,
        latest[0].calibration,
    )
    own = [row for row in latest if row.own and row.counted]
    if not own or fault.kind == "offtrack":
        fault.settle(own[0].place if own else fault.place, layout)
        return
    if not fault.by_hand:
        votes: defaultdict[str, float] = defaultdict(float)
        for row in own:
            votes[row.label] += row.score
        fault.label = max(votes, key=votes.__getitem__)
    for size in ("length_mm", "width_mm", "from_left_share"):
        values = [value for row in own[:_SIZE_PASSES] if (value := getattr(row, size)) is not None]
        setattr(fault, size, median(values) if values else getattr(fault, size))
    # A rip is urgent on its first pass; it does not wait to be the median.
    if (own[0].length_mm or 0) > 2 * (fault.length_mm or 0) + 1000:
        fault.length_mm, own = own[0].length_mm, own[:1]
    places = [
        row.place
        for row in own
        if row.place and abs((row.length_mm or 0) - (fault.length_mm or 0)) < 150 + 0.3 * (fault.length_mm or 0)
    ]
    places = places or [row.place for row in own if row.place][:1]
    fault.settle(
        layout.moved(_mean_place(places, layout), fault.correction_m)
        if places
        else fault.place
        if fault.by_hand or fault.passes > 1
        else None,
        layout,
    )
    fixed = {"foreign": Severity.CRITICAL, "steel": Severity.MINOR}
    fault.severity = fixed.get(fault.kind) or severity_of(fault.label, fault.size_mm, fault.grown)


def review(session: Session, fault: FaultRow, seen: PassRow) -> str | None:
    """After a complete pass: notices growth, and reopens what was closed in vain. Says which it did."""
    size_mm = fault.size_mm
    if fault.state == State.REPAIRED and seen.started > fault.state_since:
        fault.baseline_mm = size_mm
        change_state(session, fault, State.NEW, "seen again")
        return "seen again"
    if size_mm and fault.kind == "damage" and fault.baseline_mm and has_grown(size_mm, fault.baseline_mm):
        change = f"{fault.baseline_mm:.0f} > {size_mm:.0f} mm"
        fault.grown, fault.baseline_mm = True, size_mm
        fault.severity = severity_of(fault.label, size_mm, grown=True)
        change_state(session, fault, State.NEW, "grown", change)
        return "grown"
    if fault.baseline_mm is None and fault.passes >= _SIZE_PASSES:
        fault.baseline_mm = size_mm
    return None


def _mean_place(places: list[Place], layout: Layout) -> Place:
    """The surest count most. Much of the error is the same on every lap, so the uncertainty is not averaged down."""
    surest = min(places, key=lambda place: place.uncertainty_m)
    offsets = [
        (apart_m, (place.uncertainty_m + 1e-3) ** -2)
        for place in places
        if (apart_m := layout.apart_m(surest, place)) is not None
    ]
    return layout.moved(
        surest, sum(apart_m * weight for apart_m, weight in offsets) / sum(weight for _, weight in offsets)
    )
