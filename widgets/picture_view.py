"""A picture that zooms and pans, with vector overlays painted in the widget's own pixels."""

from collections.abc import Callable

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPen, QWheelEvent

from inference.types import Array, Box, Point
from widgets import theme
from widgets.parts import Canvas

_MOST_ZOOM = 16.0


def to_image(picture: Array) -> QImage:
    """Qt scales 32-bit pixels several times faster than 24-bit ones."""
    image = QImage(picture.shape[1], len(picture), QImage.Format.Format_RGB32)
    cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA, np.frombuffer(image.bits(), np.uint8).reshape(*picture.shape[:2], 4))
    return image


class PictureView(Canvas):
    def __init__(self, empty_text: str = "") -> None:
        super().__init__()
        self.empty_text = empty_text
        self.overlay: Callable[[Pen], None] | None = None
        self.picture: Array | None = None
        self.image = QImage()
        self._zoom, self._centre = 1.0, QPointF(0.5, 0.5)
        self._dragged_from: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(theme.em(8), theme.em(5))

    def show_picture(self, picture: Array | None) -> None:
        self.picture, self.image = picture, QImage() if picture is None else to_image(picture)
        self.update()

    @property
    def frame_rect(self) -> QRectF:
        """Where the whole picture lies in the widget."""
        height, width = (9, 16) if self.picture is None else self.picture.shape[:2]
        scale = min(self.width() / width, self.height() / height) * self._zoom
        size = np.array([width, height]) * scale
        room = np.array([self.width(), self.height()])
        corner = np.where(
            size <= room,
            (room - size) / 2,
            np.clip(room / 2 - np.array([self._centre.x(), self._centre.y()]) * size, room - size, 0),
        )
        return QRectF(*corner.tolist(), *size.tolist())

    @property
    def scale(self) -> float:
        return self.frame_rect.width() / (16 if self.picture is None else self.picture.shape[1])

    def to_widget(self, point: Point) -> QPointF:
        return self.frame_rect.topLeft() + QPointF(*point) * self.scale

    def to_picture(self, place: QPointF) -> Point:
        point = (place - self.frame_rect.topLeft()) / self.scale
        return point.x(), point.y()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        middle, frame = QRectF(self.rect()).center(), self.frame_rect
        around, zoom = around or middle, min(_MOST_ZOOM, max(1.0, self._zoom * factor))
        held = around - frame.topLeft() + (middle - around) * (self._zoom / zoom)
        self._zoom, self._centre = zoom, QPointF(held.x() / frame.width(), held.y() / frame.height())
        self.update()

    def draw(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), theme.WELL)
        if self.picture is None:
            painter.setPen(theme.QUIET)
            painter.drawText(
                self.rect().adjusted(8, 0, -8, 0),
                Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap,
                self.empty_text,
            )
            return
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self.frame_rect, self.image)
        if self.overlay:
            painter.setClipRect(self.frame_rect)
            self.overlay(Pen(painter, self))
            painter.setClipping(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.25 ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if factor := {"+": 1.5, "=": 1.5, "-": 1 / 1.5, "0": 1 / _MOST_ZOOM}.get(event.text()):
            self.zoom_by(factor)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_by(1 / _MOST_ZOOM)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged_from is not None and event.buttons():
            frame = self.frame_rect
            held = QRectF(self.rect()).center() - frame.topLeft() - (event.position() - self._dragged_from)
            self._centre, self._dragged_from = (
                QPointF(held.x() / frame.width(), held.y() / frame.height()),
                event.position(),
            )
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = None


class Pen:
    """Draws at picture coordinates, with lines and text that keep their size at any zoom."""

    def __init__(self, painter: QPainter, view: PictureView) -> None:
        self.painter = painter
        self.frame = view.frame_rect
        self.visible = self.frame.intersected(QRectF(view.rect()))
        self._scale = view.scale
        self._plates: list[QRectF] = []
        self.width, self.height = self.frame.width() / self._scale, self.frame.height() / self._scale

    def at(self, point: Point) -> QPointF:
        return self.frame.topLeft() + QPointF(*point) * self._scale

    def line(self, start: Point, end: Point, colour: QColor, weight: float = 1, dashed: bool = False) -> None:
        self._take(colour, weight, dashed)
        self.painter.drawLine(self.at(start), self.at(end))

    def box(self, box_xyxy: Box, colour: QColor, fill: QColor | None = None) -> None:
        self._take(colour, 1)
        self.painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        self.painter.drawRect(QRectF(self.at(box_xyxy[:2]), self.at(box_xyxy[2:])).adjusted(-2, -2, 2, 2))

    def dot(self, point: Point, colour: QColor, radius: float = 0.3, filled: bool = True) -> None:
        self._take(colour, 1)
        self.painter.setBrush(theme.on_picture(colour) if filled else Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(self.at(point), theme.em(radius), theme.em(radius))

    def tag(
        self, place: Point | QPointF, text: str, colour: QColor, anchor: Point = (0, 1), scale: float = 0.95
    ) -> None:
        """Text on a dark plate, in view and clear of others. `anchor`, in shares of the plate, lies at the place."""
        self.painter.setFont(theme.font(scale, bold=scale > 1))
        size = self.painter.fontMetrics().size(0, text)
        width, height, spot = (
            size.width() + theme.em(0.7),
            size.height() + theme.em(0.3),
            place if isinstance(place, QPointF) else self.at(place),
        )
        left = max(self.visible.left(), min(spot.x() - anchor[0] * width, self.visible.right() - width))
        top = max(self.visible.top(), min(spot.y() - anchor[1] * height, self.visible.bottom() - height))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(theme.faded(theme.on_picture(theme.BASE), 0.82))
        self.painter.drawRoundedRect(plate := self._free_place(QRectF(left, top, width, height)), 3, 3)
        self.painter.setPen(theme.on_picture(colour))
        self.painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def _free_place(self, wanted: QRectF) -> QRectF:
        tops = [top for other in self._plates for top in (other.bottom() + 1, other.top() - wanted.height() - 1)]
        shifts = sorted((0.0, *(top - wanted.top() for top in tops)), key=abs)
        places = (wanted.translated(0, shift) for shift in shifts if abs(shift) < 3 * wanted.height())
        free = (
            place for place in places if self.visible.contains(place) and not any(map(place.intersects, self._plates))
        )
        self._plates.append(next(free, wanted))
        return self._plates[-1]

    def _take(self, colour: QColor, weight: float, dashed: bool = False) -> None:
        self.painter.setPen(
            QPen(
                theme.on_picture(colour),
                weight * theme.em() / 7,
                Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine,
            )
        )
