"""Step 7: the summary, and its commissioning record."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from app.files import write_whole
from app.reports.commissioning import commissioning_sheet
from app.reports.work_sheet import Sheet
from widgets.monitor import overlays
from widgets.parts import button, column, row, tr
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
            setup.draft, station.capture.source.name if station else "", setup.checks, setup.centring_errors, tr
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
        desk = self.setup.desk
        if chosen := QFileDialog.getSaveFileName(self, dir="commissioning.pdf", filter="*.pdf")[0]:
            desk.control.run(
                lambda: write_whole(Path(chosen), as_pdf(self.sheet())),
                lambda _: desk.tell(tr("Saved {file}").format(file=chosen)),
            )
