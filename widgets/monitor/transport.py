"""Pause, step and seek, for recordings."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from app.cameras.source import Seekable
from app.station.capture import Capture
from app.station.snapshot import Snapshot
from inference.words import tr
from widgets.parts import Label, button, row


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{seconds % 60:04.1f}"


class Transport(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._capture: Capture | None = None
        self.play = button(tr("Pause"), self._with(lambda capture: capture.pause(not capture.paused)))
        self.step = button(tr("Step"), self._with(Capture.step))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setTracking(False)
        self.slider.setSingleStep(1000)
        self.slider.setPageStep(5000)
        self.slider.valueChanged.connect(self._with(lambda capture: capture.seek(self.slider.value() / 1000)))
        self._time = Label()
        self.setLayout(row(self.play, self.step, (self.slider, 1), self._time))

    def refresh(self, capture: Capture | None, snapshot: Snapshot) -> None:
        self._capture = capture
        source = capture.source if capture else None
        self.setVisible(isinstance(source, Seekable))
        if capture and isinstance(source, Seekable):
            time_s = snapshot.frame.time_s if snapshot.frame else 0
            self.play.setText(tr("Play") if capture.paused else tr("Pause"))
            self._time.setText(f"{_clock(time_s)} / {_clock(source.duration_s)}")
            if not self.slider.isSliderDown():
                self.slider.blockSignals(True)
                self.slider.setMaximum(round(1000 * source.duration_s))
                self.slider.setValue(round(1000 * time_s))
                self.slider.blockSignals(False)

    def _with(self, action: Callable[[Capture], None]) -> Callable[..., None]:
        return lambda *_: action(self._capture) if self._capture else None
