"""Off-track over the last two minutes."""

from collections import defaultdict, deque

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from inference.words import tr
from widgets import theme
from widgets.monitor.gauge import OffTrackScale
from widgets.parts import column, hint
from widgets.plots import quiet_plot

_SPAN_S = 120
_SAMPLE_S = 0.2


class Trend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._samples: defaultdict[str, deque[tuple[float, float]]] = defaultdict(
            lambda: deque(maxlen=round(_SPAN_S / _SAMPLE_S))
        )
        self._scale: OffTrackScale | None = None
        self._title = hint()
        self._plot = quiet_plot()
        self._plot.setXRange(-_SPAN_S, 0, padding=0.02)
        self._plot.getAxis("bottom").setTicks(
            [[(-ago, tr("{seconds} s ago").format(seconds=ago) if ago else tr("now")) for ago in range(0, _SPAN_S, 30)]]
        )
        self._limits = [
            self._plot.addLine(
                y=0, pen=pyqtgraph.mkPen(theme.faded(colour, 0.6), width=theme.em() // 13, style=Qt.PenStyle.DashLine)
            )
            for colour in (theme.TRIP, theme.WARNING, theme.WARNING, theme.TRIP)
        ]
        self._curve = self._plot.plot(
            pen=pyqtgraph.mkPen(theme.TEXT, width=theme.em() / 12), connect="finite", antialias=True
        )
        self.setLayout(column(self._title, self._plot, gap=0.2))

    def add(self, belt: str, time_s: float, percent: float | None) -> bool:
        """An unknown value leaves a gap. Says whether it was time for a sample."""
        samples = self._samples[belt]
        if is_due := not samples or time_s - samples[-1][0] >= _SAMPLE_S:
            samples.append((time_s, np.nan if percent is None else percent))
        return is_due

    def show_belt(self, belt: str, scale: OffTrackScale) -> None:
        if scale != self._scale:
            self._scale = scale
            self._title.setText(tr("Off-track trend, {unit} (right is up)").format(unit=scale.unit))
            levels = (-scale.trip, -scale.warning, scale.warning, scale.trip)
            for line, level in zip(self._limits, levels, strict=True):
                line.setValue(level)
            self._plot.setYRange(-1.3 * scale.trip, 1.3 * scale.trip, padding=0)
            self._plot.getAxis("left").setTicks([[(level, f"{level:.3g}") for level in (0, *levels)]])
        times, percents = np.array(self._samples[belt]).T
        self._curve.setData(times - times[-1], percents * scale.per_percent)
