"""The log's only writer, on a thread of its own."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import literal_column
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.storage.database import LOG_FILE, writing_engine
from app.storage.filing import Report, file_pass
from app.storage.pictures import store_picture
from app.storage.reader import LogReader
from app.storage.tables import BeltRow, TrackingRow
from inference.errors import InputError

_log = logging.getLogger(__name__)
_MOST_WAITING_PICTURES = 300
_TRACKING_VISITS = 5

P = ParamSpec("P")
T = TypeVar("T")


class FolderInUseError(InputError):
    """Another program is writing to the data folder."""


class Recorder:
    def __init__(self, folder: Path) -> None:
        self.reader = LogReader(folder)
        self.revision = 0
        """Goes up with every change, so that a view knows when to ask again."""
        self.problem: str | None = None
        """Why passes are waiting instead of being written."""
        self._folder = folder
        self._lock = FileLock(folder / "writer.lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise FolderInUseError(f"another Beltwatch is already writing to {folder}") from None
        except OSError as error:
            raise InputError(f"the data folder {folder} cannot be used: {error.strerror}") from error
        try:
            self._engine = writing_engine(folder / LOG_FILE)
        except (InputError, DBAPIError) as error:
            self._lock.release()
            raise InputError(
                f"{folder} cannot be written to: {error.orig}" if isinstance(error, DBAPIError) else error
            ) from error
        self._thread = ThreadPoolExecutor(1, "record")
        self._waiting: dict[tuple[str, int], Report] = {}
        self._waiting_guard = threading.Lock()

    def submit(self, edit: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Runs the edit in one transaction, after everything submitted before it."""
        return self._thread.submit(self._transaction, lambda session: edit(session, *args, **kwargs))

    def record(self, reports: list[Report]) -> None:
        """Never waits. What cannot be written now is tried again with the next call."""
        with self._waiting_guard:
            for report in reports:
                key = report.origin.run, report.seen.key
                earlier = self._waiting.get(key)
                jpeg = report.jpeg if len(self._waiting) < _MOST_WAITING_PICTURES else None
                self._waiting[key] = replace(report, jpeg=jpeg or (earlier.jpeg if earlier else None))
            if self._waiting:
                self._thread.submit(self._write_waiting)

    def close(self) -> None:
        self.record([])
        self._thread.shutdown()
        self._engine.dispose()
        self._lock.release()

    def _transaction(self, work: Callable[[Session], T]) -> T:
        try:
            with Session(self._engine) as session, session.begin():
                result = work(session)
        except DBAPIError as error:
            raise InputError(f"the log cannot be written: {error.orig}") from error
        self.revision += 1
        return result

    def _write_waiting(self) -> None:
        with self._waiting_guard:
            batch = list(self._waiting.items())
        for key, report in batch:
            try:
                self._write(report)
            except Exception as error:
                problem = f"the log cannot be written: {error.strerror}" if isinstance(error, OSError) else str(error)
                if problem != self.problem:
                    _log.error("%s", problem, exc_info=not isinstance(error, OSError | InputError))
                self.problem = problem
                continue
            with self._waiting_guard:
                if self._waiting[key] is report:
                    del self._waiting[key]
        if not any(self._waiting.get(key) is report for key, report in batch):
            self.problem = None

    def _write(self, report: Report) -> None:
        # The picture goes first, so that no committed row lacks it.
        picture = store_picture(self._folder, report.jpeg) if report.jpeg else None
        unused = [picture] if picture else []
        try:
            unused = self._transaction(
                lambda session: file_pass(
                    session, session.get_one(BeltRow, report.origin.belt_id).layout, report, picture
                )
            )
        finally:
            for name in unused:
                (self._folder / name).unlink(missing_ok=True)


def note_heading(session: Session, belt_id: int, rising: bool, towards: bool) -> None:
    belt = session.get_one(BeltRow, belt_id)
    belt.rising, belt.towards = rising, towards


def note_tracking(session: Session, belt_id: int, percents: dict[float, float]) -> None:
    """Blends one visit's off-track into each stretch's running mean."""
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
