"""A picture on which points are placed and dragged, under a magnifier."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from inference.types import Point
from widgets import theme
from widgets.picture_view import PictureView

_MAGNIFICATION = 4
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class MarkingView(PictureView):
    """The left button marks and drags; the other buttons move a zoomed picture.

    By keyboard, the arrows move the pointer (with Shift, finely), and Space marks, takes hold or lets go.
    """

    def __init__(self, empty_text: str) -> None:
        super().__init__(empty_text)
        self.handles: list[Point] = []
        self.on_click: Callable[[Point], None] | None = None
        self.on_drag: Callable[[int, Point, bool], None] | None = None
        """Takes the handle's index, its new place, and whether it has been let go."""
        self._held: int | None = None
        self._pointer: QPointF | None = None
        self._by_keyboard = False
        self.grip_px = theme.em(2)
        self.setMouseTracking(True)

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if self._pointer is not None and self._by_keyboard:
            painter.setPen(QPen(theme.on_picture(theme.ACCENT), 2))
            for arm in QPointF(theme.em(), 0), QPointF(0, theme.em()):
                painter.drawLine(self._pointer - arm, self._pointer + arm)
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

    def hold(self, index: int) -> None:
        """Lets the hand that has just clicked go on to drag that handle."""
        self._held = index

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (self.on_click or self.on_drag):
            self._press(event.position())
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._by_keyboard = False
        self._drag(event.position(), released=False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._drag(event.position(), released=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pointer, self._by_keyboard = self._pointer or QRectF(self.rect()).center(), True
        if event.key() in _ARROWS:
            step = 1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else theme.em(0.8)
            self._drag(pointer + QPointF(*_ARROWS[event.key()]) * step, released=False)
        elif event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)
        elif self._held is None:
            self._press(pointer)
        else:
            self._drag(pointer, released=True)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _press(self, place: QPointF) -> None:
        distances = [(self.to_widget(handle) - place).manhattanLength() for handle in self.handles]
        if distances and min(distances) < self.grip_px:
            self._held = distances.index(min(distances))
        elif self.on_click and self.picture is not None and self.frame_rect.contains(place):
            self.on_click(self.to_picture(place))
        self.update()

    def _drag(self, place: QPointF, released: bool) -> None:
        self._pointer, held = place, self._held
        self._held = None if released else held
        if held is not None and held < len(self.handles) and self.on_drag and self.picture is not None:
            x, y = self.to_picture(place)
            self.on_drag(held, (min(max(x, 0), self.picture.shape[1]), min(max(y, 0), len(self.picture))), released)
        self.update()
