"""The operator's screen: the live belt, its readings, and the latest faults."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QCheckBox

from app.station.snapshot import Snapshot, Status
from app.storage.records import Search
from app.storage.tables import OPEN_STATES, State
from inference.explain import Response
from inference.types import Sight
from inference.words import tr
from widgets import theme
from widgets.coil_map import CoilMap
from widgets.desk import Desk, Screen
from widgets.fault_table import fault_table
from widgets.monitor import overlays
from widgets.monitor.gauge import Gauge, OffTrackScale
from widgets.monitor.readouts import Readouts
from widgets.monitor.transport import Transport
from widgets.monitor.trend import Trend
from widgets.parts import button, choice, column, hint, holder, panel, row
from widgets.picture_view import Pen, PictureView

_FAULTS_SHOWN, _LIST_EVERY_S = 200, 0.3
_NOT_LIVE = (Status.NO_SIGNAL, Status.STALLED, Status.FAILED)


class MonitorScreen(Screen):
    def __init__(self, desk: Desk, open_fault: Callable[[int], None]) -> None:
        super().__init__()
        self._desk, self._snapshot = desk, Snapshot()
        self._log_revision: object = None
        self.view = PictureView(tr("Waiting for the first picture…"))
        self.view.overlay = self._draw_overlays
        self.view.setToolTip(tr("Wheel or + and - to zoom, drag to move, double-click to fit"))
        layers = {
            "edges": tr("Edges"),
            "offtrack": tr("Off-track"),
            "damage": tr("Damage"),
            "numbers": tr("Numbers"),
            "tiles": tr("Tiles"),
        }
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
        self.readouts, self._listed_s = Readouts(), 0.0
        self.faults = fault_table(("label", "position", "passes", "seen"), tr("No open faults"))
        for signal in (self.faults.clicked, self.faults.activated):
            signal.connect(lambda index: open_fault(self.faults.records[index.row()].id))

        self.coil_map, self.new_coil_button = CoilMap(desk), button(tr("Begin a new coil"), self._new_coil)
        self.coil_map.fault_chosen.connect(open_fault)
        below = panel(self.trend, self.coil_map)
        below.setFixedHeight(theme.em(10))
        gauge, self._list_title = panel(hint(tr("Off-track")), self.gauge, gap=0), hint()
        self._belt_parts = (
            gauge,
            self.trend,
            self.response,
            *(self.layers[name] for name in ("edges", "offtrack", "numbers")),
        )
        self._strip_parts = self.coil_map, self.new_coil_button, self.layers["tiles"]
        side = holder(
            column(gauge, panel(self.readouts, self.new_coil_button), (panel(self._list_title, self.faults), 1))
        )
        side.setFixedWidth(theme.em(31))
        live = column((self.view, 1), self.transport, row(*self.layers.values(), None, self.response, gap=1.2), below)
        self.setLayout(row((live, 1), side))
        self._show_profile(is_strip=False)

    def note_trends(self) -> None:
        """Keeps every belt's trend going, whatever is shown."""
        for post in self._desk.workstation.posts:
            snapshot = post.snapshot
            reading = snapshot.result.offtrack if snapshot.status is Status.RUNNING else None
            is_new = self.trend.add(post.name, time.monotonic(), reading.percent if reading else None)
            if is_new and post is self._desk.workstation.post and self.trend.isVisible():
                self.trend.show_belt(post.name, OffTrackScale.of(post.job.site_file.site))

    def refresh(self, snapshot: Snapshot) -> None:
        station, reader, site_file = self._desk.workstation.station, self._desk.workstation.reader, self._desk.site_file
        if (is_strip := site_file.site.profile == "strip") != self._is_strip:
            self._show_profile(is_strip)
        if station:
            station.response = Response(kind) if (kind := self.response.currentData()) else None
        self.readouts.show_coverage(snapshot.coverage, station.coverage.blind_s if station else 0)
        self.transport.refresh(station.capture if station else None, snapshot)
        if (
            reader
            and self._log_revision != self._desk.log_revision
            and time.monotonic() - self._listed_s > _LIST_EVERY_S
        ):
            self._log_revision, self._listed_s = self._desk.log_revision, time.monotonic()
            search = Search(belt=site_file.name, states=(*OPEN_STATES, State.LOGGED))
            self._desk.queries.run(
                lambda: reader.faults(search, _FAULTS_SHOWN), self.faults.show_records, "open faults"
            )
            if is_strip:
                self.coil_map.load(site_file.name)
        if snapshot is not self._snapshot:
            self._snapshot = snapshot
            self.view.empty_text = (
                tr("Waiting for the first picture…") if snapshot.status is Status.STARTING else tr("No picture")
            )
            self.view.show_picture(snapshot.frame.picture if snapshot.frame else None)
            self.readouts.show_snapshot(snapshot, is_strip)
            live = snapshot.frame is not None and snapshot.status not in _NOT_LIVE
            self.gauge.show_reading(OffTrackScale.of(site_file.site), snapshot.result, live)

    def _show_profile(self, is_strip: bool) -> None:
        self._is_strip = is_strip
        for parts, wanted in (self._belt_parts, not is_strip), (self._strip_parts, is_strip):
            for part in parts:
                part.setVisible(wanted)
        self._list_title.setText(
            tr("Latest defects (click one for its picture)")
            if is_strip
            else tr("Open faults (click one for its pictures)")
        )

    def _new_coil(self) -> None:
        if station := self._desk.workstation.station:
            station.new_coil_wanted = True

    def _draw_overlays(self, pen: Pen) -> None:
        snapshot, result, shown = (
            self._snapshot,
            self._snapshot.result,
            {name for name, layer in self.layers.items() if layer.isChecked()},
        )
        if snapshot.status in _NOT_LIVE or result.sight is Sight.FROZEN:
            pen.painter.fillRect(pen.frame, theme.faded(theme.on_picture(theme.BASE), 0.75))
            pen.tag(pen.visible.center(), tr("NOT LIVE"), theme.WARNING, (0.5, 0.5), 2.5)
            return
        if snapshot.response is not None:
            overlays.draw_response(pen, snapshot.response)
        # Fixed labels come first, so that the moving ones make way for them.
        if (station := self._desk.workstation.station) and station.is_demo:
            pen.tag(pen.visible.topRight() + QPointF(-theme.em(0.5), theme.em(2)), tr("DEMO"), theme.TEXT, (1, 0), 1.05)
        if "offtrack" in shown and not self._is_strip:
            overlays.draw_verdict(pen, result)
        if result.edges and "edges" in shown:
            overlays.draw_edges(pen, result.edges)
        if result.tiles is not None and "tiles" in shown:
            overlays.draw_tiles(pen, result.tiles)
        if result.sight:
            pen.tag(pen.visible.center(), overlays.sight_text(result.sight), theme.WARNING, (0.5, 0.5), 1.6)
        if result.offtrack and "offtrack" in shown:
            overlays.draw_reference(pen, result.offtrack, result.offtrack_level)
        if "damage" in shown:
            overlays.draw_damage(pen, result)
        if "numbers" in shown:
            overlays.draw_numbers(pen, result)
