"""Files each pass under the one record of its damage."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from app.storage.edits import merge
from app.storage.journal import note_fault
from app.storage.news import News, announce, news_of
from app.storage.pictures import thin_pictures
from app.storage.strays import strays_of
from app.storage.summary import is_same_trip, review, summarise
from app.storage.tables import BeltRow, FaultRow, HistoryRow, PassRow, State
from inference.belt.grading import Footprint, Severity, mismatch
from inference.belt.layout import Layout
from inference.types import SPLICE, WIDTH_CHANGE, Pass, Place

_USUAL_REACH_M = 1.0
_WIDTH_CHANGE_M = 6.0
"""It is placed where it was noticed, which varies by a second's travel from lap to lap."""
_ON_THE_RUBBER = ("damage", SPLICE)
"""Only these come round again. What rides on the load is never matched to a later lap."""


@dataclass(frozen=True)
class Origin:
    """What produced a run's passes."""

    belt: str
    run: str
    source: str
    face: str
    model_for: Callable[[str], str]
    """Names the models behind a kind of fault."""
    calibration: int | None
    trip_percent: float
    replay: bool = False
    tell: Callable[[News], object] = lambda _: None
    """Called on the recorder's thread."""


@dataclass(frozen=True)
class Report:
    origin: Origin
    seen: Pass
    time_zero: datetime
    """When the source's clock read zero."""
    jpeg: bytes | None = None
    """The pass's evidence, once it has been drawn and encoded."""


@dataclass(frozen=True)
class Filed:
    fault_id: int
    news: list[News]
    unused_pictures: list[str]
    wants_frame: bool


