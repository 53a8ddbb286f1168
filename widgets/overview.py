"""All belts as tiles, the worst first."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QScrollArea, QSizePolicy

from app.plant.readings import Readings
from app.reports.alarm_wording import standing_text
from app.station.post import Post
from app.station.snapshot import Snapshot, Status
from inference.pictures import at_most
from inference.words import tr
from widgets import theme
from widgets.alarms.listing import priority_colour
from widgets.desk import Desk, Screen
from widgets.parts import button, column, hint, holder, row
from widgets.picture_view import to_image

_REDRAW_EVERY_S = 0.2


@dataclass(frozen=True)
class Shown:
    readings: Readings
    post: Post | None
    """None for another station's belt."""


class Tile(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.shown = Shown(Readings(belt=""), None)
        self._image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(theme.em(18), theme.em(13))

    def show_belt(self, shown: Shown) -> None:
        self.shown, snapshot = shown, shown.post.snapshot if shown.post else Snapshot()
        live = snapshot.frame and snapshot.status in (Status.RUNNING, Status.PAUSED, Status.ENDED)
        self._image = to_image(at_most(snapshot.frame.picture, self.width())) if live and snapshot.frame else QImage()
        self.setAccessibleName(shown.readings.belt)
        self.update()

    @property
    def verdict(self) -> tuple[str, QColor]:
        readings = self.shown.readings
        if not readings.online:
            return tr("◆ Offline: nothing is known"), theme.WARNING
        if alarm := next((alarm for alarm in readings.alarms if alarm.is_standing), None):
            return f"{theme.SEVERITY_SHAPES[alarm.priority]} {standing_text(alarm)}", priority_colour(alarm.priority)
        return (tr("No alarms"), theme.QUIET) if readings.valid else (tr("● Readings unknown"), theme.MINOR)

    def paintEvent(self, event: QPaintEvent) -> None:
        readings, (verdict, colour), em = self.shown.readings, self.verdict, theme.em
        inner = self.rect().adjusted(em(0.7), em(0.5), -em(0.7), -em(0.5))
        view = inner.adjusted(0, em(2.1), 0, -em(3.6))
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            rim = theme.ACCENT if self.hasFocus() else theme.PANEL if colour is theme.QUIET else colour
            painter.setPen(QPen(rim, em(0.2)))
            painter.setBrush(theme.PANEL)
            painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), em(0.35), em(0.35))
            painter.fillRect(view, theme.BASE)
            if self._image.isNull():
                painter.setPen(theme.QUIET)
                painter.drawText(
                    view,
                    Qt.AlignmentFlag.AlignCenter,
                    tr("No picture") if self.shown.post else tr("At another station"),
                )
            else:
                place = QRect(
                    view.topLeft(), self._image.size().scaled(view.size(), Qt.AspectRatioMode.KeepAspectRatio)
                )
                place.moveCenter(view.center())
                painter.drawImage(place, self._image)
            name = readings.belt + (" · " + tr("not live")) * (readings.replay and not self.shown.post)
            lines = (
                (name, inner.top(), 1.3, theme.TEXT),
                (verdict, view.bottom() + em(0.3), 1.1, colour),
                (figures_text(readings), view.bottom() + em(2), 1, theme.TEXT),
            )
            for text, top, scale, ink in lines:
                painter.setFont(theme.font(scale, bold=scale > 1))
                painter.setPen(ink)
                fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
                painter.drawText(
                    QRect(inner.left(), top, inner.width(), em(1.5 * scale)), Qt.AlignmentFlag.AlignVCenter, fitted
                )


def figures_text(readings: Readings) -> str:
    offtrack = "—" if readings.offtrack_percent is None else f"{readings.offtrack_percent:+.1f} %"
    return (
        tr("Coil {number} · {speed} m/s · inspected {share}")
        if readings.is_strip
        else tr("Off-track {offtrack} · {speed} m/s · inspected {share}")
    ).format(
        number="—" if readings.number is None else readings.number,
        offtrack=offtrack if readings.offtrack_mm is None else f"{readings.offtrack_mm:+.0f} mm",
        speed="—" if readings.speed_m_s is None else f"{readings.speed_m_s:.1f}",
        share="—" if readings.coverage is None else f"{readings.coverage:.0%}",
    )


class OverviewScreen(Screen):
    def __init__(self, desk: Desk, open_belt: Callable[[Post | None], None], add_belt: Callable[[], None]) -> None:
        super().__init__()
        self._desk, self._open_belt, self._drawn_s = desk, open_belt, 0.0
        self.tiles: list[Tile] = []
        self._grid, self._note, scroller = QGridLayout(), hint(), QScrollArea(widgetResizable=True)
        scroller.setWidget(holder(self._grid))
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(row((self._note, 1), button(tr("Add a belt…"), add_belt)), (scroller, 1)))

    def refresh(self, snapshot: Snapshot) -> None:
        if time.monotonic() - self._drawn_s < _REDRAW_EVERY_S:
            return
        workstation, self._drawn_s = self._desk.workstation, time.monotonic()
        belts = [Shown(post.readings(), post) for post in workstation.posts]
        belts += [Shown(readings, None) for _, readings in workstation.remote_belts()]
        belts.sort(key=lambda shown: shown.readings.belt)
        belts.sort(key=lambda shown: shown.readings.urgency, reverse=True)
        if len(belts) != len(self.tiles):
            self._lay_out(len(belts))
        for tile, shown in zip(self.tiles, belts, strict=True):
            tile.show_belt(shown)
        if problem := next(filter(None, (remote.problem for remote in workstation.link.remotes)), None):
            self._note.say(tr("▲ Other stations: {problem}").format(problem=problem), theme.WARNING)
        else:
            self._note.say(
                tr("Belts: {count}, the worst first. Click one to open it.").format(count=len(belts)), theme.QUIET
            )

    def _lay_out(self, count: int) -> None:
        for tile in self.tiles:
            self._grid.removeWidget(tile)
            tile.deleteLater()
        self.tiles, columns = [Tile() for _ in range(count)], min(4, round(count**0.5 + 0.49))
        for index, tile in enumerate(self.tiles):
            tile.clicked.connect(lambda _=False, tile=tile: self._open_belt(tile.shown.post))
            self._grid.addWidget(tile, *divmod(index, columns))
