"""Step 6: the warning and trip limits, typed, taken from a picture, or dragged."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from app.station.setup import limit_from_picture, with_limits
from app.station.snapshot import Snapshot
from inference.errors import InputError
from inference.pictures import read_picture, turned
from inference.types import Line, Point
from inference.words import tr
from widgets import theme
from widgets.dialogs import form
from widgets.parts import button, choice, column, hint, row, typed_number
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup

_HANDLE_ROWS = (0.55, 0.7)


class LimitsPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Limits"))
        self._percents, self._row = [5.0, 10.0], 1.0
        self.unit = choice((), self._show_limits)
        self.fields = [QLineEdit(), QLineEdit()]
        for field in self.fields:
            field.editingFinished.connect(self.attempted(self._read_fields))
        self.picture_button = button(tr("From a picture…"), self._from_file)
        self.now_button = button(tr("From the belt as it is now"), self.attempted(self._from_live))
        self.setLayout(
            column(
                form([(tr("Unit"), self.unit), (tr("Warning"), self.fields[0]), (tr("Trip"), self.fields[1])]),
                hint(tr("Or take the warning limit from a belt that is just off-track:")),
                row(self.now_button, None),
                row(self.picture_button, None),
                hint(
                    tr(
                        "Or drag the rings. A limit is reached when an edge touches its line. The white ring moves "
                        "the row on which off-track is measured."
                    )
                ),
                None,
            )
        )

    def enter(self) -> None:
        site = self.setup.draft.site
        self._percents, self._row = list(site.offtrack.percents(site.belt.width_mm)), site.offtrack.reference_row
        self.unit.clear()
        if site.belt.width_mm:
            self.unit.addItem("mm", site.belt.width_mm / 100)
        self.unit.addItem(tr("% of the belt's width"), 1.0)
        self.setup.view.on_drag = self._drag
        self._show_limits()

    def leave(self) -> None:
        self._read_fields()
        self.setup.try_out(
            with_limits(self.setup.draft, *self._percents).changed(offtrack={"reference_row": round(self._row, 3)})
        )

    def refresh(self, snapshot: Snapshot) -> None:
        super().refresh(snapshot)
        if snapshot.frame:
            height, width = snapshot.frame.picture.shape[:2]
            lines = [line for percent in self._percents if (line := self._limit_line(percent, 1))]
            rings = [
                (line.x_at(share * height), share * height) for line, share in zip(lines, _HANDLE_ROWS, strict=False)
            ]
            self.setup.view.handles = [(0.06 * width, min(self._row, 0.98) * height), *rings]

    def draw(self, pen: Pen) -> None:
        pen.line((0, self._row * pen.height - 1), (pen.width, self._row * pen.height - 1), theme.TEXT, dashed=True)
        for percent, colour in zip(self._percents, (theme.WARNING, theme.TRIP), strict=True):
            for side in (-1, 1):
                if line := self._limit_line(percent, side):
                    pen.line(line.top, line.bottom, colour, dashed=True)
        for point, colour, name in zip(
            self.setup.view.handles,
            (theme.TEXT, theme.WARNING, theme.TRIP),
            (tr("Reference row"), tr("Warning"), tr("Trip")),
            strict=False,
        ):
            pen.dot(point, colour, 0.55, filled=False)
            pen.tag(point, name, colour, (-0.25, 1))

    def _limit_line(self, percent: float, side: int) -> Line | None:
        """Where the edge on that side would lie if the belt were so far off-track."""
        edges, reading = self.snapshot.result.edges, self.snapshot.result.offtrack
        if not edges or not reading:
            return None
        share = (side > 0) + (side * percent - reading.percent) / 100
        return Line(*((edges.left.x_at(y) + share * edges.width_at(y), y) for y in edges.rows))

    def _drag(self, index: int, point: Point, released: bool) -> None:
        frame, edges, reading = self.snapshot.frame, self.snapshot.result.edges, self.snapshot.result.offtrack
        if index == 0 and frame:
            self._row = point[1] / len(frame.picture)
        elif edges and reading:
            self._percents[index - 1] = min(50.0, max(0.5, 100 * (edges.across(*point) - 1) + reading.percent))
        self._show_limits()
        self.refresh(self.snapshot)
        if released:
            self.setup.attempt(self.leave)

    def _show_limits(self) -> None:
        for field, percent in zip(self.fields, self._percents, strict=True):
            field.setText(f"{round(percent * self.unit.currentData(), 1):g}")

    def _read_fields(self) -> None:
        values = [
            typed_number(field.text(), name)
            for field, name in zip(self.fields, (tr("Warning"), tr("Trip")), strict=True)
        ]
        if not all(value and value > 0 for value in values):
            raise InputError(tr("both limits must be above 0"))
        self._percents = [(value or 0) / self.unit.currentData() for value in values]
        self.refresh(self.snapshot)

    def _take_warning(self, percent: float) -> None:
        self._percents = [percent, self._percents[1] if self._percents[1] > percent else 2 * percent]
        self._show_limits()
        self.refresh(self.snapshot)

    def _from_live(self) -> None:
        reading = self.snapshot.result.offtrack
        if not reading or abs(reading.percent) < 1:
            raise InputError(tr("the belt is not off-track at the moment"))
        self._take_warning(abs(reading.percent))

    def _from_file(self) -> None:
        draft = self.setup.draft
        if chosen := QFileDialog.getOpenFileName(self)[0]:
            self.setup.desk.control.run(
                lambda: limit_from_picture(draft, turned(read_picture(Path(chosen)), draft.site.camera.turn_deg)),
                self._take_warning,
            )
