"""The log's only writer, on a thread of its own."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Concatenate

from filelock import FileLock, Timeout
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from app.storage.database import LOG_FILE, DamagedLogError, set_aside, shows_damage, writing_engine
from app.storage.edits import register_belt
from app.storage.filing import Report, file_pass
from app.storage.news import news_of
from app.storage.pictures import attach_frame, store_picture
from app.storage.reader import LogReader
from inference.errors import InputError
from inference.pictures import at_most, encode_picture, evidence_picture
from inference.settings import BeltFacts
from inference.types import Evidence
from inference.words import tr

RESTORED_FILE = "restored.db"
"""A log that waits in the data folder to take the place of the present one."""
_log = logging.getLogger(__name__)
_MOST_WAITING_FRAMES, _MOST_WAITING_PICTURES, _MOST_WAITING = 16, 2000, 100_000


class FolderInUseError(InputError):
    """Another program is writing to the data folder."""


class Recorder:
    def __init__(self, folder: Path) -> None:
        self.reader = LogReader(folder)
        self.revision = 0
        """Goes up with every change, so that a view knows when to ask again."""
        self.generation = 0
        """Goes up when the log is replaced by another."""
        self.problem: str | None = None
        """Why findings are waiting instead of being written."""
        self.damaged: Path | None = None
        """Where a damaged log was last set aside."""
        self._folder = folder
        self._lock = FileLock(folder / "writer.lock", thread_local=False)
        self._belts: dict[str, tuple[bool, BeltFacts]] = {}
        self._reports: dict[tuple[str, int], Report] = {}
        self._notes: deque[Callable[[Session], object]] = deque(maxlen=_MOST_WAITING)
        self._told: set[tuple[str, int]] = set()
        self._guard = threading.Lock()
        self._scheduled_s: float | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
            self._engine = self._open()
        except Timeout:
            raise FolderInUseError(
                tr("another Beltwatch is already writing to {folder}").format(folder=folder)
            ) from None
        except (InputError, OSError, DBAPIError) as error:
            self._lock.release()
            cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None)
            raise (
                InputError(tr("the data folder {folder} cannot be used: {cause}").format(folder=folder, cause=cause))
                if cause
                else error
            ) from None
        self._thread = ThreadPoolExecutor(1, "record")

    def register(self, name: str, demo: bool, facts: BeltFacts) -> int:
        belt_id = self.submit(register_belt, name, demo, facts).result()
        self._belts[name] = demo, facts
        return belt_id

    def submit[**P, T](
        self, edit: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """Runs the edit in one transaction, after everything submitted before it."""
        return self._thread.submit(self._transaction, lambda session: edit(session, *args, **kwargs))

    def keep[**P](self, edit: Callable[Concatenate[Session, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Never waits. What cannot be written now is tried again, in order."""
        self._notes.append(lambda session: edit(session, *args, **kwargs))
        self.record([])

    def record(self, reports: list[Report]) -> None:
        """Never waits for the disk. What cannot be written now is tried again with the next call."""
        for report in reports:
            key, waiting = (report.origin.run, report.seen.key), len(self._reports)
            # Whole frames are too large to queue in numbers.
            report = _rendered(report) if waiting > _MOST_WAITING_FRAMES else report
            report = replace(report, jpeg=None) if waiting > _MOST_WAITING_PICTURES else report
            with self._guard:
                if (earlier := self._reports.get(key)) and not (report.jpeg or report.seen.evidence):
                    report = replace(
                        report, jpeg=earlier.jpeg, seen=replace(report.seen, evidence=earlier.seen.evidence)
                    )
                if waiting < _MOST_WAITING or earlier:
                    self._reports[key] = report
        with self._guard:
            if (self._reports or self._notes) and self._scheduled_s is None:
                self._scheduled_s = time.monotonic()
                self._thread.submit(self._write_waiting)

    @property
    def stuck_s(self) -> float:
        """For how long findings have waited for their turn."""
        scheduled_s = self._scheduled_s
        return 0.0 if scheduled_s is None else time.monotonic() - scheduled_s

    def settle(self) -> None:
        """Returns once what was sent so far, and the alarms that it raises, have had their turn."""
        for _ in range(2):
            self.record([])
            self._thread.submit(lambda: None).result()

    def take_up_restored(self) -> None:
        if (self._folder / RESTORED_FILE).exists():
            self._thread.submit(self._replace_log).result()

    def close(self) -> None:
        self.settle()
        self._thread.shutdown()
        self._engine.dispose()
        self._lock.release()

    def _open(self) -> Engine:
        file, restored = self._folder / LOG_FILE, self._folder / RESTORED_FILE
        if restored.exists():
            if file.exists():
                set_aside(self._folder, "replaced")
            restored.replace(file)
        try:
            return writing_engine(file)
        except DamagedLogError:
            self._set_damaged_aside()
            return writing_engine(file)

    def _set_damaged_aside(self) -> None:
        self.damaged = set_aside(self._folder, "damaged")
        _log.error("the log was damaged; it is now in %s, and a new one was begun", self.damaged)

    def _replace_log(self, damaged: bool = False) -> None:
        self._engine.dispose()
        if damaged:
            self._set_damaged_aside()
        self._engine = self._open()
        for name, (demo, facts) in list(self._belts.items()):
            self._transaction(partial(register_belt, name=name, demo=demo, facts=facts))
        self.generation += 1

    def _transaction[T](self, work: Callable[[Session], T]) -> T:
        try:
            with Session(self._engine) as session, session.begin():
                result = work(session)
        except DBAPIError as error:
            if shows_damage(error.orig):
                self._replace_log(damaged=True)
            raise InputError(tr("the log cannot be written: {cause}").format(cause=error.orig)) from error
        self.revision += 1
        return result

    def _write_waiting(self) -> None:
        with self._guard:
            batch, self._scheduled_s = list(self._reports.items()), None
        problem: str | None = None
        for key, report in batch:
            # While the disk refuses, one try a round is enough.
            problem = problem or self._attempt(partial(self._write, report))
            kept = self._held_over(key, report) if problem else None
            with self._guard:
                if self._reports[key] is report and kept:
                    self._reports[key] = kept
                elif self._reports[key] is report:
                    del self._reports[key]
        refusal = None
        while self._notes and not (refusal := self._attempt(partial(self._transaction, self._notes[0]))):
            self._notes.popleft()
        self.problem = problem or refusal

    def _attempt(self, write: Callable[[], Any]) -> str | None:
        """Says why it should be tried again. A fault of the program would fail for ever, so it is only logged."""
        try:
            write()
        except (OSError, InputError) as error:
            problem = (
                tr("the log cannot be written: {cause}").format(cause=error.strerror)
                if isinstance(error, OSError)
                else str(error)
            )
            if not self.problem:
                _log.error("%s", problem)
            return problem
        except Exception:
            _log.exception("a finding could not be filed")
        return None

    def _held_over(self, key: tuple[str, int], report: Report) -> Report:
        """A rip or an object cannot wait for the log to say whether it is new."""
        seen = report.seen
        if (seen.is_rip or seen.kind == "foreign") and key not in self._told:
            self._told.add(key)
            report.origin.tell(news_of("rip" if seen.is_rip else "new", seen, report.time_zero, None, None))
        return _rendered(report)

    def _write(self, report: Report) -> None:
        # The picture goes first, so that no committed row lacks it.
        jpeg, key = _rendered(report).jpeg, (report.origin.run, report.seen.key)
        unused = [store_picture(self._folder, jpeg)] if jpeg else []
        try:
            filed = self._transaction(lambda session: file_pass(session, report, unused[0] if unused else None))
            unused = filed.unused_pictures
        finally:
            for name in unused:
                (self._folder / name).unlink(missing_ok=True)
        for news in () if key in self._told else filed.news:
            report.origin.tell(news)
        if report.seen.complete:
            self._told.discard(key)
        if filed.wants_frame and (evidence := report.seen.evidence):
            self._keep_frame(filed.fault_id, evidence)

    def _keep_frame(self, fault_id: int, evidence: Evidence) -> None:
        """With nothing drawn in, to teach from."""
        picture = at_most(evidence.picture, 1280)
        box = [value * len(picture) / len(evidence.picture) for value in evidence.box_xyxy or ()]
        name = store_picture(self._folder, encode_picture(picture))
        if earlier := self._transaction(lambda session: attach_frame(session, fault_id, name, box)):
            (self._folder / earlier).unlink(missing_ok=True)


def _rendered(report: Report) -> Report:
    if not (evidence := report.seen.evidence):
        return report
    return replace(report, seen=replace(report.seen, evidence=None), jpeg=encode_picture(evidence_picture(evidence)))
