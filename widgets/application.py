"""Starts Qt, shows the window, and ends everything in order."""

import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.station.job import Job
from app.station.workstation import Workstation
from inference.errors import InputError
from inference.types import Frame, FrameResult
from widgets.main_window import MainWindow
from widgets.theme import apply_theme


def run_window(
    job: Job | None,
    seconds: float | None = None,
    screenshot: Path | None = None,
    on_frame: Callable[[Frame, FrameResult], None] | None = None,
    problem: str | None = None,
    saved_log: Path | None = None,
) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError("there is no display for the window; `beltwatch run SOURCE --headless` needs none")
    with closing(Workstation(on_frame)) as workstation:
        if job:
            workstation.watch(job)
        elif saved_log:
            workstation.open_log(saved_log)
        application = QApplication(["beltwatch"])
        apply_theme(application)
        window = MainWindow(workstation, problem)
        if saved_log:
            window.show_screen(window.locate)
        window.resize(application.primaryScreen().availableSize())
        window.showMaximized()
        collector = _collect_on_this_thread()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: application.exit())
        if seconds is not None:
            QTimer.singleShot(min(round(1000 * seconds), 2**31 - 1), application.exit)
        application.exec()
        saved = screenshot is None or window.grab().save(str(screenshot))
        window.close()
        collector.stop()
    if not saved:
        raise InputError(f"the screenshot cannot be saved as {screenshot}")
    return 0


def _collect_on_this_thread() -> QTimer:
    """A collection that happened to start on a worker could destroy Qt objects there."""
    gc.disable()
    gc.freeze()  # what start-up made lives on, so it need not be searched again
    timer = QTimer(interval=2000)
    timer.timeout.connect(lambda: gc.collect())
    timer.start()
    return timer
