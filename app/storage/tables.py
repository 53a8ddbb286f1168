"""The log's tables. Places are stored in the order of the numbers table, as `Place` has them."""

from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any

from sqlalchemy import JSON, DateTime, Dialect, ForeignKey, Index, TypeDecorator, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from inference.belt.layout import Layout
from inference.types import Place

_shared_layout = lru_cache(32)(Layout)
"""One object for each table of numbers, or comparing two lists of faults would go through it for every fault."""


class State(StrEnum):
    NEW = "new"
    CONFIRMED = "confirmed"
    REPAIRED = "repaired"
    FALSE = "false"
    CUT_OUT = "cut out"
    LOGGED = "logged"
    """A defect on a coil, which leaves the line and is never repaired here."""
    MERGED = "merged"
    """Kept only so that later passes at its place go to the record it was merged into."""


OPEN_STATES = (State.NEW, State.CONFIRMED)


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    type_annotation_map = {datetime: UtcTime, list[Any]: JSON, dict[str, Any]: JSON}  # noqa: RUF012


class Placed:
    number: Mapped[int | None]
    offset_m: Mapped[float | None]
    uncertainty_m: Mapped[float | None]
    from_left_share: Mapped[float | None]
    length_mm: Mapped[float | None]
    width_mm: Mapped[float | None]

    @property
    def place(self) -> Place | None:
        return None if self.offset_m is None else Place(self.number, self.offset_m, self.uncertainty_m or 0)

    def put(self, place: Place | None) -> None:
        self.number, self.offset_m, self.uncertainty_m = (
            (place.number, place.offset_m, place.uncertainty_m) if place else (None,) * 3
        )

    @property
    def size_mm(self) -> float | None:
        return max(filter(None, (self.length_mm, self.width_mm)), default=None)


class BeltRow(Base):
    __tablename__ = "belts"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    demo: Mapped[bool]
    gaps: Mapped[list[Any]]
    site_gaps: Mapped[list[Any]]
    """The site file's table when it was last read; a re-splice makes `gaps` differ from it."""
    rising: Mapped[bool | None]
    towards: Mapped[bool | None]
    width_mm: Mapped[float | None]
    settings: Mapped[dict[str, Any] | None]
    """Those of its last run, without passwords, to notice changes by."""

    @property
    def layout(self) -> Layout:
        return _shared_layout(tuple((number, gap_m) for number, gap_m in self.gaps))


class FaultRow(Placed, Base):
    __tablename__ = "faults"
    __table_args__ = (
        Index("faults_by_number", "belt_id", "number"),
        Index("faults_by_reach", "belt_id", "reach_m"),
        Index("faults_on_map", "belt_id", "loop_m", "state", "kind", "severity", "label", "last_seen"),
        Index("faults_by_coil", "belt_id", "coil"),
        # An id that was on a work sheet must never come to mean another fault.
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    belt_id: Mapped[int] = mapped_column(ForeignKey("belts.id"))
    kind: Mapped[str]
    label: Mapped[str]
    face: Mapped[str]
    state: Mapped[str] = mapped_column(default=State.NEW)
    state_since: Mapped[datetime]
    severity: Mapped[int] = mapped_column(default=0)
    first_seen: Mapped[datetime]
    last_seen: Mapped[datetime]
    passes: Mapped[int] = mapped_column(default=0)
    score: Mapped[float | None]
    loop_m: Mapped[float | None]
    correction_m: Mapped[float] = mapped_column(default=0.0)
    """What a person added to the place that the camera gives."""
    reach_m: Mapped[float] = mapped_column(default=0.0)
    """How far from its place a pass of it could lie."""
    baseline_mm: Mapped[float | None]
    grown: Mapped[bool] = mapped_column(default=False)
    offtrack_mm: Mapped[float | None]
    offtrack_percent: Mapped[float | None]
    by_hand: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("faults.id"), index=True)
    note: Mapped[str] = mapped_column(default="")
    model: Mapped[str | None]
    calibration: Mapped[int | None]
    announced: Mapped[int] = mapped_column(default=0, server_default="0")
    coil: Mapped[int | None]
    discharge_s: Mapped[float | None]
    """The seconds that a foreign object had left when it was reported."""
    frame: Mapped[str | None]
    frame_box: Mapped[list[Any] | None]

    def settle(self, place: Place | None, layout: Layout) -> None:
        """Sets the place and all that follows from it."""
        self.put(place and layout.moved(place, 0))
        self.loop_m = layout.loop_m(place) if place and place.number in layout else None
        self.reach_m = (self.length_mm or 0) / 2000 + abs(self.correction_m) + 1.5 * (self.uncertainty_m or 0)


