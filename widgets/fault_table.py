"""A list of faults."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from app.reports.wording import local_time, severity_text, short_position, size_text, term
from app.storage.records import Fault
from app.storage.tables import OPEN_STATES
from widgets import theme
from widgets.parts import tr

Index = QModelIndex | QPersistentModelIndex


def _when(fault: Fault) -> str:
    day, clock = local_time(fault.last_seen).split()
    return clock if local_time(datetime.now(UTC)).startswith(day) else day


def _columns() -> dict[str, tuple[str, float, Callable[[Fault], str]]]:
    """Heading, width in ems, and text."""
    return {
        "id": ("#", 3.2, lambda fault: str(fault.id)),
        "label": (
            tr("Fault"),
            9.3,
            lambda fault: f"{theme.SEVERITY_SHAPES[fault.severity]} {term(fault.label, tr)}" + " ↑" * fault.grown,
        ),
        "severity": (tr("Severity"), 5, lambda fault: severity_text(fault.severity, tr)),
        "position": (tr("Position"), 7.4, lambda fault: short_position(fault.position, tr)),
        "size": (tr("Size"), 8.6, lambda fault: size_text(fault, tr)),
        "passes": (tr("Passes"), 4.2, lambda fault: str(fault.passes)),
        "state": (tr("State"), 6, lambda fault: term(fault.state, tr)),
        "seen": (tr("Last seen"), 6, _when),
    }


class _FaultModel(QAbstractTableModel):
    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__()
        self.faults: list[Fault] = []
        self.names, self.columns = names, [_columns()[name] for name in names]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.faults)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            self.columns[section][0]
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        fault = self.faults[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.columns[index.column()][2](fault)
        if role == Qt.ItemDataRole.ForegroundRole:
            if fault.state not in OPEN_STATES:
                return theme.QUIET
            return theme.SEVERITY_COLOURS[fault.severity] if self.names[index.column()] == "label" else None
        return None


class FaultTable(QTableView):
    def __init__(self, names: tuple[str, ...], empty_text: str) -> None:
        super().__init__()
        self.empty_text = empty_text
        self._model = _FaultModel(names)
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.em(1.9))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        for index, (_, width, _) in enumerate(self._model.columns):
            header.resizeSection(index, theme.em(width))
        header.setSectionResizeMode(names.index("label"), QHeaderView.ResizeMode.Stretch)

    @property
    def faults(self) -> list[Fault]:
        return self._model.faults

    @property
    def selected(self) -> list[Fault]:
        return [self.faults[index.row()] for index in self.selectionModel().selectedRows()]

    def show_faults(self, faults: list[Fault]) -> None:
        """The selection and the scrolling stay with their faults."""
        if faults == self.faults:
            return
        chosen, scrolled = {fault.id for fault in self.selected}, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.faults = faults
        self._model.endResetModel()
        self.select(chosen)
        self.verticalScrollBar().setValue(scrolled)

    def select(self, fault_ids: set[int]) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.clearSelection()
        for row, fault in enumerate(self.faults):
            if fault.id in fault_ids:
                self.selectionModel().setCurrentIndex(self._model.index(row, 0), flags.Select | flags.Rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.faults:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.QUIET)
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, self.empty_text)
