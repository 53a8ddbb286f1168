"""What people and stations change in the log. Each change of a fault is kept in its history."""

from datetime import UTC, datetime

from sqlalchemy import delete, literal_column, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from app.storage.news import ANNOUNCED
from app.storage.summary import change_state, is_same_trip, note_history, summarise
from app.storage.tables import BeltRow, FaultRow, PassRow, State, TrackingRow
from inference.belt.grading import severity_of
from inference.belt.layout import Layout, Resplice
from inference.errors import InputError
from inference.settings import BeltFacts
from inference.types import Place
from inference.words import tr

_LONGEST_NOTE = 10_000
_TAPE_M = 0.05
_TRACKING_VISITS = 5


def register_belt(session: Session, name: str, demo: bool, facts: BeltFacts) -> int:
    """Finds or adds the belt, and takes over the site's numbers table if that has changed."""
    if session.scalar(select(BeltRow).where(BeltRow.demo != demo).limit(1)):
        raise InputError(
            tr("this data folder holds a real belt's log; choose another one for the demo")
            if demo
            else tr("this data folder holds the demo's log; choose another one for a real belt")
        )
    gaps = [list(gap) for gap in facts.layout().gaps]
    belt = session.scalar(select(BeltRow).where(BeltRow.name == name)) or BeltRow(
        name=name, demo=demo, gaps=gaps, site_gaps=gaps
    )
    session.add(belt)
    belt.width_mm = facts.width_mm or belt.width_mm
    if gaps and gaps != belt.site_gaps:
        belt.gaps = belt.site_gaps = gaps
        layout = belt.layout
        for fault in _faults(session, belt):
            fault.settle(fault.place, layout)
        session.execute(delete(TrackingRow).where(TrackingRow.belt_id == belt.id))
    session.flush()
    return belt.id


def note_heading(session: Session, name: str, rising: bool, towards: bool) -> None:
    session.execute(update(BeltRow).where(BeltRow.name == name).values(rising=rising, towards=towards))


def note_tracking(session: Session, name: str, percents: dict[float, float]) -> None:
    """Blends one visit's off-track into each stretch's running mean."""
    belt_id = session.scalar(select(BeltRow.id).where(BeltRow.name == name))
    visits = literal_column(f"min(visits + 1, {_TRACKING_VISITS})", TrackingRow.visits.type)
    rows = insert(TrackingRow)
    blended = {
        "visits": visits,
        "percent": TrackingRow.percent + (rows.excluded.percent - TrackingRow.percent) / visits,
    }
    session.execute(
        rows.on_conflict_do_update(index_elements=["belt_id", "loop_m"], set_=blended),
        [
            {"belt_id": belt_id, "loop_m": loop_m, "percent": percent, "visits": 1}
            for loop_m, percent in percents.items()
        ],
    )


def set_state(session: Session, fault_id: int, state: State) -> None:
    fault = _fault(session, fault_id)
    # Growth counts from the size at which a person judged it.
    fault.baseline_mm = fault.size_mm
    change_state(session, fault, state, state)


def add_note(session: Session, fault_id: int, text: str) -> None:
    if len(text) > _LONGEST_NOTE:
        raise InputError(tr("a note may have up to {longest_note} characters").format(longest_note=_LONGEST_NOTE))
    fault = _fault(session, fault_id)
    fault.note = text
    note_history(session, fault, "note", text)


def correct_position(session: Session, fault_id: int, passing: Place) -> None:
    """The correction stays when later passes refine the camera's own figure."""
    fault = _fault(session, fault_id)
    belt = session.get_one(BeltRow, fault.belt_id)
    layout, place = belt.layout, _stored_place(belt, passing)
    was = layout.as_passing(fault.place, belt.rising is not False) if fault.place else None
    shift_m = layout.apart_m(fault.place, place) if fault.place else 0
    if shift_m is None:
        raise InputError(tr("without a numbers table, a position can be corrected only from the same number"))
    fault.correction_m += shift_m
    fault.settle(place, layout)
    note_history(session, fault, "position corrected", f"{_short(was)} > {_short(passing)}")


