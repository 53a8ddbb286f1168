"""The off-track gauge."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from inference.settings import Settings
from inference.types import FrameResult, Level
from inference.words import tr
from widgets import theme
from widgets.monitor.overlays import level_colour, sight_text
from widgets.parts import Canvas


@dataclass(frozen=True)
class OffTrackScale:
    """Millimetres where the belt's width is known, else percent of it."""

    unit: str
    per_percent: float
    warning: float
    trip: float

    @classmethod
    def of(cls, site: Settings) -> OffTrackScale:
        unit, per_percent = ("mm", site.belt.width_mm / 100) if site.belt.width_mm else ("%", 1.0)
        warning, trip = site.offtrack.percents(site.belt.width_mm)
        return cls(unit, per_percent, warning * per_percent, trip * per_percent)

    def value(self, result: FrameResult) -> float | None:
        return result.offtrack.percent * self.per_percent if result.offtrack else None


class Gauge(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._scale, self._result, self._live = OffTrackScale.of(Settings()), FrameResult(), False
        self.setFixedHeight(theme.em(9.4))

    def show_reading(self, scale: OffTrackScale, result: FrameResult, live: bool) -> None:
        if scale != self._scale or result is not self._result:
            self._scale, self._result, self._live = scale, result, live
            self.update()

    @property
    def texts(self) -> tuple[str, str]:
        """The value and what it means."""
        value, result = self._scale.value(self._result), self._result
        if value is None:
            cause = tr("The camera is shaking") if result.edges else tr("No belt in view")
            cause = sight_text(result.sight) if result.sight else cause if self._live else tr("No current picture")
            return tr("unknown"), cause if result.calibration_valid else tr("Calibration invalid")
        side = tr("right") if value > 0 else tr("left")
        meanings = {Level.WARNING: tr("WARNING: {side}"), Level.TRIP: tr("TRIP: {side}")}
        number = f"{abs(value):.0f}" if self._scale.unit == "mm" else f"{abs(value):.1f}"
        return f"{number} {self._scale.unit}", meanings.get(
            result.offtrack_level or Level.NORMAL, tr("{side}, within limits")
        ).format(side=side)

    def draw(self, painter: QPainter) -> None:
        scale, em, centred = self._scale, theme.em, Qt.AlignmentFlag.AlignCenter
        colour, value = level_colour(self._result.offtrack_level), scale.value(self._result)
        painter.setPen(colour)
        for text, size, top, height in zip(self.texts, (3.2, 1.15), (0, 3.8), (3.8, 1.6), strict=True):
            painter.setFont(
                theme.font(size, bold=size > 2 or self._result.offtrack_level in (Level.WARNING, Level.TRIP))
            )
            painter.drawText(QRectF(0, em(top), self.width(), em(height)), centred, text)

        reach, top, height = 1.3 * scale.trip, em(6.6), em(1.1)

        def x_of(offset: float) -> float:
            return self.width() / 2 + max(-1, min(1, offset / reach)) * (self.width() / 2 - em(0.6))

        for limit, zone in (
            (reach, theme.faded(theme.TRIP, 0.45)),
            (scale.trip, theme.faded(theme.WARNING, 0.4)),
            (scale.warning, theme.RULE),
        ):
            band = QRectF(x_of(-limit), top, x_of(limit) - x_of(-limit), height)
            painter.fillRect(band, theme.PANEL)
            painter.fillRect(band, zone)
        painter.setFont(theme.font(0.85))
        for tick in (-scale.trip, -scale.warning, 0, scale.warning, scale.trip):
            painter.setPen(theme.QUIET)
            painter.drawLine(QPointF(x_of(tick), top), QPointF(x_of(tick), top + height + em(0.2)))
            painter.drawText(
                QRectF(x_of(tick) - em(2), top + height + em(0.2), em(4), em(1.3)), centred, f"{abs(tick):.3g}"
            )
        if value is not None:
            x = x_of(value)
            painter.setPen(QPen(colour, em(0.2)))
            painter.setBrush(colour)
            painter.drawLine(QPointF(x, top), QPointF(x, top + height))
            painter.drawPolygon(
                QPolygonF([QPointF(x, top), QPointF(x - em(0.45), top - em(0.7)), QPointF(x + em(0.45), top - em(0.7))])
            )