class PassRow(Placed, Base):
    __tablename__ = "passes"
    __table_args__ = (
        Index("passes_by_fault", "fault_id", "started", "counted"),
        Index("passes_by_key", "run", "key", unique=True),
        Index("passes_by_picture", "fault_id", "picture"),
        Index("passes_by_age", "started", sqlite_where=text("picture IS NOT NULL")),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    fault_id: Mapped[int] = mapped_column(ForeignKey("faults.id"))
    run: Mapped[str]
    key: Mapped[int]
    source: Mapped[str]
    start_s: Mapped[float]
    end_s: Mapped[float]
    started: Mapped[datetime]
    ended: Mapped[datetime]
    label: Mapped[str]
    score: Mapped[float]
    counted: Mapped[bool] = mapped_column(default=True)
    """False for a second piece of the same fault on the same trip."""
    own: Mapped[bool] = mapped_column(default=True)
    """False where it came through a merge, and so says nothing of the fault's place or size."""
    picture: Mapped[str | None]
    model: Mapped[str]
    calibration: Mapped[int | None]


class HistoryRow(Base):
    __tablename__ = "history"

    id: Mapped[int] = mapped_column(primary_key=True)
    fault_id: Mapped[int] = mapped_column(ForeignKey("faults.id"), index=True)
    time: Mapped[datetime]
    action: Mapped[str]
    text: Mapped[str]


class TrackingRow(Base):
    """The recent off-track of one stretch of the loop."""

    __tablename__ = "tracking"

    belt_id: Mapped[int] = mapped_column(ForeignKey("belts.id"), primary_key=True)
    loop_m: Mapped[float] = mapped_column(primary_key=True)
    percent: Mapped[float]
    visits: Mapped[int]


class JournalRow(Base):
    """What happened, in order. It is also the plant link's outbox, so an id is never used twice."""

    __tablename__ = "journal"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    belt: Mapped[str]
    time: Mapped[datetime] = mapped_column(index=True)
    subject: Mapped[str]
    """An alarm's rule, "fault" or "settings"."""
    action: Mapped[str]
    detail: Mapped[dict[str, Any]]
    text: Mapped[str]
    replay: Mapped[bool]
    """From the demo or a recording."""


class AlarmRow(Base):
    __tablename__ = "alarms"

    belt: Mapped[str] = mapped_column(primary_key=True)
    replay: Mapped[bool] = mapped_column(primary_key=True)
    rule: Mapped[str] = mapped_column(primary_key=True)
    state: Mapped[dict[str, Any]]


class OutboxRow(Base):
    """The last line of the journal that the broker has taken."""

    __tablename__ = "outboxes"

    belt: Mapped[str] = mapped_column(primary_key=True)
    journal_id: Mapped[int]


class MinuteRow(Base):
    """How well one minute was watched. A minute without a row was not watched at all."""

    __tablename__ = "minutes"

    belt: Mapped[str] = mapped_column(primary_key=True)
    start: Mapped[datetime] = mapped_column(primary_key=True)
    seeing_s: Mapped[float]
    travel: Mapped[float]
    missed: Mapped[float]
    leftmost_percent: Mapped[float | None]
    rightmost_percent: Mapped[float | None]


class CoilRow(Base):
    __tablename__ = "coils"

    belt: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    started: Mapped[datetime]
    length_m: Mapped[float | None]
