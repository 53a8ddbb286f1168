"""Removes what is old. Each call does a small share, so that no alarm waits behind it."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, func, or_, select, true
from sqlalchemy.orm import Session, aliased

from app.storage.tables import OPEN_STATES, BeltRow, FaultRow, HistoryRow, JournalRow, MinuteRow, PassRow, State

_AT_ONCE = 100


def drop_pictures(session: Session, belt: str | None, before: datetime) -> list[str]:
    """Forgets the oldest pictures, but not an open fault's first, best or latest. Returns the files to delete."""
    other = aliased(PassRow)
    pictured = select(other.id).where(other.fault_id == PassRow.fault_id, other.picture > "").limit(1)
    is_key = or_(
        *(
            PassRow.id == pictured.order_by(order).scalar_subquery()
            for order in (other.started, other.started.desc(), other.score.desc())
        )
    )
    closed = FaultRow.state.not_in(OPEN_STATES)
    passes = (
        select(PassRow)
        .join(FaultRow)
        .where(PassRow.picture.is_not(None), PassRow.started < before, _of(belt), closed | ~is_key)
    )
    frames = select(FaultRow).where(FaultRow.frame.is_not(None), FaultRow.first_seen < before, _of(belt))
    names = []
    for fault in session.scalars(frames.order_by(FaultRow.id).limit(_AT_ONCE)):
        names.append(fault.frame or "")
        fault.frame = None
    for row in session.scalars(passes.order_by(PassRow.started).limit(_AT_ONCE)):
        names.append(row.picture or "")
        row.picture = None
    return names


def drop_records(session: Session, belt: str, before: datetime) -> tuple[int, list[str]]:
    """Closed faults that were neither seen nor changed since, and the journal. Returns a count, and files to delete."""
    stale = select(FaultRow.id).where(
        _of(belt),
        FaultRow.state.not_in((*OPEN_STATES, State.MERGED)),
        func.max(FaultRow.last_seen, FaultRow.state_since) < before,
    )
    ids = list(session.scalars(stale.limit(_AT_ONCE // 10)))
    ids += session.scalars(select(FaultRow.id).where(FaultRow.merged_into.in_(ids)))
    names = [
        *session.scalars(select(PassRow.picture).where(PassRow.fault_id.in_(ids))),
        *session.scalars(select(FaultRow.frame).where(FaultRow.id.in_(ids))),
    ]
    session.execute(delete(PassRow).where(PassRow.fault_id.in_(ids)))
    session.execute(delete(HistoryRow).where(HistoryRow.fault_id.in_(ids)))
    session.execute(delete(FaultRow).where(FaultRow.id.in_(ids)))
    lines = list(
        session.scalars(
            select(JournalRow.id).where(JournalRow.belt == belt, JournalRow.time < before).limit(10 * _AT_ONCE)
        )
    )
    session.execute(delete(JournalRow).where(JournalRow.id.in_(lines)))
    session.execute(delete(MinuteRow).where(MinuteRow.belt == belt, MinuteRow.start < before))
    return len(ids) + len(lines), [name for name in names if name]


def _of(belt: str | None) -> ColumnElement[bool]:
    return (
        true() if belt is None else FaultRow.belt_id == select(BeltRow.id).where(BeltRow.name == belt).scalar_subquery()
    )
