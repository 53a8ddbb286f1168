"""One coil's defects: metres from its start, against the place across the strip."""

from collections import defaultdict
from itertools import cycle
from typing import Any

import pyqtgraph
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.reports.wording import local_time, term
from app.storage.reader import LogReader
from app.storage.records import Coil, Fault, Search
from inference.words import tr
from widgets import theme
from widgets.desk import Desk
from widgets.parts import choice, column, hint, row
from widgets.plots import quiet_plot

_MOST_MARKS = 5000


class CoilMap(QWidget):
    fault_chosen = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._belt = desk, ""
        self.coil, self._note = choice([(tr("The latest coil"), None)], lambda: self.load(self._belt)), hint()
        self.marks: list[Fault] = []
        self._plot = quiet_plot()
        self._plot.setMouseEnabled(True, False)
        self._plot.invertY()
        self._plot.setYRange(0, 1, padding=0.08)
        self._plot.getAxis("left").setTicks([[(0, tr("left")), (1, tr("right"))]])
        self._shown_number: int | None = None
        self._points = pyqtgraph.ScatterPlotItem(size=theme.em(0.7), pen=None)
        self._points.sigClicked.connect(self._clicked)
        self._plot.addItem(self._points)
        self.setLayout(column(row((self._note, 1), self.coil), self._plot, gap=0.2))

    def load(self, belt: str, number: int | None = None) -> None:
        self._belt, reader, wanted = belt, self._desk.workstation.reader, number or self.coil.currentData()
        if reader:
            self._desk.queries.run(
                lambda: _read(reader, belt, wanted), lambda found: self._show(*found), f"coil {id(self)}"
            )

    def _show(self, coils: list[Coil], coil: Coil | None, faults: list[Fault]) -> None:
        for listed in reversed(coils):
            if self.coil.findData(listed.number) < 0:
                self.coil.insertItem(
                    1,
                    f"{tr('Coil {number}').format(number=listed.number)}   {local_time(listed.started)}",
                    listed.number,
                )
        self.marks = [fault for fault in faults if fault.place]
        by_label = defaultdict(list)
        for fault in faults:
            by_label[fault.label].append(fault)
        shapes = dict(
            zip(
                sorted(by_label),
                cycle((("o", "●"), ("s", "■"), ("t1", "▲"), ("d", "◆"), ("t", "▼"), ("star", "★"), ("+", "+"))),
            )
        )
        self._points.setData(
            x=[fault.place.offset_m for fault in self.marks if fault.place],
            y=[fault.from_left_share for fault in self.marks],
            symbol=[shapes[fault.label][0] for fault in self.marks] or "o",
            data=[fault.id for fault in self.marks],
            brush=theme.MINOR,
        )
        if coil is None:
            self._note.setText(tr("No coil yet"))
            return
        if coil.number != self._shown_number or coil == coils[0]:
            self._plot.setXRange(
                0,
                max(1, coil.length_m or 0, *(fault.place.offset_m for fault in self.marks if fault.place)),
                padding=0.02,
            )
        self._shown_number = coil.number
        counts = [f"{shapes[label][1]} {term(label)} {len(by_label[label])}" for label in sorted(by_label)] or [
            tr("no defects")
        ]
        title = (
            tr("Coil {number}, in metres")
            if coil.length_m
            else tr("Coil {number}: a map needs the scale, under Set up")
        )
        self._note.setText("   ".join([title.format(number=coil.number), *counts]))

    def _clicked(self, _: Any, points: Any) -> None:
        self.fault_chosen.emit(points[0].data())


def _read(reader: LogReader, belt: str, number: int | None) -> tuple[list[Coil], Coil | None, list[Fault]]:
    coils = reader.coils(belt)
    coil = next((coil for coil in coils if number in (None, coil.number)), None)
    return coils, coil, reader.faults(Search(belt=belt, coil=coil.number), _MOST_MARKS) if coil else []
