"""Runs slow work off the window's thread, and hands the outcome back to it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, QTimer

from inference.errors import InputError

_log = logging.getLogger(__name__)


class Background(QObject):
    """One thread, so work is done in the order it was asked for."""

    def __init__(self, parent: QObject, on_error: Callable[[str], None]) -> None:
        super().__init__(parent)
        self._on_error = on_error
        self._thread = ThreadPoolExecutor(1, "window-work")
        self._waiting: list[tuple[Future[Any], Callable[[Any], object] | None, str | None]] = []
        # Polling keeps every Qt object away from the worker.
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._deliver)

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def run[T](
        self, work: Callable[[], T], then: Callable[[T], object] | None = None, topic: str | None = None
    ) -> None:
        """A newer request on the same topic replaces one that has not begun."""
        self._waiting = [entry for entry in self._waiting if not (topic and entry[2] == topic and entry[0].cancel())]
        self._waiting.append((self._thread.submit(work), then, topic))
        if not self._timer.isActive():
            self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._thread.shutdown()

    def _deliver(self) -> None:
        while self._waiting and self._waiting[0][0].done():
            outcome, then, _ = self._waiting.pop(0)
            if error := outcome.exception():
                if not isinstance(error, InputError | OSError):
                    _log.error("background work failed", exc_info=error)
                self._on_error(str(error))
            elif then:
                then(outcome.result())
        if not self._waiting:
            self._timer.stop()
