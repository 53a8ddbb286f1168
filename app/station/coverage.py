"""Keeps count of the belt that was really inspected, and of the time spent blind."""

from collections import deque
from datetime import UTC, datetime
from functools import reduce

from app.storage.records import Minute
from inference.types import FrameResult

_RECENT_S = 10


class Coverage:
    def __init__(self) -> None:
        self.recent: float | None = None
        """The share inspected in the last seconds."""
        self.blind_s = 0.0
        self._seconds: deque[Minute] = deque(maxlen=_RECENT_S)
        self._unlogged: dict[datetime, Minute] = {}
        self._elapsed_s = self._seeing_s = self._travel = self._missed = self._speed = 0.0
        self._percents: list[float] = []

    def add(self, result: FrameResult, seeing: bool, elapsed_s: float) -> None:
        if result.offtrack:
            self._percents.append(result.offtrack.percent)
        if seeing and elapsed_s:
            self._speed += 0.1 * (result.travel / elapsed_s - self._speed)
        self._count(elapsed_s, seeing, result.travel, result.missed)

    def add_silence(self, elapsed_s: float) -> None:
        """With no pictures, the belt is taken to run on as it did."""
        self._count(elapsed_s, False, self._speed * elapsed_s, self._speed * elapsed_s)

    def take(self) -> list[Minute]:
        self._close_second()
        minutes, self._unlogged = list(self._unlogged.values()), {}
        return minutes

    def _count(self, elapsed_s: float, seeing: bool, travel: float, missed: float) -> None:
        self._elapsed_s, self._travel, self._missed = (
            self._elapsed_s + elapsed_s,
            self._travel + travel,
            self._missed + missed,
        )
        self._seeing_s, self.blind_s = self._seeing_s + elapsed_s * seeing, self.blind_s + elapsed_s * (not seeing)
        if self._elapsed_s >= 1:
            self._seconds.append(self._close_second())
            self.recent = reduce(Minute.joined, self._seconds).coverage

    def _close_second(self) -> Minute:
        start, percents = datetime.now(UTC).replace(second=0, microsecond=0), self._percents
        part = Minute(
            start, self._seeing_s, self._travel, self._missed, min(percents, default=None), max(percents, default=None)
        )
        self._unlogged[start] = self._unlogged.get(start, Minute(start)).joined(part)
        self._elapsed_s = self._seeing_s = self._travel = self._missed = 0.0
        self._percents = []
        return part
