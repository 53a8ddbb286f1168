"""The thread that reads a source. A live camera's frames may be overwritten; a recording's never are."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from app.cameras.source import CameraError, Seekable, Skippable, Source
from app.station.backlog import Backlog
from inference.errors import InputError
from inference.types import Array, Frame

_log = logging.getLogger(__name__)
_RETRY_S = 0.5


class Capture:
    def __init__(self, source: Source, paced: bool, backlog: Backlog) -> None:
        """`paced` plays a recording at its own speed instead of as fast as it is taken."""
        self.source = source
        self.problem: InputError | None = None
        self.paused = False
        self.ended = False
        self.delivered = 0
        self._paced = paced and not source.is_live
        self._frames = backlog
        self._errands: deque[Callable[[], None]] = deque()
        self._changed = threading.Condition()
        self._stopping = False
        self._steps = 0
        self._follows = True
        self._origin_s = None if source.is_live else 0.0
        self._clock_s: float | None = None
        self._last_s = 0.0
        self._called_s: float | None = None
        # A daemon, so that a driver that never returns cannot keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)

    @property
    def dropped(self) -> int:
        return self._frames.dropped

    @property
    def stuck_s(self) -> float:
        """For how long the driver has been in one call."""
        called_s = self._called_s
        return 0.0 if called_s is None else time.monotonic() - called_s

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        self._tell(_stopping=True)
        if self._thread.is_alive():
            self._thread.join(timeout=4)

    def take(self, timeout_s: float) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._frames or self._stopping, timeout_s if not self.ended else 0.05)
            self._changed.notify_all()
            return self._frames.take() if self._frames else None

    @property
    def is_drained(self) -> bool:
        with self._changed:
            return self.ended and not self._frames

    def pause(self, paused: bool) -> None:
        self._tell(paused=paused, _clock_s=None)

    def step(self) -> None:
        self._tell(paused=True, _steps=1)

    def seek(self, time_s: float) -> None:
        def jump() -> None:
            if isinstance(self.source, Seekable):
                self.source.seek(time_s)
                self._tell(_follows=False, _clock_s=None, _steps=1, ended=False)

        self.ask(jump)

    def ask(self, errand: Callable[[], None]) -> Future[None]:
        """Runs the errand on the reading thread, which alone may touch the source."""
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                errand()
                outcome.set_result(None)
            except InputError as error:
                outcome.set_exception(error)

        self._errands.append(run)
        self._tell()
        return outcome

    def _tell(self, **state: object) -> None:
        with self._changed:
            vars(self).update(state)
            self._changed.notify_all()

    def _run(self) -> None:
        while not self._stopping:
            try:
                self._called_s = time.monotonic()
                self.source.open()
                self._read_on()
            except Exception as error:
                known = isinstance(error, InputError)
                if str(error) != str(self.problem):
                    _log.log(logging.INFO if known else logging.ERROR, "%s", error, exc_info=not known)
                self.problem = error if isinstance(error, InputError) else CameraError(str(error))
                self._tell(_follows=not self.delivered, ended=not self.source.is_live)
            finally:
                self.source.close()
                self._called_s = None
            with self._changed:
                self._changed.wait_for(lambda: self._stopping, _RETRY_S if self.source.is_live else None)

    def _read_on(self) -> None:
        while True:
            self._called_s = None
            with self._changed:
                self._changed.wait_for(lambda: self._stopping or self._errands or self._wants_frame())
            while self._errands:
                self._errands.popleft()()
            if self._stopping:
                return
            if not self._wants_frame():
                continue
            self._called_s = time.monotonic()
            if self._frames.can_spare_next and isinstance(self.source, Skippable):
                self.source.skip()
                self._frames.skip(self._last_s)
                self.delivered += 1
            taken, self._called_s = self.source.read(), None
            if taken:
                self._deliver(*taken)
            else:
                self._tell(ended=True)

    def _wants_frame(self) -> bool:
        has_room = self.source.is_live or self._frames.has_room
        return has_room and not self.ended and (not self.paused or self._steps > 0)

    def _deliver(self, picture: Array, source_s: float) -> None:
        if self._origin_s is None:
            self._origin_s = source_s
        time_s = source_s - self._origin_s
        if self.source.is_live and self.delivered:
            time_s = max(time_s, self._last_s + 1e-3)
        with self._changed:
            if self._paced and not self.paused:
                self._clock_s = time.monotonic() - time_s if self._clock_s is None else self._clock_s
                self._changed.wait_for(
                    lambda: self._stopping or self._errands or self.paused, self._clock_s + time_s - time.monotonic()
                )
            self._frames.add(Frame(picture, self.delivered, time_s, self._follows))
            self._tell(delivered=self.delivered + 1, _follows=True, _steps=0, _last_s=time_s, problem=None)
