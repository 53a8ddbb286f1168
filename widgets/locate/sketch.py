"""A fault on its stretch of belt, as seen from above with the camera's left on the left."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from app.reports.wording import mark_text
from app.storage.records import Fault
from inference.words import tr
from widgets import theme
from widgets.parts import Canvas


class Sketch(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self._fault: Fault | None = None
        self.setFixedWidth(theme.em(15))

    def show_fault(self, fault: Fault) -> None:
        self._fault = fault
        self.update()

    def draw(self, painter: QPainter) -> None:
        fault, em = self._fault, theme.em
        if not fault or not (position := fault.position):
            return

        def write(x: float, y: float, text: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter) -> None:
            left = {Qt.AlignmentFlag.AlignLeft: x, Qt.AlignmentFlag.AlignRight: x - em(10)}.get(align, x - em(5))
            painter.drawText(QRectF(left, y - em(), em(10), em(2)), align | Qt.AlignmentFlag.AlignVCenter, text)

        belt = QRectF(em(4.3), em(1.3), em(6), self.height() - em(2.6))
        painter.fillRect(belt, theme.RAISED)
        painter.setFont(theme.font(0.85))
        painter.setPen(theme.QUIET)
        write(belt.left(), em(0.5), tr("left"))
        write(belt.right(), em(0.5), tr("right"))
        # As in the camera's picture: a belt that runs towards it runs down, so what passed first is lowest.
        towards = fault.belt.towards is not False
        first_y, last_y = (belt.bottom() - em(0.7), belt.top() + em(0.7))[:: 1 if towards else -1]
        following = fault.belt.next_number(position)
        share = position.offset_m / (position.offset_m + following[1]) if following else 0.5
        y = first_y + (last_y - first_y) * min(0.78, max(0.22, share))
        x = belt.left() + belt.width() * (0.5 if fault.from_left_share is None else fault.from_left_share)
        marks = [(first_y, position.number, position.offset_m), *([(last_y, *following)] if following else [])]
        for mark_y, number, metres in marks:
            painter.setPen(theme.QUIET)
            painter.drawLine(QPointF(belt.left(), mark_y), QPointF(belt.right() + em(0.7), mark_y))
            painter.drawLine(QPointF(belt.right() + em(0.5), mark_y), QPointF(belt.right() + em(0.5), y))
            painter.setPen(theme.TEXT)
            write(belt.left() - em(0.3), mark_y, mark_text(number), Qt.AlignmentFlag.AlignRight)
            write(belt.right() + em(0.9), (mark_y + y) / 2, f"{metres:.1f} m", Qt.AlignmentFlag.AlignLeft)
        painter.setPen(QPen(theme.QUIET, 1, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(belt.left(), y), QPointF(belt.right() + em(0.7), y))
        if fault.from_left_mm is not None:
            painter.setPen(theme.TEXT)
            painter.drawLine(QPointF(belt.left(), y), QPointF(x, y))
            write(belt.left() - em(0.3), y, f"{round(fault.from_left_mm, -1):.0f} mm", Qt.AlignmentFlag.AlignRight)
        if fault.belt.towards is not None:
            self._draw_arrow(painter, belt.center().x(), belt.bottom() if towards else belt.top(), 1 if towards else -1)
            painter.setPen(theme.ACCENT)
            write(
                belt.center().x() + em(0.9) * towards,
                belt.bottom() + em(0.65),
                tr("belt runs down") if towards else tr("belt runs up"),
                Qt.AlignmentFlag.AlignLeft if towards else Qt.AlignmentFlag.AlignHCenter,
            )
        painter.setFont(theme.font(1.5))
        painter.setPen(theme.SEVERITY_COLOURS[fault.severity])
        write(x, y, theme.SEVERITY_SHAPES[fault.severity])

    @staticmethod
    def _draw_arrow(painter: QPainter, x: float, y: float, down: int) -> None:
        size = theme.em(0.7)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.ACCENT)
        painter.drawPolygon(QPolygonF([QPointF(x - size, y), QPointF(x + size, y), QPointF(x, y + 1.5 * size * down)]))
