"""One fault: where it is, what it looked like then and now, and its past."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph
from PySide6.QtWidgets import QListWidget, QTabWidget, QWidget

from app.reports.wording import local_time, position_text, severity_text, side_text, size_text, term
from app.storage.reader import LogReader
from app.storage.records import Story
from inference.errors import InputError
from inference.pictures import read_picture
from inference.types import Array
from inference.words import tr
from widgets import theme
from widgets.locate.sketch import Sketch
from widgets.parts import Label, choice, column, hint, holder, row
from widgets.picture_view import PictureView
from widgets.plots import quiet_plot


@dataclass(frozen=True)
class Dossier:
    story: Story
    pictures: list[Array | None]


def load_dossier(reader: LogReader, fault_id: int) -> Dossier | None:
    story = reader.story(fault_id)
    pictures: list[Array | None] = []
    for photo in story.photos if story else ():
        try:
            pictures.append(read_picture(photo.file))
        except InputError:
            pictures.append(None)
    return Dossier(story, pictures) if story else None


class FaultDetail(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._dossier: Dossier | None = None
        self.title, self.position, self._facts = (
            Label(scale=1.15, bold=True),
            Label(scale=1.3, bold=True, wrap=True),
            hint(),
        )
        self.then, self.now = PictureView(tr("No picture")), PictureView(tr("No picture"))
        self._earlier, self._latest = choice((), self._show_earlier), Label(colour=theme.QUIET)
        self._sketch, self.history = Sketch(), QListWidget()
        self.history.setWordWrap(True)
        self._growth = quiet_plot(axisItems={"bottom": pyqtgraph.DateAxisItem()})
        self._growth.addLegend(offset=(-1, -1), labelTextColor=theme.QUIET, colCount=2)
        self._curves = [
            self._growth.plot(
                name=name,
                pen=colour,
                symbol=symbol,
                symbolSize=theme.em(0.45),
                symbolBrush=colour,
                symbolPen=None,
                connect="finite",
            )
            for name, colour, symbol in ((tr("length, mm"), theme.TEXT, "o"), (tr("width, mm"), theme.ACCENT, "s"))
        ]
        self._latest.setFixedHeight(self._earlier.sizeHint().height())
        self.pages = QTabWidget()
        self.pages.addTab(
            holder(
                row(
                    (column((self.then, 1), self._earlier, gap=0.2), 1),
                    (column((self.now, 1), self._latest, gap=0.2), 1),
                    gap=0.4,
                )
            ),
            tr("Then and now"),
        )
        self.pages.addTab(self._growth, tr("Growth"))
        self.pages.addTab(self.history, tr("History"))
        self.setLayout(
            column(self.title, self.position, self._facts, (row(self._sketch, (self.pages, 1)), 1), gap=0.25)
        )

    def show_dossier(self, dossier: Dossier) -> None:
        earlier, self._dossier = self._dossier, dossier
        story, fault = dossier.story, dossier.story.fault
        growing = [tr("growing")] * fault.grown
        title = [
            f"{theme.SEVERITY_SHAPES[fault.severity]} #{fault.id} {term(fault.label)}",
            severity_text(fault.severity),
            *growing,
            term(fault.state),
        ]
        self.title.say(" · ".join(title), theme.SEVERITY_COLOURS[fault.severity])
        self.position.setText(position_text(fault))
        facts = [
            size_text(fault),
            tr("passes: {count}").format(count=fault.passes),
            term(fault.face),
            side_text(fault),
        ]
        if fault.kind in ("foreign", "steel"):
            facts = facts[:1]
        if fault.discharge_s is not None:
            facts.append(tr("reported {seconds:.0f} s before the discharge").format(seconds=fault.discharge_s))
        self._sketch.setVisible(fault.kind != "steel")
        self._facts.setText(
            " · ".join(facts) + (f"\n{tr('Note')}: {' '.join(fault.note.split())[:160]}" if fault.note else "")
        )
        self._sketch.show_fault(fault)
        self.pages.setTabVisible(self.pages.indexOf(self._growth), fault.kind == "damage")

        kept = self._earlier.currentIndex() if earlier and earlier.story.fault.id == fault.id else 0
        best = max(story.photos, key=lambda photo: photo.score, default=None)
        self._earlier.clear()
        for index, photo in enumerate(story.photos):
            which = tr("First") if not index else tr("Best") if photo is best else tr("Then")
            self._earlier.addItem(f"{which}: {local_time(photo.time)}")
        self._earlier.setCurrentIndex(max(0, min(kept, len(story.photos) - 1)))
        self._show_earlier()
        self._latest.setText(tr("Latest") + f": {local_time(story.photos[-1].time)}" if story.photos else "")
        self.now.show_picture(dossier.pictures[-1] if dossier.pictures else None)

        sizes = np.array([(time.timestamp(), *size) for time, *size in story.sizes], float).reshape(-1, 3)
        for index, curve in enumerate(self._curves, 1):
            known = sizes[np.isfinite(sizes[:, index])]
            curve.setData(known[:, 0], known[:, index])
        self._growth.setYRange(0, 1.2 * np.nanmax(sizes[:, 1:], initial=10))
        self.history.clear()
        made_by = (
            tr("{model}, calibration {version}").format(model=fault.model, version=fault.calibration or tr("none"))
            if fault.model
            else ""
        )
        events = [(fault.first_seen, tr("First seen"), made_by)] * bool(fault.model) + [
            (time, term(action), text) for time, action, text in story.history
        ]
        self.history.addItems(
            [f"{local_time(time)}   {action}" + f": {text}" * bool(text) for time, action, text in events]
        )

    def _show_earlier(self) -> None:
        pictures = self._dossier.pictures if self._dossier else []
        self.then.show_picture(pictures[self._earlier.currentIndex()] if pictures else None)
