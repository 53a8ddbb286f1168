"""Questions to the log. Any thread or process may ask them while the station writes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Integer, Row, Select, cast, func, or_, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.storage.database import LOG_FILE, known_formats, reading_engine, stored_format
from app.storage.records import Belt, Fault, MapMark, Photo, Search, Story
from app.storage.tables import BeltRow, FaultRow, HistoryRow, PassRow, State, TrackingRow
from inference.errors import InputError
from inference.types import SPLICE, Place

_PLAIN_FIELDS = [field.name for field in fields(Fault) if field.name not in ("belt", "place")]
_FAULTS = select(
    *(getattr(FaultRow, name) for name in (*_PLAIN_FIELDS, "belt_id", "number", "offset_m", "uncertainty_m"))
)
_MOST_SIZES = 2000


def parse_numbers(text: str) -> tuple[int, int]:
    """From "37", "037", "no. 37" or a range such as "98-3"."""
    found = re.fullmatch(
        r"\s*(?:no\.?|#)?\s*(\d{1,4})\s*(?:(?:-|\u2013|~|\.\.|to)\s*(\d{1,4})\s*)?", text, re.IGNORECASE
    )
    if not found:
        raise InputError(f'"{text}" is not a belt number such as 37, or a range such as 98-3')
    return int(found[1]), int(found[2] or found[1])


class LogReader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = folder / LOG_FILE
        self._engine = reading_engine(self._file)
        self._written = False

    def belts(self) -> list[Belt]:
        """None in a log not yet written."""
        if not self._written:
            version = stored_format(self._file)
            if version and version != known_formats()[-1]:
                raise InputError(f"{self._file} is in an older format; open it in the window once to upgrade it")
            self._written = version is not None
        if not self._written:
            return []
        with self._session() as session:
            rows = session.scalars(select(BeltRow).order_by(BeltRow.id))
            return [
                Belt(row.id, row.name, row.demo, row.layout, row.rising is not False, row.towards, row.width_mm)
                for row in rows
            ]

    def faults(self, search: Search, newest: int | None = None) -> list[Fault]:
        """Oldest first, or only so many of the newest."""
        belts = self.belts()
        if not belts:
            return []
        query = _FAULTS.where(_matching(search, belts))
        with self._session() as session:
            if newest is None:
                rows = session.execute(query.order_by(FaultRow.id))
            else:
                # Choosing the ids first keeps the sort inside an index.
                chosen = select(FaultRow.id).where(_matching(search, belts)).order_by(FaultRow.id.desc()).limit(newest)
                rows = session.execute(_FAULTS.where(FaultRow.id.in_(chosen)).order_by(FaultRow.id.desc()))
            by_id = {belt.id: belt for belt in belts}
            return [_fault(row, by_id) for row in rows]

    def story(self, fault_id: int) -> Story | None:
        belts = {belt.id: belt for belt in self.belts()}
        with self._session() as session:
            row = session.execute(_FAULTS.where(FaultRow.id == fault_id)).first()
            if row is None:
                return None
            passes: Select[*tuple[Any, ...]] = (
                select(PassRow.started).where(PassRow.fault_id == fault_id).order_by(PassRow.started)
            )
            sizes = passes.add_columns(PassRow.length_mm, PassRow.width_mm).where(PassRow.own, PassRow.counted)
            if row.passes > _MOST_SIZES:
                sizes = sizes.where(func.abs(func.random()) % row.passes < _MOST_SIZES)
            photos = passes.add_columns(PassRow.score, PassRow.picture).where(PassRow.picture > "")
            family = select(FaultRow.id).where(or_(FaultRow.id == fault_id, FaultRow.merged_into == fault_id))
            history = (
                select(HistoryRow.time, HistoryRow.action, HistoryRow.text)
                .where(HistoryRow.fault_id.in_(family))
                .order_by(HistoryRow.id)
            )
            return Story(
                _fault(row, belts),
                [(time, length_mm, width_mm) for time, length_mm, width_mm in session.execute(sizes)],
                [Photo(time, score, self.folder / name) for time, score, name in session.execute(photos)],
                [(time, action, text) for time, action, text in session.execute(history)],
            )

    def map_marks(self, search: Search, belt: Belt, from_m: float, to_m: float, stretches: int = 300) -> list[MapMark]:
        """At most one mark for each of so many equal stretches."""
        stretch = cast((FaultRow.loop_m - from_m) * (stretches / max(to_m - from_m, 1e-3)), Integer)
        # Beside max(), SQLite takes the plain columns from the row that holds the maximum.
        query = select(FaultRow.loop_m, func.max(FaultRow.severity), func.count(), FaultRow.id)
        query = query.where(_matching(search, [belt]), FaultRow.loop_m.between(from_m, to_m)).group_by(stretch)
        with self._session() as session:
            return [MapMark(loop_m or 0, *rest) for loop_m, *rest in session.execute(query)]

    def splices_m(self, belt: Belt) -> list[float]:
        query = select(FaultRow.loop_m).where(FaultRow.belt_id == belt.id, FaultRow.kind == SPLICE)
        with self._session() as session:
            return [loop_m for loop_m in session.scalars(query) if loop_m is not None]

    def tracking(self, belt: Belt) -> list[tuple[float, float]]:
        """Off-track in percent of the belt's width, against metres round the loop."""
        query = (
            select(TrackingRow.loop_m, TrackingRow.percent)
            .where(TrackingRow.belt_id == belt.id)
            .order_by(TrackingRow.loop_m)
        )
        with self._session() as session:
            return [(loop_m, percent) for loop_m, percent in session.execute(query)]

    @contextmanager
    def _session(self) -> Iterator[Session]:
        try:
            with Session(self._engine) as session:
                yield session
        except DBAPIError as error:
            raise InputError(f"{self._file} cannot be read: {error.orig}") from error


def _fault(row: Row[*tuple[Any, ...]], belts: dict[int, Belt]) -> Fault:
    *plain, belt_id, number, offset_m, uncertainty_m = row
    place = None if offset_m is None else Place(number, offset_m, uncertainty_m)
    return Fault(belt=belts[belt_id], place=place, **dict(zip(_PLAIN_FIELDS, plain, strict=True)))


def _matching(search: Search, belts: list[Belt]) -> ColumnElement[bool]:
    belts = [belt for belt in belts if search.belt in (None, belt.name)]
    if search.numbers:
        matches = or_(
            FaultRow.id.is_(None), *((FaultRow.belt_id == belt.id) & _numbered(belt, *search.numbers) for belt in belts)
        )
    else:
        matches = FaultRow.belt_id.in_([belt.id for belt in belts])
    matches &= FaultRow.state.in_(search.states) if search.states else FaultRow.state != State.MERGED
    matches &= FaultRow.kind == search.kind if search.kind else FaultRow.kind != SPLICE
    if search.label:
        matches &= FaultRow.label == search.label
    if search.least_severity:
        matches &= FaultRow.severity >= search.least_severity
    if search.since:
        matches &= FaultRow.last_seen >= search.since
    if search.until:
        matches &= FaultRow.first_seen < search.until
    return matches


def _numbered(belt: Belt, first: int, last: int) -> ColumnElement[bool]:
    layout = belt.layout
    # Where numbers fall, what passes after number 37 is stored from the number before it in the table.
    stored = [
        layout.neighbour(number, -1) if number in layout and not belt.rising else number
        for number in layout.span(first, last)
    ]
    return FaultRow.number.in_(stored)