def file_pass(session: Session, report: Report, picture: str | None) -> Filed:
    """Adds or revises the pass."""
    origin, seen = report.origin, report.seen
    belt = session.scalars(select(BeltRow).where(BeltRow.name == origin.belt)).one()
    layout = belt.layout
    row = session.scalar(select(PassRow).where(PassRow.run == origin.run, PassRow.key == seen.key))
    before = session.get(FaultRow, row.fault_id) if row else None
    if row is None:
        started = report.time_zero + timedelta(seconds=seen.start_s)
        row = PassRow(
            run=origin.run,
            key=seen.key,
            source=origin.source,
            start_s=seen.start_s,
            started=started,
            model=origin.model_for(seen.kind),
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

    fault = _fault_for(session, belt.id, layout, report, row, before)
    row.fault_id = fault.id
    row.counted = not any(other.counted for other in _same_trip(session, fault, row))
    session.add(row)
    if before and before is not fault:
        unused += _leave(session, layout, before, fault)
    known_mm, was_placed = fault.length_mm if _has_passes(session, fault, row) else None, fault.place is not None
    if seen.offtrack:
        fault.offtrack_mm, fault.offtrack_percent = seen.offtrack.offset_mm, seen.offtrack.percent
        fault.severity = Severity.CRITICAL if abs(seen.offtrack.percent) >= origin.trip_percent else Severity.MAJOR
    summarise(session, fault, layout)
    action = announce(session, fault, seen, known_mm)
    if (
        seen.complete
        and seen.kind in _ON_THE_RUBBER
        and (finding := review(session, fault, row))
        and seen.kind != SPLICE
    ):
        action = action or ("rip" if seen.is_rip and finding == "grown" else finding if fault.announced else None)
    if seen.complete and row.place and seen.kind in _ON_THE_RUBBER:
        _gather_strays(session, fault, row)
    if fault.announced and fault.place and not was_placed:
        action = action or "placed"
    position = fault.place and layout.as_passing(fault.place, belt.rising is not False)
    news = [news_of(action, seen, report.time_zero, fault.id, position)] if action else []
    for item in news:
        note_fault(session, origin.belt, origin.replay, item)
    unused += thin_pictures(session, fault.id) if picture or before is not fault else []
    shows_box = bool(seen.evidence and seen.evidence.box_xyxy)
    return Filed(fault.id, news, unused, shows_box and (fault.frame is None or fault.passes == 1))


def _fault_for(
    session: Session, belt_id: int, layout: Layout, report: Report, row: PassRow, before: FaultRow | None
) -> FaultRow:
    """A revised place may belong to another record than the first guess did."""
    kind, origin = report.seen.kind, report.origin
    alone = before is not None and not before.by_hand and not _has_passes(session, before, row)
    if before and not alone:
        summarise(session, before, layout, without=row)
    if kind in _ON_THE_RUBBER and (place := row.place):
        choices = []
        for other in _nearby(session, belt_id, layout, origin.face, kind, row):
            if other.place and not (alone and other is before):
                known = _footprint(other, layout.moved(other.place, -other.correction_m), kind)
                if mismatch(layout, known, _footprint(row, place, kind), same_trip=False) < 1:
                    same_trip = not other.merged_into and any(twin.own for twin in _same_trip(session, other, row))
                    choices.append((mismatch(layout, known, _footprint(row, place, kind), same_trip), other.id, other))
        if choices and min(choices)[0] < 1:
            match = min(choices)[2]
            row.own = match.merged_into is None
            return session.get_one(FaultRow, match.merged_into) if match.merged_into else match
    if before and (alone or not row.place or kind not in _ON_THE_RUBBER):
        return before
    row.own = True
    fault = FaultRow(
        belt_id=belt_id,
        kind=kind,
        label=row.label,
        face=origin.face,
        first_seen=row.started,
        last_seen=row.ended,
        state_since=row.started,
        state=State.LOGGED if kind == "steel" else State.NEW,
        coil=report.seen.coil,
        discharge_s=report.seen.discharge_s and report.seen.discharge_s - report.seen.end_s,
    )
    session.add(fault)
    session.flush()
    return fault


def _gather_strays(session: Session, fault: FaultRow, row: PassRow) -> None:
    earlier = _others(fault, row).where(PassRow.started < row.started).order_by(PassRow.started.desc())
    last = session.scalar(earlier.limit(1))
    if last and last.run == row.run and last.place and not is_same_trip(last, row):
        for stray in strays_of(session, fault, last.started):
            merge(session, fault.id, stray.id)


def _length_m(row: FaultRow | PassRow) -> float:
    return _WIDTH_CHANGE_M if row.label == WIDTH_CHANGE else (row.length_mm or 0) / 1000


def _footprint(row: FaultRow | PassRow, place: Place, kind: str) -> Footprint:
    return Footprint(place, _length_m(row), row.from_left_share if kind == "damage" else None)


def _nearby(session: Session, belt_id: int, layout: Layout, face: str, kind: str, row: PassRow) -> list[FaultRow]:
    faults = select(FaultRow).where(FaultRow.belt_id == belt_id)
    queries: list[Select[FaultRow]] = [faults.where(FaultRow.number == row.number)]
    if row.place and row.number in layout:
        reach_m = _USUAL_REACH_M + _length_m(row) / 2 + 1.5 * row.place.uncertainty_m
        # Once for each side of the wrap.
        middles = [layout.loop_m(row.place) + laps * layout.length_m for laps in (-1, 0, 1)]
        middles = [middle for middle in middles if -reach_m < middle < layout.length_m + reach_m]
        queries = [faults.where(FaultRow.loop_m.between(middle - reach_m, middle + reach_m)) for middle in middles]
        queries.append(faults.where(FaultRow.reach_m > _USUAL_REACH_M - 0.1))
    found = {fault.id: fault for query in queries for fault in session.scalars(query)}
    return [
        fault for fault in found.values() if (fault.kind, fault.face) == (kind, face) and fault.state != State.CUT_OUT
    ]


def _others(fault: FaultRow, row: PassRow | None) -> Select[PassRow]:
    return select(PassRow).where(PassRow.fault_id == fault.id, PassRow.id != (row and row.id))


def _has_passes(session: Session, fault: FaultRow, besides: PassRow | None = None) -> bool:
    return session.scalar(_others(fault, besides).limit(1)) is not None


def _same_trip(session: Session, fault: FaultRow, row: PassRow) -> list[PassRow]:
    latest = session.scalars(_others(fault, row).order_by(PassRow.started.desc()).limit(6))
    return [other for other in latest if is_same_trip(other, row)]


def _leave(session: Session, layout: Layout, old: FaultRow, new: FaultRow) -> list[str]:
    """A record that has lost its only pass was the new one all along, and hands over what people said of it."""
    if old.by_hand or _has_passes(session, old):
        summarise(session, old, layout)
        return []
    session.execute(update(HistoryRow).where(HistoryRow.fault_id == old.id).values(fault_id=new.id))
    session.execute(update(FaultRow).where(FaultRow.merged_into == old.id).values(merged_into=new.id))
    new.note, new.announced = new.note or old.note, max(new.announced, old.announced)
    session.delete(old)
    return [old.frame] if old.frame else []
