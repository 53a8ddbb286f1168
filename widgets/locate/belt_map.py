"""The whole loop, unrolled in the order of passing, with off-track plotted beneath it."""

import math
from bisect import bisect_left, bisect_right

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF, QWheelEvent

from app.storage.records import Belt, Fault, MapMark
from inference.types import Place
from inference.words import tr
from widgets import theme
from widgets.parts import Canvas

_SHORTEST_VIEW_M = 1.0
_CENTRED = Qt.AlignmentFlag.AlignCenter


class BeltMap(Canvas):
    moved = Signal()
    fault_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.belt: Belt | None = None
        self.from_m, self.span_m = 0.0, 1.0
        """The stretch in view, in the order of the numbers table."""
        self.marks: list[MapMark] = []
        self.splices_m: list[float] = []
        self.tracking: list[tuple[float, float]] = []
        self.chosen: Fault | None = None
        self._camera: Place | None = None
        self._pressed: tuple[float, float] | None = None
        self.setFixedHeight(theme.em(10.6))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip(tr("Wheel or + and - to zoom, drag or arrow keys to move, double-click for the whole loop"))

    def show_belt(self, belt: Belt | None) -> None:
        changed = (belt and (belt.id, belt.layout)) != (self.belt and (self.belt.id, self.belt.layout))
        self.belt = belt
        if changed:
            self.look_at(0, math.inf)

    def show_camera(self, place: Place | None) -> None:
        if place != self._camera:
            self._camera = place
            self.update()

    def look_at(self, from_m: float, span_m: float) -> None:
        length_m = (self.belt and self.belt.layout.length_m) or 1.0
        self.span_m = min(length_m, max(_SHORTEST_VIEW_M, span_m))
        self.from_m = max(0.0, min(from_m, length_m - self.span_m))
        self.moved.emit()
        self.update()

    def x_of(self, loop_m: float) -> float:
        share = (loop_m - self.from_m) / self.span_m
        return theme.em(3) + (share if self._rising else 1 - share) * (self.width() - theme.em(4.5))

    def draw(self, painter: QPainter) -> None:
        belt, em = self.belt, theme.em
        painter.setPen(theme.QUIET)
        if not belt or not belt.layout:
            painter.drawText(
                self.rect(), _CENTRED, tr("The map needs the belt's numbers and spacing. Give them under Set up.")
            )
            return
        painter.setFont(theme.font(0.85))
        painter.drawText(
            QRectF(0, 0, self.width(), em(1.2)),
            Qt.AlignmentFlag.AlignRight,
            tr("{metres:,.0f} m shown · ◀ passes first").format(metres=self.span_m),
        )
        band = QRectF(em(3), em(2.6), self.width() - em(4.5), em(2.2))
        painter.fillRect(band, theme.RAISED)
        self._draw_numbers(painter, belt, band)
        self._draw_tracking(painter, belt, QRectF(band.left(), em(6.9), band.width(), em(3.5)))
        painter.setClipRect(band.adjusted(-em(), -em(3), em(), em(6)))
        painter.setPen(QPen(theme.QUIET, em(0.25), Qt.PenStyle.DotLine))
        for x in map(self.x_of, self.splices_m):
            painter.drawLine(QPointF(x, band.top()), QPointF(x, band.bottom()))
        self._draw_faults(painter, belt, band)
        if self._camera and self._camera.number in belt.layout:
            x = self.x_of(belt.layout.loop_m(self._camera))
            painter.setPen(QPen(theme.ACCENT, em(0.15)))
            painter.setFont(theme.font(0.85))
            painter.drawLine(QPointF(x, band.top() - em(0.3)), QPointF(x, band.bottom()))
            painter.drawText(QRectF(x - em(4), band.top() - em(1.5), em(8), em(1.2)), _CENTRED, tr("camera"))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(1.5 ** (-event.angleDelta().y() / 120), self._loop_at(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if factor := {"+": 0.5, "=": 0.5, "-": 2.0, "0": 1e9}.get(event.text()):
            self._zoom(factor, self.from_m + self.span_m / 2)
        elif step := steps.get(event.key()):
            self.look_at(self.from_m + step * self.span_m / 5 * (1 if self._rising else -1), self.span_m)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.look_at(0, math.inf)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        self._pressed = x, self._loop_at(x)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed:
            self.look_at(self.from_m + self._pressed[1] - self._loop_at(event.position().x()), self.span_m)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        x, pressed, self._pressed = event.position().x(), self._pressed, None
        nearest = min(self.marks, key=lambda mark: abs(self.x_of(mark.loop_m) - x), default=None)
        if pressed and abs(pressed[0] - x) < 4 and nearest and abs(self.x_of(nearest.loop_m) - x) < theme.em():
            self.fault_chosen.emit(nearest.fault_id)

    @property
    def _rising(self) -> bool:
        return not self.belt or self.belt.rising

    def _loop_at(self, x: float) -> float:
        start = self.x_of(self.from_m)
        return self.from_m + (x - start) / (self.x_of(self.from_m + self.span_m) - start) * self.span_m

    def _zoom(self, factor: float, around_m: float) -> None:
        factor = max(factor, _SHORTEST_VIEW_M / self.span_m)
        self.look_at(around_m - (around_m - self.from_m) * factor, self.span_m * factor)

    def _draw_numbers(self, painter: QPainter, belt: Belt, band: QRectF) -> None:
        layout, em = belt.layout, theme.em
        first, last = (
            bisect_left(layout.starts_m, self.from_m - 1e-6),
            bisect_right(layout.starts_m, self.from_m + self.span_m + 1e-6),
        )
        every = next(
            step
            for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 10_000)
            if (last - first) / step * em(3.2) < band.width()
        )
        labels = [
            (layout.starts_m[index], layout.gaps[index % len(layout.gaps)][0])
            for index in range(first, last)
            if index % every == 0
        ]
        ticks = [(loop_m, tr("splice") if number is None else str(number), True) for loop_m, number in labels]
        if len(ticks) < 3:
            # So close in, metres from the last number keep the view readable.
            for loop_m in np.linspace(self.from_m, self.from_m + self.span_m, 9)[1:-1].tolist():
                position = belt.passing(layout.place_at(loop_m))
                if all(abs(self.x_of(loop_m) - self.x_of(other)) > em(5) for other, _ in labels):
                    ticks.append(
                        (
                            loop_m,
                            f"{'' if position.number is None else position.number} + {position.offset_m:.1f} m",
                            False,
                        )
                    )
        for loop_m, text, is_number in ticks:
            x = self.x_of(loop_m)
            painter.setPen(theme.RULE)
            painter.drawLine(
                QPointF(x, band.top() if is_number else band.bottom()), QPointF(x, band.bottom() + em(0.3))
            )
            painter.setPen(theme.TEXT if is_number else theme.QUIET)
            painter.setFont(theme.font(0.95 if is_number else 0.85, bold=is_number))
            painter.drawText(QRectF(x - em(4), band.bottom() + em(0.3), em(8), em(1.3)), _CENTRED, text)

    def _draw_faults(self, painter: QPainter, belt: Belt, band: QRectF) -> None:
        em, middle = theme.em, band.center().y()
        if (
            self.chosen
            and self.chosen.belt.id == belt.id
            and self.chosen.place
            and self.chosen.place.number in belt.layout
        ):
            x = self.x_of(belt.layout.loop_m(self.chosen.place))
            half = max(em(0.9), abs(self.x_of((self.chosen.length_mm or 0) / 2000) - self.x_of(0)))
            painter.setPen(QPen(theme.TEXT, em(0.1)))
            painter.drawRoundedRect(QRectF(x - half, middle - em(0.9), 2 * half, em(1.8)), em(0.3), em(0.3))
        painter.setFont(theme.font(1.25))
        cell = QRectF(-em(), middle - em(), em(2), em(2))
        for mark in sorted(self.marks, key=lambda mark: mark.severity):
            painter.setPen(theme.SEVERITY_COLOURS[mark.severity])
            painter.drawText(cell.translated(self.x_of(mark.loop_m), 0), _CENTRED, theme.SEVERITY_SHAPES[mark.severity])

    def _draw_tracking(self, painter: QPainter, belt: Belt, area: QRectF) -> None:
        unit, per_percent = ("mm", belt.width_mm / 100) if belt.width_mm else ("%", 1.0)
        shown = [
            (loop_m, percent * per_percent)
            for loop_m, percent in self.tracking
            if 0 <= loop_m - self.from_m <= self.span_m
        ]
        reach = max([2 * per_percent, *(abs(value) for _, value in shown)])
        painter.setFont(theme.font(0.8))
        painter.setPen(theme.RULE)
        painter.drawLine(QPointF(area.left(), area.center().y()), QPointF(area.right(), area.center().y()))
        painter.setPen(theme.QUIET)
        margin = QRectF(0, area.top(), area.left() - theme.em(0.4), area.height())
        for text, side in (
            (f"{reach:+.0f}", Qt.AlignmentFlag.AlignTop),
            (f"{-reach:+.0f}", Qt.AlignmentFlag.AlignBottom),
        ):
            painter.drawText(margin, side | Qt.AlignmentFlag.AlignRight, text)
        about = tr(
            "Off-track along the belt, {unit}, right is up. A peak at one spot: a crooked splice. Level but off "
            "zero: structure or loading."
        )
        painter.drawText(area, Qt.AlignmentFlag.AlignBottom, about.format(unit=unit))
        painter.setPen(theme.TEXT)
        painter.drawPolyline(
            QPolygonF(
                [
                    QPointF(self.x_of(loop_m), area.center().y() - value / reach * area.height() / 2)
                    for loop_m, value in shown
                ]
            )
        )
