"""The alarm's sound, repeated until it is silenced or acknowledged."""

import shutil
import sys
import time

from PySide6.QtCore import QObject, QProcess
from PySide6.QtWidgets import QApplication

from app.alarms.rules import Priority
from resources import ALARM_SOUND

_EVERY_S = {Priority.URGENT: 1.5, Priority.HIGH: 5.0, Priority.LOW: 20.0}
# Qt's own sound module would add some hundred megabytes to the install.
_PLAYERS = ("paplay", "pw-play", "aplay", "afplay")


class Sounder(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.priority: Priority | None = None
        self._player, self._process = next(filter(None, map(shutil.which, _PLAYERS)), None), QProcess(self)
        self._played_s = float("-inf")

    def sound(self, priority: Priority | None) -> None:
        is_new, self.priority = (priority or 0) > (self.priority or 0), priority
        if priority and (is_new or time.monotonic() - self._played_s >= _EVERY_S[priority]):
            self._played_s = time.monotonic()
            self._play()

    def _play(self) -> None:
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(str(ALARM_SOUND), winsound.SND_FILENAME | winsound.SND_ASYNC)
        elif not self._player:
            QApplication.beep()
        elif self._process.state() is QProcess.ProcessState.NotRunning:
            self._process.start(self._player, [str(ALARM_SOUND)])
