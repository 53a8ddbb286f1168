"""The technician's screen: find a fault by belt number, see it, and stop it at the repair station."""

import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from app.station.snapshot import Snapshot
from app.station.stop_cue import StopCue
from app.storage.records import Belt, Fault, MapMark, Search
from app.storage.tables import State
from inference.errors import InputError
from inference.types import Place
from inference.words import tr
from widgets import theme
from widgets.coil_map import CoilMap
from widgets.desk import Desk, Screen
from widgets.fault_table import fault_table
from widgets.locate.actions import FaultActions
from widgets.locate.belt_map import BeltMap
from widgets.locate.countdown import CountdownPanel
from widgets.locate.detail import Dossier, FaultDetail, load_dossier
from widgets.locate.search_bar import SearchBar
from widgets.parts import button, column, hint, holder, menu_button, panel, row, sentence

_MOST_LISTED = 500
_RELOAD_EVERY_S = 1.0


class LocateScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._search, self._snapshot = desk, Search(), Snapshot()
        self._log_revision: object = None
        self._loaded_s, self._watched_name = 0.0, ""
        self._chosen_id: int | None = None
        self.fault: Fault | None = None
        self.edit = edit = FaultActions(self, desk)
        self.search_bar, self.map, self.detail, self.countdown = (
            SearchBar(self._reload),
            BeltMap(),
            FaultDetail(),
            CountdownPanel(desk),
        )
        self.table = fault_table(("id", "label", "position", "passes", "state", "seen"), tr("No fault matches"))
        self._count, self.coil_map = hint(), CoilMap(desk)
        self.coil_map.setFixedHeight(theme.em(9))
        self.coil_map.hide()
        self.coil_map.fault_chosen.connect(self._choose)
        self.map.moved.connect(self._reload_map)
        self.map.fault_chosen.connect(self._choose)
        self.table.selectionModel().selectionChanged.connect(
            lambda *_: self._load_fault(self.table.selected[-1].id) if self.table.selected else None
        )

        exports = {tr("Work sheet (PDF)…"): "pdf", tr("Excel workbook…"): "xlsx", tr("CSV…"): "csv"}
        self.export_button = menu_button(tr("Export"), {name: self._exporter(form) for name, form in exports.items()})
        belt_changes = {
            tr("Add a fault by hand…"): self._on_belt(edit.add_by_hand),
            tr("Record a re-splice…"): self._on_belt(edit.resplice),
        }
        self.belt_button = menu_button(tr("Belt"), belt_changes)
        changes = {
            tr("Add a note…"): self._on_fault(edit.add_note),
            tr("Correct the position…"): self._on_fault(edit.correct_position),
        }
        self.more_button = menu_button(
            tr("More"), changes | {tr("Merge the two selected…"): lambda: edit.merge(self.table.selected)}
        )
        self.bring_button = button(tr("Bring to repair station"), self._on_fault(self._bring), main=True)
        states = {State.CONFIRMED: tr("Confirm"), State.REPAIRED: tr("Mark repaired"), State.FALSE: tr("Mark false")}
        self.state_buttons = {state: button(name, self._state_setter(state)) for state, name in states.items()}

        nothing = hint(tr("Type a belt number, or choose a fault in the list or on the map."))
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._details = QStackedWidget()
        self._details.addWidget(nothing)
        self._details.addWidget(
            holder(
                column(
                    (self.detail, 1),
                    row(self.bring_button, None, *self.state_buttons.values(), self.more_button, gap=0.4),
                )
            )
        )
        listing = panel((self.table, 1), self._count)
        listing.setFixedWidth(theme.em(40))
        top = row((self.search_bar, 1), self.belt_button, self.export_button, gap=0.4)
        self.setLayout(
            column(
                top,
                panel(self.map, self.coil_map),
                (row(listing, (column(self.countdown, (panel(self._details), 1)), 1)), 1),
            )
        )
        self.setFocusProxy(self.search_bar.number)

    def refresh(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        if (name := self._desk.site_file.name) != self._watched_name:
            self._watched_name = name
            self.search_bar.belt.setCurrentText(name)
        self.map.show_camera(snapshot.result.place if self._is_watched(self.map.belt) else None)
        self.countdown.refresh()
        # Another program's changes to a log that is only read are noticed by asking now and then.
        changed = self._log_revision != self._desk.log_revision or not self._desk.workstation.recorder
        if (
            changed
            and self._desk.queries.is_idle
            and (time.monotonic() - self._loaded_s > _RELOAD_EVERY_S or self._desk.workstation.recorder)
        ):
            self._reload()

    def show_fault(self, fault_id: int, belt: str) -> None:
        self._watched_name = self._desk.site_file.name
        self.search_bar.clear()
        self.search_bar.belt.setCurrentText(belt)
        self._chosen_id = fault_id
        self._reload()

    def _is_watched(self, belt: Belt | None) -> bool:
        return bool(belt and self._desk.workstation.job and belt.name == self._desk.site_file.name)

    def _reload(self) -> None:
        reader, self._log_revision, self._loaded_s = (
            self._desk.workstation.reader,
            self._desk.log_revision,
            time.monotonic(),
        )
        try:
            search = self.search_bar.search
        except InputError as error:
            self.table.show_records([])
            self._count.say(sentence(error), theme.WARNING)
            return
        typed_anew, self._search = search.numbers != self._search.numbers, search
        if reader:
            self._desk.queries.run(
                lambda: (reader.belts(), reader.faults(search, _MOST_LISTED)),
                lambda found: self._show_found(*found, typed_anew),
                "search",
            )

    def _show_found(self, belts: list[Belt], faults: list[Fault], typed_anew: bool) -> None:
        self.search_bar.show_belts(belts, self._desk.site_file.name)
        belt = next((belt for belt in belts if belt.name == self.search_bar.belt.currentText()), None)
        if belt and belt.name != self._search.belt:
            self._reload()
            return
        is_strip = bool(belt and belt.is_strip)
        for part in self.map, self.belt_button:
            part.setVisible(not is_strip)
        self.coil_map.setVisible(is_strip)
        if belt and is_strip:
            self.coil_map.load(belt.name, self._search.numbers and self._search.numbers[0])
        self.map.show_belt(belt)
        if typed_anew and belt:
            self._look_at_numbers(belt)
        self.table.show_records(faults)
        more = (
            tr("The newest {count} are listed; search to narrow them.")
            if len(faults) == _MOST_LISTED
            else tr("Faults: {count}")
        )
        self._count.say(more.format(count=len(faults)), theme.QUIET)
        self._reload_map()
        if self._search.numbers and (typed_anew or self._chosen_id is None):
            self._chosen_id = (
                max(faults, key=lambda fault: (fault.kind == "damage", fault.severity)).id if faults else None
            )
        if self._chosen_id is None:
            self._show_dossier(None)
        elif self.table.selected and self._chosen_id in [fault.id for fault in self.table.selected]:
            self._load_fault(self._chosen_id)
        else:
            self._choose(self._chosen_id)

    def _look_at_numbers(self, belt: Belt) -> None:
        layout, numbers = belt.layout, self._search.numbers
        from_m, to_m = (
            (layout.loop_m(Place(number, 0)) for number in numbers)
            if numbers and all(map(layout.__contains__, numbers))
            else (1, 0)
        )
        margin_m = 1.5 * layout.gap_m(numbers[1]) if numbers and from_m <= to_m else layout.length_m
        self.map.look_at(from_m - margin_m, to_m - from_m + 2 * margin_m)

    def _reload_map(self) -> None:
        reader, belt, from_m, span_m = self._desk.workstation.reader, self.map.belt, self.map.from_m, self.map.span_m
        search = replace(self._search, numbers=None, kind=self._search.kind or "damage")

        def show(found: tuple[list[MapMark], list[float], list[tuple[float, float]]]) -> None:
            self.map.marks, self.map.splices_m, self.map.tracking = found
            self.map.update()

        if reader and belt:
            self._desk.queries.run(
                lambda: (
                    reader.map_marks(search, belt, from_m, from_m + span_m),
                    reader.splices_m(belt),
                    reader.tracking(belt),
                ),
                show,
                "map",
            )

    def _choose(self, fault_id: int) -> None:
        self.table.select({fault_id})
        self._load_fault(fault_id)

    def _load_fault(self, fault_id: int) -> None:
        self._chosen_id = fault_id
        if reader := self._desk.workstation.reader:
            self._desk.queries.run(lambda: load_dossier(reader, fault_id), self._show_dossier, "fault")

    def _show_dossier(self, dossier: Dossier | None) -> None:
        dossier = dossier if dossier and dossier.story.fault.state != State.MERGED else None
        self.fault = self.map.chosen = dossier.story.fault if dossier else None
        self._details.setCurrentIndex(dossier is not None)
        self.map.update()
        if dossier:
            self.bring_button.setVisible(dossier.story.fault.kind == "damage")
            self.detail.show_dossier(dossier)

    def _bring(self, fault: Fault) -> None:
        facts, post = self._desk.site_file.site.belt, self._desk.workstation.post
        if not post or not self._is_watched(fault.belt):
            self._desk.complain(tr("the countdown needs this belt's camera"))
        elif facts.repair_station_m is None:
            self._desk.complain(tr("give the repair station's distance under Set up, in the Belt step"))
        elif not fault.place or fault.place.number not in fault.belt.layout:
            self._desk.complain(tr("the countdown needs this fault's position and the belt's numbers table"))
        else:
            post.stop_cue = StopCue(fault, facts)

    def _exporter(self, form: str) -> Callable[[], None]:
        def export() -> None:
            snapshot, station_m = self._snapshot, self._desk.site_file.site.belt.repair_station_m or 0
            camera = snapshot.result.place if self._is_watched(self.map.belt) else None
            self.edit.export(
                form,
                self._search,
                camera and snapshot.layout.moved(camera, -station_m if snapshot.rising else station_m),
            )

        return export

    def _state_setter(self, state: State) -> Callable[[], None]:
        return self._on_fault(lambda fault: self.edit.set_state(self.table.selected or [fault], state))

    def _on_fault(self, action: Callable[[Fault], None]) -> Callable[[], None]:
        return lambda: action(self.fault) if self.fault else None

    def _on_belt(self, action: Callable[[Belt], None]) -> Callable[[], None]:
        return lambda: action(self.map.belt) if self.map.belt else self._desk.complain(tr("this log has no belt yet"))
