"""Step 5: the belt's facts, and a lap that learns its numbers."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QPlainTextEdit, QTabWidget

from app.numbers_table import Table, parse_numbers_table, read_numbers_table
from app.reports.wording import short_position, term
from app.station.snapshot import Snapshot
from app.storage.records import Fault, Search
from inference.errors import InputError
from inference.types import SPLICE
from inference.words import tr
from widgets.monitor import overlays
from widgets.parts import button, column, hint, holder, row
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup, SiteFields


class BeltPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Belt"))
        self._log_revision: object = None
        unknown, found, apply = tr("unknown"), tr("Find it in the picture"), self.attempted(self.leave)
        self.facts = SiteFields(
            "belt",
            [
                ("width_mm", tr("Width, mm"), unknown),
                (
                    "direction",
                    tr("It runs"),
                    [(found, None), (tr("towards the camera"), "towards"), (tr("away from the camera"), "away")],
                ),
                ("speed_m_s", tr("Set speed, m/s"), tr("only if it looks like streaks")),
                ("length_m", tr("Loop length, m"), unknown),
                ("repair_station_m", tr("Repair station, m"), tr("after the camera")),
                ("stopping_time_s", tr("Time to stop, s"), ""),
            ],
            apply,
        )
        turns = [
            (found, None),
            (tr("upright"), 0),
            (tr("turned 90° clockwise"), 90),
            (tr("upside down"), 180),
            (tr("turned 90° anticlockwise"), 270),
        ]
        self.numbering = SiteFields(
            "belt",
            [
                ("numbered", tr("The belt has"), [(tr("numbers"), True), (tr("no numbers"), False)]),
                ("number_turn_deg", tr("They appear"), turns),
                ("first_number", tr("First number"), unknown),
                ("last_number", tr("Last number"), unknown),
                ("number_spacing_m", tr("Spacing, m"), unknown),
            ],
            apply,
        )
        self.table = QPlainTextEdit(
            placeholderText=tr(
                "If the spacing is uneven: on each line a number and the metres to the next, such as 37  20.5"
            ),
            tabChangesFocus=True,
        )
        self.lap, self.lap_state = QListWidget(), hint()
        self.use_lap_button = button(tr("Use these numbers"), self.attempted(self._use_lap))
        self.use_lap_button.setEnabled(False)
        restart = button(tr("Begin again"), lambda: setup.try_out(setup.draft, afresh=True))
        self.pages = QTabWidget()
        self.pages.addTab(holder(column(self.facts, None), 0.3), tr("Facts"))
        self.pages.addTab(
            holder(
                column(self.numbering, (self.table, 1), row(button(tr("Import a table…"), self._import), None)), 0.3
            ),
            tr("Numbers"),
        )
        self.pages.addTab(
            holder(column(self.lap_state, (self.lap, 1), row(self.use_lap_button, restart, None)), 0.3),
            tr("Learning lap"),
        )
        self.load = SiteFields(
            "foreign",
            [
                ("enabled", tr("Foreign objects"), [(tr("are not looked for"), False), (tr("are looked for"), True)]),
                ("discharge_m", tr("Discharge, m"), tr("after the camera")),
            ],
            apply,
        )
        self.pages.addTab(
            holder(column(self.load, hint(tr("For a camera that looks down on the load.")), None), 0.3), tr("Load")
        )
        self.setLayout(column(self.pages))

    def enter(self) -> None:
        for fields in self.facts, self.numbering, self.load:
            fields.show_site(self.setup.draft)
        self._show_table(self.setup.draft.site.belt.numbers)

    def leave(self) -> None:
        text, draft = self.table.toPlainText(), self.setup.draft
        values = (
            self.facts.values()
            | self.numbering.values()
            | {"numbers": parse_numbers_table(text) if text.strip() else ()}
        )
        self.setup.try_out(
            draft.changed(
                belt=values,
                foreign=self.load.values(),
                offtrack={} if values["width_mm"] else {"warning_mm": None, "trip_mm": None},
            )
        )

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        lap, log = snapshot.lap, self.setup.trial_log
        self.use_lap_button.setEnabled(lap.closed)
        state = (
            tr("The lap is complete, with {count} numbers. Check them, and add any that is worn off.")
            if lap.closed
            else tr("Let the belt run a little over one lap. Numbers so far: {count}.")
        )
        self.lap_state.setText(state.format(count=len(lap.gaps)))
        if log and self._log_revision != (log, log.revision, lap):
            self._log_revision = log, log.revision, lap
            self.setup.desk.control.run(lambda: _findings(self.setup), self._show_lap, "lap")

    def draw(self, pen: Pen) -> None:
        overlays.draw_numbers(pen, self.snapshot.result)
        overlays.draw_damage(pen, self.snapshot.result)

    def _show_lap(self, faults: list[Fault]) -> None:
        scale, lap = self.snapshot.metres_per_unit, self.snapshot.lap
        gaps = [
            tr("no. {number}").format(number=number) + (f"   {gap * scale:.1f} m" if scale else "")
            for number, gap in lap.gaps
        ]
        self.lap.clear()
        self.lap.addItems([*gaps, *(f"{term(fault.label)}   {short_position(fault.position)}" for fault in faults)])

    def _use_lap(self) -> None:
        scale, length_m = self.snapshot.metres_per_unit, self.setup.draft.site.belt.length_m
        if not scale and not length_m:
            raise InputError(tr("give the belt's width or its loop length first"))
        self._show_table(self.snapshot.lap.table(scale or 0, length_m))
        self.pages.setCurrentIndex(1)
        if not length_m and not self.setup.draft.site.belt.number_spacing_m:
            self.setup.desk.tell(
                tr(
                    "These distances are scaled from the belt's width and may be out by a quarter. Give the loop "
                    "length to make them exact."
                )
            )

    def _import(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, filter=tr("Tables (*.csv *.txt *.tsv)"))[0]:
            self.setup.desk.control.run(lambda: read_numbers_table(Path(chosen)), self._show_table)

    def _show_table(self, table: Table) -> None:
        self.table.setPlainText("\n".join(f"{number}\t{gap_m:g}" for number, gap_m in table))


def _findings(setup: Setup) -> list[Fault]:
    log = setup.trial_log
    return [fault for kind in (SPLICE, "damage") for fault in log.reader.faults(Search(kind=kind), 200)] if log else []
