"""Starts Qt, shows the window, and ends everything in order."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

lazy from PySide6.QtCore import QTimer
lazy from PySide6.QtWidgets import QApplication

from app.preferences import Preferences
from app.station.post import OnFrame
from app.station.workstation import Workstation
from inference.errors import InputError
from inference.words import tr
lazy from widgets.stage import Stage, share_the_interpreter


def run_window(
    begin: Callable[[Workstation], None],
    seconds: float | None = None,
    screenshot: Path | None = None,
    on_frame: OnFrame | None = None,
) -> int:
    """`begin` gives the workstation its work."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(tr("there is no display for the window; `beltwatch run SOURCE --headless` needs none"))
    preferences = Preferences.load()
    with closing(Workstation(on_frame)) as workstation:
        begin(workstation)
        # Only now, so that the belt is already being watched while Qt loads.
        application = QApplication(["beltwatch"])
        stage = Stage(application, workstation, preferences)
        collector = share_the_interpreter()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: application.exit())
        if seconds is not None:
            QTimer.singleShot(min(round(1000 * seconds), 2**31 - 1), application.exit)
        application.exec()
        saved = screenshot is None or stage.window.grab().save(str(screenshot))
        stage.window.end()
        collector.stop()
    if not saved:
        raise InputError(tr("the screenshot cannot be saved as {screenshot}").format(screenshot=screenshot))
    return 0
