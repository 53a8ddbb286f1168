"""Holds the window, and builds it anew for another language or look. Inspection goes on meanwhile."""

import gc
import sys
from itertools import count

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from app.preferences import Preferences
from app.station.workstation import Workstation
from resources import ICON
from widgets.language import apply_language
from widgets.main_window import MainWindow
from widgets.theme import apply_theme


class Stage:
    def __init__(self, application: QApplication, workstation: Workstation, preferences: Preferences) -> None:
        self._application, self._workstation, self._preferences = application, workstation, preferences
        application.setWindowIcon(QIcon(str(ICON)))
        application.setDesktopFileName("beltwatch")
        self.window = self._build()

    def _build(self) -> MainWindow:
        apply_language(self._application, self._preferences.language)
        apply_theme(self._application, self._preferences.light)
        window = MainWindow(self._workstation, self._preferences)
        window.restyle_wanted.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        window.resize(self._application.primaryScreen().availableSize())
        window.showMaximized()
        return window

    def _rebuild(self) -> None:
        old, self.window = self.window, self._build()
        self.window.tabs.setCurrentIndex(old.tabs.currentIndex())
        self.window.teach.training.take_over(old.teach.training)
        old.end()
        old.deleteLater()


def share_the_interpreter() -> QTimer:
    """Between the window and the workers. Keep the timer for as long as the window lives."""
    # A collection that happened to start on a worker could destroy Qt objects there.
    gc.disable()
    gc.freeze()  # what start-up made lives on, so it need not be searched again
    collector, rounds = QTimer(interval=1000), count(1)
    collector.timeout.connect(lambda: gc.collect(1 if next(rounds) % 30 else 2))
    collector.start()
    sys.setswitchinterval(0.001)  # or a busy export holds up each of the window's calls for 5 ms
    return collector