def merge(session: Session, kept_id: int, other_id: int) -> None:
    kept, other = _fault(session, kept_id), _fault(session, other_id)
    if kept is other or (kept.belt_id, kept.kind) != (other.belt_id, other.kind):
        raise InputError(tr("only two different faults of one kind on one belt can be merged"))
    rows = list(
        session.scalars(select(PassRow).where(PassRow.fault_id.in_([kept.id, other.id])).order_by(PassRow.started))
    )
    last_counted: PassRow | None = None
    for row in rows:
        row.counted = not (last_counted and is_same_trip(last_counted, row))
        last_counted = row if row.counted else last_counted
        row.own, row.fault_id = row.own and (row.fault_id == kept.id or kept.place is None), kept.id
    session.execute(update(FaultRow).where(FaultRow.merged_into == other.id).values(merged_into=kept.id))
    other.merged_into, other.passes = kept.id, 0
    kept.announced = max(kept.announced, other.announced)
    kept.first_seen, kept.note = min(kept.first_seen, other.first_seen), kept.note or other.note
    change_state(session, other, State.MERGED, "merged into", str(kept.id))
    note_history(session, kept, "merged with", str(other.id))
    summarise(session, kept, session.get_one(BeltRow, kept.belt_id).layout)


def add_by_hand(
    session: Session,
    belt_id: int,
    label: str,
    passing: Place,
    from_left_mm: float | None,
    length_mm: float | None,
    face: str,
    note: str,
) -> int:
    belt, now = session.get_one(BeltRow, belt_id), datetime.now(UTC)
    fault = FaultRow(
        belt_id=belt_id,
        kind="damage",
        label=label,
        face=face,
        first_seen=now,
        last_seen=now,
        state_since=now,
        by_hand=True,
        announced=ANNOUNCED,
        correction_m=0.0,
    )
    fault.from_left_share = from_left_mm / belt.width_mm if from_left_mm is not None and belt.width_mm else None
    fault.length_mm, fault.severity = length_mm, severity_of(label, length_mm, grown=False)
    fault.settle(_stored_place(belt, passing), belt.layout)
    session.add(fault)
    session.flush()
    change_state(session, fault, State.CONFIRMED, "added by hand")
    if note:
        add_note(session, fault.id, note)
    return fault.id


def resplice(session: Session, belt_id: int, passing: Place, removed_m: float, inserted_m: float) -> Layout:
    """The cut begins at that place and goes on in the order of passing. Returns the new table."""
    belt = session.get_one(BeltRow, belt_id)
    if not belt.layout:
        raise InputError(tr("a re-splice can be recorded only for a belt with a numbers table"))
    start = _stored_place(belt, passing)
    change = Resplice(
        belt.layout, belt.layout.moved(start, -removed_m) if belt.rising is False else start, removed_m, inserted_m
    )
    after = change.after
    for fault in _faults(session, belt):
        if not fault.place or fault.number not in change.before:
            continue
        place = change.carried(fault.place)
        fault.settle(place, after)
        if place is None and fault.state != State.MERGED:
            change_state(session, fault, State.CUT_OUT, State.CUT_OUT, _short(passing))
    # Only passes measured from a number whose gap changed, or which is gone, have moved.
    touched = [
        number
        for number, gap_m in change.before.gaps
        if number not in after or after.gap_m(number) != gap_m or number == change.start.number
    ]
    moved = select(PassRow).join(FaultRow).where(FaultRow.belt_id == belt_id)
    for row in session.scalars(moved.where(PassRow.number.in_(touched) | PassRow.number.is_(None))):
        if row.place and row.number in change.before:
            row.put(change.carried(row.place))
    belt.gaps = [list(gap) for gap in after.gaps]
    session.execute(delete(TrackingRow).where(TrackingRow.belt_id == belt_id))
    return after


def _fault(session: Session, fault_id: int) -> FaultRow:
    fault = session.get(FaultRow, fault_id)
    if fault is None or fault.merged_into:
        raise InputError(
            tr("there is no fault {fault_id}; it may have been merged into another").format(fault_id=fault_id)
        )
    return fault


def _faults(session: Session, belt: BeltRow) -> list[FaultRow]:
    return list(session.scalars(select(FaultRow).where(FaultRow.belt_id == belt.id)))


def _stored_place(belt: BeltRow, passing: Place) -> Place:
    layout = belt.layout
    if layout and passing.number not in layout:
        raise InputError(tr("this belt has no number {number}").format(number=passing.number))
    return layout.from_passing(Place(passing.number, passing.offset_m, _TAPE_M), belt.rising is not False)


def _short(place: Place | None) -> str:
    return "?" if place is None else f"{'' if place.number is None else place.number} + {place.offset_m:.2f} m".strip()
