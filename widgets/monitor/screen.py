"""The operator's screen: the live belt, its readings, and the latest faults."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QCheckBox

from app.station.snapshot import Snapshot, Status
from app.storage.records import Search
from app.storage.tables import OPEN_STATES
from inference.explain import Response
from inference.types import Motion
from widgets import theme
from widgets.desk import Desk, Screen
from widgets.fault_table import FaultTable
from widgets.monitor import overlays
from widgets.monitor.gauge import Gauge, OffTrackScale
from widgets.monitor.transport import Transport
from widgets.monitor.trend import Trend
from widgets.parts import Label, choice, column, hint, holder, panel, row, tr
from widgets.picture_view import Pen, PictureView

_FAULTS_SHOWN = 200


class MonitorScreen(Screen):
    def __init__(self, desk: Desk, open_fault: Callable[[int], None]) -> None:
        super().__init__()
        self._desk, self._snapshot = desk, Snapshot()
        self._log_revision: object = None
        self.view = PictureView(tr("Waiting for the first picture…"))
        self.view.overlay = self._draw_overlays
        self.view.setToolTip(tr("Wheel or + and - to zoom, drag to move, double-click to fit"))
        layers = {"edges": tr("Edges"), "offtrack": tr("Off-track"), "damage": tr("Damage"), "numbers": tr("Numbers")}
        self.layers = {name: QCheckBox(text) for name, text in layers.items()}
        for layer in self.layers.values():
            layer.setChecked(True)
            layer.toggled.connect(lambda _: self.view.update())
        maps = (
            (tr("No heat map"), ""),
            (tr("Edge heat map"), Response.EDGES.value),
            (tr("Damage heat map"), Response.DAMAGE.value),
            (tr("Number saliency"), Response.NUMBERS.value),
        )
        self.response = choice(maps)
        self.transport, self.gauge, self.trend = Transport(), Gauge(), Trend()
        self.number, self.position, self.speed = (Label(scale=1.75, bold=True) for _ in range(3))
        self._position_note, self._speed_note = (Label(scale=0.9, colour=theme.QUIET) for _ in range(2))
        self.faults = FaultTable(("label", "position", "passes", "seen"), tr("No open faults"))
        for signal in (self.faults.clicked, self.faults.activated):
            signal.connect(lambda index: open_fault(self.faults.faults[index.row()].id))

        trend = panel(self.trend)
        trend.setFixedHeight(theme.em(11))
        readings = row(
            (column(hint(tr("Number")), self.number, None, gap=0), 7),
            (column(hint(tr("Position")), self.position, self._position_note, gap=0), 10),
            (column(hint(tr("Speed")), self.speed, self._speed_note, gap=0), 11),
        )
        side = holder(
            column(
                panel(hint(tr("Off-track")), self.gauge, gap=0),
                panel(readings),
                (panel(hint(tr("Open faults (click one for its pictures)")), self.faults), 1),
            )
        )
        side.setFixedWidth(theme.em(30))
        live = column((self.view, 1), self.transport, row(*self.layers.values(), None, self.response, gap=1.2), trend)
        self.setLayout(row((live, 1), side))

    def note(self, snapshot: Snapshot) -> None:
        """Keeps the trend going while another screen is shown."""
        scale = OffTrackScale.of(self._desk.site_file.site)
        self.trend.add(
            scale, time.monotonic(), scale.value(snapshot.result) if snapshot.status is Status.RUNNING else None
        )

    def refresh(self, snapshot: Snapshot) -> None:
        station, reader = self._desk.workstation.station, self._desk.workstation.reader
        if station:
            station.response = Response(kind) if (kind := self.response.currentData()) else None
        self.transport.refresh(station.capture if station else None, snapshot)
        if reader and self._log_revision != self._desk.log_revision:
            self._log_revision, name = self._desk.log_revision, self._desk.site_file.name
            self._desk.queries.run(
                lambda: reader.faults(Search(belt=name, states=OPEN_STATES), _FAULTS_SHOWN),
                self.faults.show_faults,
                "open faults",
            )
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self.view.empty_text = tr("No picture") if snapshot.problem else tr("Waiting for the first picture…")
            self.view.show_picture(snapshot.frame.picture if snapshot.frame else None)
            self._show_readings(snapshot)
        self.gauge.show_reading(OffTrackScale.of(self._desk.site_file.site), snapshot.result)

    def _show_readings(self, snapshot: Snapshot) -> None:
        result, position, dash = snapshot.result, snapshot.position, ("—", theme.QUIET)
        self.number.say(
            *(
                dash
                if position is None
                else (tr("Splice") if position.number is None else str(position.number), theme.TEXT)
            )
        )
        self.position.say(*((f"+{position.offset_m:.1f} m", theme.TEXT) if position else dash))
        if position:
            self._position_note.say(f"± {max(0.1, position.uncertainty_m):.1f} m", theme.QUIET)
        else:
            self._position_note.say(*((tr("lost"), theme.WARNING) if result.lost else (tr("unknown"), theme.QUIET)))
        self.speed.say(*(dash if result.speed_m_s is None else (f"{result.speed_m_s:.1f} m/s", theme.TEXT)))
        if result.reversing:
            self._speed_note.say(tr("reversing"), theme.WARNING)
        else:
            states = {Motion.RUNNING: tr("running"), Motion.STOPPED: tr("stopped"), Motion.UNKNOWN: tr("unknown")}
            self._speed_note.say(
                tr("estimated") if result.speed_is_rough and result.speed_m_s else states[result.motion], theme.QUIET
            )

    def _draw_overlays(self, pen: Pen) -> None:
        snapshot, result, shown = (
            self._snapshot,
            self._snapshot.result,
            {name for name, layer in self.layers.items() if layer.isChecked()},
        )
        if snapshot.status in (Status.NO_SIGNAL, Status.FAILED):
            pen.painter.fillRect(pen.frame, theme.faded(theme.BASE, 0.75))
            pen.tag(pen.visible.center(), tr("NOT LIVE"), theme.WARNING, (0.5, 0.5), 2.5)
            return
        if snapshot.response is not None:
            overlays.draw_response(pen, snapshot.response)
        if result.edges and "edges" in shown:
            overlays.draw_edges(pen, result.edges)
        if "offtrack" in shown:
            if result.offtrack:
                overlays.draw_reference(pen, result.offtrack, result.offtrack_level)
            overlays.draw_verdict(pen, result)
        if "damage" in shown:
            overlays.draw_damage(pen, result)
        if "numbers" in shown:
            overlays.draw_numbers(pen, result)
        if (station := self._desk.workstation.station) and station.is_demo:
            pen.tag(pen.visible.topRight() + QPointF(-theme.em(0.5), theme.em(2)), tr("DEMO"), theme.TEXT, (1, 0), 1.05)
