"""A picture on which points are placed and dragged, under a magnifier."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from inference.types import Point
from widgets import theme
from widgets.picture_view import PictureView

_MAGNIFICATION = 4


class MarkingView(PictureView):
    """The left button marks and drags; the other buttons move a zoomed picture."""

    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text)
        self.handles: list[Point] = []
        self.on_click: Callable[[Point], None] | None = None
        self.on_drag: Callable[[int, Point, bool], None] | None = None
        """Takes the handle's index, its new place, and whether it has been let go."""
        self._held: int | None = None
        self._pointer: QPointF | None = None
        self.setMouseTracking(True)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if self.picture is None or self._pointer is None or not (self.on_click or self._held is not None):
            return
        side = theme.em(10)
        reach = side / 2 / (self.scale * _MAGNIFICATION)
        x, y = self.to_picture(self._pointer)
        # In the corner furthest from the hand.
        lens = QRectF(
            0 if self._pointer.x() > self.width() / 2 else self.width() - side,
            0 if self._pointer.y() > side else self.height() - side,
            side,
            side,
        )
        painter.drawImage(lens, self.image, QRectF(x - reach, y - reach, 2 * reach, 2 * reach))
        painter.setPen(QPen(theme.ACCENT, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(lens)
        painter.drawLine(QPointF(lens.left(), lens.center().y()), QPointF(lens.right(), lens.center().y()))
        painter.drawLine(QPointF(lens.center().x(), lens.top()), QPointF(lens.center().x(), lens.bottom()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not (self.on_click or self.on_drag):
            super().mousePressEvent(event)
            return
        distances = [(self.to_widget(handle) - event.position()).manhattanLength() for handle in self.handles]
        if distances and min(distances) < theme.em(2):
            self._held = distances.index(min(distances))
        elif self.on_click and self.picture is not None and self.frame_rect.contains(event.position()):
            self.on_click(self.to_picture(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._pointer = event.position()
        self._drag(event, released=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._drag(event, released=True)
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None

    def _drag(self, event: QMouseEvent, released: bool) -> None:
        if self._held is not None and self._held < len(self.handles) and self.on_drag and self.picture is not None:
            x, y = self.to_picture(event.position())
            self.on_drag(
                self._held, (min(max(x, 0), self.picture.shape[1]), min(max(y, 0), len(self.picture))), released
            )
        self.update()
