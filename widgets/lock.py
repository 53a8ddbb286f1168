"""The PIN that guards the settings."""

import time
from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from app.preferences import Preferences
from inference.errors import InputError
from inference.words import tr
from widgets.dialogs import Question

_OPEN_FOR_S = 300
_FREE_TRIES, _PAUSE_S = 3, 10


def _pin_field() -> QLineEdit:
    field = QLineEdit()
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


class Lock:
    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        self._window, self._preferences = window, preferences
        self._open_until_s = self._paused_until_s = 0.0
        self._wrong = 0

    def guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, behind the PIN if there is one."""

        def ask() -> None:
            if not self._preferences.pin_digest or time.monotonic() < self._open_until_s:
                action()
                return
            pin = _pin_field()
            about = tr("The settings stay open for five minutes.")
            question = Question(
                self._window, tr("Settings are locked"), about, [(tr("PIN"), pin)], lambda: self._open(pin.text())
            )
            question.accepted.connect(lambda: action())

        return ask

    def change_pin(self) -> None:
        pin, again = _pin_field(), _pin_field()

        def save() -> None:
            if pin.text() != again.text():
                raise InputError(tr("the two PINs differ"))
            self._preferences.set_pin(pin.text())
            self._preferences.save()
            self._open_until_s = 0.0

        about = tr(
            "It guards Set up, the choice of cameras, and changes of model. Alarms can always be answered. Leave it"
            " blank for no lock."
        )
        Question(self._window, tr("Lock the settings"), about, [(tr("PIN"), pin), (tr("Again"), again)], save)

    def _open(self, pin: str) -> None:
        if time.monotonic() < self._paused_until_s:
            raise InputError(tr("wait {pause_s} seconds before trying again").format(pause_s=_PAUSE_S))
        if not self._preferences.accepts(pin):
            self._wrong += 1
            self._paused_until_s = time.monotonic() + _PAUSE_S * (self._wrong >= _FREE_TRIES)
            raise InputError(tr("that PIN is wrong"))
        self._open_until_s, self._wrong = time.monotonic() + _OPEN_FOR_S, 0
