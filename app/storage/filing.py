"""Files each pass under the one record of its damage."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from app.storage.pictures import thin_pictures
from app.storage.summary import review, summarise
from app.storage.tables import FaultRow, HistoryRow, PassRow, Placed, State
from inference.belt.grading import Footprint, Severity, mismatch
from inference.belt.layout import Layout
from inference.types import Pass, Place

_USUAL_REACH_M = 1.0
_SAME_TRIP_S = 0.6


@dataclass(frozen=True)
class Origin:
    """What produced a run's passes."""

    belt_id: int
    run: str
    source: str
    face: str
    damage_model: str
    edge_model: str
    calibration: int | None
    trip_percent: float


@dataclass(frozen=True)
class Report:
    origin: Origin
    seen: Pass
    time_zero: datetime
    """When the source's clock read zero."""
    jpeg: bytes | None


def file_pass(session: Session, layout: Layout, report: Report, picture: str | None) -> list[str]:
    """Adds or revises the pass. Returns the names of pictures that are no longer needed."""
    origin, seen = report.origin, report.seen
    row = session.scalar(select(PassRow).where(PassRow.run == origin.run, PassRow.key == seen.key))
    before = session.get(FaultRow, row.fault_id) if row else None
    if row is None:
        model = origin.edge_model if seen.kind == "offtrack" else origin.damage_model
        started = report.time_zero + timedelta(seconds=seen.start_s)
        row = PassRow(
            run=origin.run,
            key=seen.key,
            source=origin.source,
            start_s=seen.start_s,
            started=started,
            model=model,
            calibration=origin.calibration,
        )
    row.end_s, row.ended = seen.end_s, row.started + timedelta(seconds=seen.end_s - seen.start_s)
    row.label, row.score, row.from_left_share, row.length_mm, row.width_mm = (
        seen.label,
        seen.score,
        seen.from_left_share,
        seen.length_mm,
        seen.width_mm,
    )
    row.put(seen.place)
    unused = [row.picture] if picture and row.picture else []
    row.picture = picture or row.picture

    fault = _fault_for(session, layout, report, row, before)
    row.fault_id = fault.id
    row.counted = not any(other.counted for other in _same_trip(session, fault, row))
    session.add(row)
    if before and before is not fault:
        _leave(session, layout, before, fault)
    if seen.offtrack:
        fault.offtrack_mm, fault.offtrack_percent = seen.offtrack.offset_mm, seen.offtrack.percent
        fault.severity = Severity.CRITICAL if abs(seen.offtrack.percent) >= origin.trip_percent else Severity.MAJOR
    summarise(session, fault, layout)
    if seen.complete:
        review(session, fault, row)
    return unused + (thin_pictures(session, fault.id) if picture or before is not fault else [])


def _fault_for(session: Session, layout: Layout, report: Report, row: PassRow, before: FaultRow | None) -> FaultRow:
    """A revised place may belong to another record than the first guess did."""
    kind, origin = report.seen.kind, report.origin
    alone = before is not None and not before.by_hand and not _has_passes(session, before, row)
    if before and not alone:
        summarise(session, before, layout, without=row)
    if kind != "offtrack" and (place := row.place):
        choices = []
        for other in _nearby(session, layout, origin, kind, row):
            if other.place and not (alone and other is before):
                known = _footprint(other, layout.moved(other.place, -other.correction_m), kind)
                if mismatch(layout, known, _footprint(row, place, kind), same_trip=False) < 1:
                    same_trip = not other.merged_into and any(twin.own for twin in _same_trip(session, other, row))
                    choices.append((mismatch(layout, known, _footprint(row, place, kind), same_trip), other.id, other))
        if choices and min(choices)[0] < 1:
            match = min(choices)[2]
            row.own = match.merged_into is None
            return session.get_one(FaultRow, match.merged_into) if match.merged_into else match
    if before and (alone or not row.place or kind == "offtrack"):
        return before
    row.own = True
    fault = FaultRow(
        belt_id=origin.belt_id,
        kind=kind,
        label=row.label,
        face=origin.face,
        first_seen=row.started,
        last_seen=row.ended,
        state_since=row.started,
    )
    session.add(fault)
    session.flush()
    return fault


def _footprint(row: Placed, place: Place, kind: str) -> Footprint:
    return Footprint(place, (row.length_mm or 0) / 1000, row.from_left_share if kind == "damage" else None)


def _nearby(session: Session, layout: Layout, origin: Origin, kind: str, row: PassRow) -> list[FaultRow]:
    faults = select(FaultRow).where(FaultRow.belt_id == origin.belt_id)
    queries: list[Select[FaultRow]] = [faults.where(FaultRow.number == row.number)]
    if row.place and row.number in layout:
        reach_m = _USUAL_REACH_M + (row.length_mm or 0) / 2000 + 1.5 * row.place.uncertainty_m
        # Once for each side of the wrap.
        middles = [layout.loop_m(row.place) + laps * layout.length_m for laps in (-1, 0, 1)]
        middles = [middle for middle in middles if -reach_m < middle < layout.length_m + reach_m]
        queries = [faults.where(FaultRow.loop_m.between(middle - reach_m, middle + reach_m)) for middle in middles]
        queries.append(faults.where(FaultRow.reach_m > _USUAL_REACH_M - 0.1))
    found = {fault.id: fault for query in queries for fault in session.scalars(query)}
    return [
        fault
        for fault in found.values()
        if (fault.kind, fault.face) == (kind, origin.face) and fault.state != State.CUT_OUT
    ]


def _others(fault: FaultRow, row: PassRow | None) -> Select[PassRow]:
    return select(PassRow).where(PassRow.fault_id == fault.id, PassRow.id != (row and row.id))


def _has_passes(session: Session, fault: FaultRow, besides: PassRow | None = None) -> bool:
    return session.scalar(_others(fault, besides).limit(1)) is not None


def _same_trip(session: Session, fault: FaultRow, row: PassRow) -> list[PassRow]:
    latest = session.scalars(_others(fault, row).order_by(PassRow.started.desc()).limit(6))
    return [other for other in latest if is_same_trip(other, row)]


def is_same_trip(first: PassRow, second: PassRow) -> bool:
    return (
        first.run == second.run and max(first.start_s, second.start_s) < min(first.end_s, second.end_s) + _SAME_TRIP_S
    )


def _leave(session: Session, layout: Layout, old: FaultRow, new: FaultRow) -> None:
    """A record that has lost its only pass was the new one all along, and hands over what people said of it."""
    if old.by_hand or _has_passes(session, old):
        summarise(session, old, layout)
        return
    session.execute(update(HistoryRow).where(HistoryRow.fault_id == old.id).values(fault_id=new.id))
    session.execute(update(FaultRow).where(FaultRow.merged_into == old.id).values(merged_into=new.id))
    new.note = new.note or old.note
    session.delete(old)
