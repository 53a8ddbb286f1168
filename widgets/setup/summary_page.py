"""Step 7: the summary, and its commissioning record."""

from PySide6.QtWidgets import QPlainTextEdit

from app.reports.commissioning import commissioning_sheet
from app.reports.work_sheet import Sheet
from inference.words import tr
from widgets.monitor import overlays
from widgets.parts import button, column, row
from widgets.pdf import as_pdf
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup


class SummaryPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Summary"))
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.save_button = button(tr("Save the commissioning PDF…"), self._save)
        self.setLayout(column((self.text, 1), row(self.save_button, None)))

    def sheet(self) -> Sheet:
        setup, station = self.setup, self.setup.desk.workstation.station
        return commissioning_sheet(
            setup.draft, station.capture.source.name if station else "", setup.checks, setup.centring_errors
        )

    def enter(self) -> None:
        def show(sheet: Sheet) -> None:
            self.text.setPlainText("\n\n".join("\n    ".join((entry.heading, *entry.lines)) for entry in sheet.entries))

        self.setup.desk.control.run(self.sheet, show)

    def draw(self, pen: Pen) -> None:
        result = self.snapshot.result
        if result.edges:
            overlays.draw_edges(pen, result.edges, labelled=False)
        if result.offtrack:
            overlays.draw_reference(pen, result.offtrack, result.offtrack_level)
        overlays.draw_verdict(pen, result)

    def _save(self) -> None:
        self.setup.desk.save_as(self, "commissioning.pdf", lambda: as_pdf(self.sheet()))
