"""Questions to the log. Any thread or process may ask them while the station writes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import ColumnElement, Integer, Row, Select, cast, func, or_, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.alarms.board import Alarm, Detail
from app.storage.database import LOG_FILE, copy_log, known_formats, reading_engine, stored_format, upgrade
from app.storage.records import FAULT, Belt, Coil, Fault, Finding, JournalLine, MapMark, Minute, Photo, Search, Story
from app.storage.tables import (
    AlarmRow,
    BeltRow,
    CoilRow,
    FaultRow,
    HistoryRow,
    JournalRow,
    MinuteRow,
    OutboxRow,
    PassRow,
    State,
    TrackingRow,
)
from inference.belt.layout import MOST_NUMBERS
from inference.errors import InputError
from inference.types import SPLICE, Place
from inference.words import tr

_PLAIN_FIELDS = [field.name for field in fields(Fault) if field.name not in ("belt", "place")]
_FAULTS = select(
    *(getattr(FaultRow, name) for name in (*_PLAIN_FIELDS, "belt_id", "number", "offset_m", "uncertainty_m"))
)
_MOST_SIZES = 2000


def parse_numbers(text: str) -> tuple[int, int]:
    """From "37", "037", "no. 37" or a range such as "98-3"."""
    found = re.fullmatch(
        r"\s*(?:no\.?|#)?\s*(\d{1,7})\s*(?:(?:-|\u2013|~|\.\.|to)\s*(\d{1,7})\s*)?", text, re.IGNORECASE
    )
    if not found:
        raise InputError(tr('"{text}" is not a belt number such as 37, or a range such as 98-3').format(text=text))
    return int(found[1]), int(found[2] or found[1])


class LogReader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._file = folder / LOG_FILE
        self._engine = reading_engine(self._file)
        self._written = False

    def belts(self) -> list[Belt]:
        """None in a log not yet written."""
        if not self._is_written():
            return []
        with self._session() as session:
            return [
                Belt(
                    row.id,
                    row.name,
                    row.demo,
                    row.layout,
                    row.rising is not False,
                    row.towards,
                    row.width_mm,
                    (row.settings or {}).get("profile") == "strip",
                )
                for row in session.scalars(select(BeltRow).order_by(BeltRow.id))
            ]

    def faults(self, search: Search, newest: int | None = None) -> list[Fault]:
        return list(self.each_fault(search, newest))

    def each_fault(self, search: Search, newest: int | None = None) -> Iterator[Fault]:
        """Oldest first, or only so many of the newest. A whole log held at once slows the window's collections."""
        belts = self.belts()
        if not belts:
            return
        if newest is None:
            query = _FAULTS.where(_matching(search, belts)).order_by(FaultRow.id)
        else:
            # Choosing the ids first keeps the sort inside an index.
            chosen = select(FaultRow.id).where(_matching(search, belts)).order_by(FaultRow.id.desc()).limit(newest)
            query = _FAULTS.where(FaultRow.id.in_(chosen)).order_by(FaultRow.id.desc())
        by_id = {belt.id: belt for belt in belts}
        with self._session() as session:
            for row in session.execute(query.execution_options(yield_per=500)):
                yield _fault(row, by_id)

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

    def journal(
        self,
        belt: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        newest: int | None = None,
    ) -> list[JournalLine]:
        """Of alarms and settings, newest first."""
        query = select(JournalRow).where(JournalRow.subject != FAULT).order_by(JournalRow.id.desc()).limit(newest)
        limits = belt and JournalRow.belt == belt, since and JournalRow.time >= since, until and JournalRow.time < until
        return self._lines(query.where(*(limit for limit in limits if isinstance(limit, ColumnElement))))

    def journal_after(self, belt: str, journal_id: int, most: int) -> list[JournalLine]:
        """Everything, oldest first."""
        query = select(JournalRow).where(JournalRow.belt == belt, JournalRow.id > journal_id)
        return self._lines(query.order_by(JournalRow.id).limit(most))

    def published_id(self, belt: str) -> int:
        """A link that has never run begins with what happens from now on."""
        with self._session() as session:
            outbox = session.get(OutboxRow, belt)
            return outbox.journal_id if outbox else session.scalar(select(func.max(JournalRow.id))) or 0

    def alarms(self, belt: str, replay: bool) -> tuple[list[Alarm], list[JournalLine]]:
        """As they were left, and the news of faults that came after their last change."""
        mine = JournalRow.belt == belt, JournalRow.replay == replay
        last_alarm = select(JournalRow.id).where(*mine, JournalRow.action.startswith("raised"))
        with self._session() as session:
            states = session.scalars(select(AlarmRow.state).where(AlarmRow.belt == belt, AlarmRow.replay == replay))
            alarms = [Alarm.model_validate(state) for state in states]
            after = session.scalar(last_alarm.order_by(JournalRow.id.desc()).limit(1)) or 0
        news = select(JournalRow).where(*mine, JournalRow.subject == FAULT, JournalRow.id > after)
        return alarms, self._lines(news.order_by(JournalRow.id.desc()).limit(20))[::-1]

    def minutes(self, belt: str, since: datetime, until: datetime) -> list[Minute]:
        query = select(*(getattr(MinuteRow, field.name) for field in fields(Minute))).where(
            MinuteRow.belt == belt, MinuteRow.start >= since.replace(second=0, microsecond=0), MinuteRow.start < until
        )
        with self._session() as session:
            return [Minute(*row) for row in session.execute(query.order_by(MinuteRow.start))]

    def coils(self, belt: str, newest: int = 500) -> list[Coil]:
        query = select(CoilRow).where(CoilRow.belt == belt).order_by(CoilRow.number.desc()).limit(newest)
        with self._session() as session:
            return [Coil(row.number, row.started, row.length_m) for row in session.scalars(query)]

    def findings(self, belt: str, kinds: tuple[str, ...], newest: int) -> list[Finding]:
        """Those marked false come first, since a model learns most from them."""
        query = (
            select(FaultRow).join(BeltRow).where(BeltRow.name == belt, FaultRow.kind.in_(kinds), FaultRow.frame > "")
        )
        query = query.order_by(FaultRow.state != State.FALSE, FaultRow.id.desc()).limit(newest)
        with self._session() as session:
            return [
                Finding(row.id, row.label, row.state, row.first_seen, self.folder / row.frame, tuple(row.frame_box))
                for row in session.scalars(query)
                if row.frame and row.frame_box
            ]

    def _lines(self, query: Select[JournalRow]) -> list[JournalLine]:
        if not self._is_written():
            return []
        with self._session() as session:
            return [
                JournalLine(
                    row.id,
                    row.belt,
                    row.time,
                    row.subject,
                    row.action,
                    Detail.model_validate(row.detail),
                    row.text,
                    row.replay,
                )
                for row in session.scalars(query)
            ]

    def _is_written(self) -> bool:
        if not self._written and (version := stored_format(self._file)):
            if version != known_formats()[-1]:
                # Only a writer may migrate a log, so a reader makes do with a migrated copy.
                self._scratch = TemporaryDirectory(prefix="beltwatch-")
                copy_log(self._file, copy := Path(self._scratch.name, LOG_FILE))
                upgrade(copy)
                self._engine = reading_engine(copy)
            self._written = True
        return self._written

    @contextmanager
    def _session(self) -> Iterator[Session]:
        try:
            with Session(self._engine) as session:
                yield session
        except DBAPIError as error:
            raise InputError(tr("{file} cannot be read: {cause}").format(file=self._file, cause=error.orig)) from error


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
    if search.coil is not None:
        matches &= FaultRow.coil == search.coil
    if search.ids is not None:
        matches &= FaultRow.id.in_(search.ids)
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
    if belt.is_strip:
        return FaultRow.coil.between(first, last)
    layout = belt.layout
    # Where numbers fall, what passes after number 37 is stored from the number before it in the table.
    stored = [
        layout.neighbour(number, -1) if number in layout and not belt.rising else number
        for number in layout.span(min(first, MOST_NUMBERS), min(last, MOST_NUMBERS))
    ]
    return FaultRow.number.in_(stored)
