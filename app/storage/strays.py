"""Finds the record of a damage whose place was never learnt, as when a run ends just after it began."""

from datetime import datetime

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from app.storage.tables import FaultRow, State


def doubles_of(
    fault: FaultRow, from_left_share: float | None, length_mm: float | None, whole: bool
) -> Select[FaultRow]:
    """The other faults with that lane and about that length. One that is not `whole` in view looks shorter."""
    doubles = _in_lane(fault, from_left_share).where(FaultRow.state.not_in((State.CUT_OUT, State.REPAIRED)))
    if not length_mm:
        return doubles
    return doubles.where(
        FaultRow.length_mm.between((length_mm - 50) / 1.4, 2 * length_mm + 50 if whole else float("inf"))
    )


def strays_of(session: Session, fault: FaultRow, lap_began: datetime) -> list[FaultRow]:
    """Unplaced records that can only be this fault: a whole lap was watched since, and showed no other like them."""
    unplaced = _in_lane(fault, fault.from_left_share).where(
        FaultRow.loop_m.is_(None),
        FaultRow.offset_m.is_(None),
        FaultRow.state == State.NEW,
        FaultRow.face == fault.face,
        FaultRow.first_seen < lap_began,
        ~FaultRow.by_hand,
    )

    def placed_doubles(stray: FaultRow) -> list[FaultRow]:
        doubles = doubles_of(stray, stray.from_left_share, stray.length_mm, whole=False)
        placed = FaultRow.offset_m.is_not(None), FaultRow.merged_into.is_(None), FaultRow.face == stray.face
        return list(session.scalars(doubles.where(*placed).limit(2)))

    return [stray for stray in session.scalars(unplaced.limit(50)).all() if placed_doubles(stray) == [fault]]


def _in_lane(fault: FaultRow, from_left_share: float | None) -> Select[FaultRow]:
    return select(FaultRow).where(
        FaultRow.belt_id == fault.belt_id,
        FaultRow.kind == fault.kind,
        FaultRow.id != fault.id,
        func.abs(FaultRow.from_left_share - (from_left_share or 0)) < 0.07,
    )
