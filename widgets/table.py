"""A list of records in columns."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from widgets import theme

Index = QModelIndex | QPersistentModelIndex
# Looking these up is slow, and one repaint asks for them thousands of times.
_TEXT, _COLOUR = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ForegroundRole)


@dataclass(frozen=True)
class Column[T]:
    heading: str
    width_em: float | None
    """None takes what is left."""
    text: Callable[[T], str]
    colour: Callable[[T], QColor | None] = lambda _: None


class _Model[T](QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[T]]) -> None:
        super().__init__()
        self.records: Sequence[T] = []
        self.columns = columns

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.records)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = role == _TEXT and orientation == Qt.Orientation.Horizontal
        return self.columns[section].heading if is_heading else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == _TEXT:
            return self.columns[index.column()].text(self.records[index.row()])
        if role == _COLOUR:
            return self.columns[index.column()].colour(self.records[index.row()])
        return None


class Table[T](QTableView):
    def __init__(self, columns: Sequence[Column[T]], key: Callable[[T], Hashable], empty_text: str) -> None:
        super().__init__()
        self.empty_text, self._key, self._model = empty_text, key, _Model(columns)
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
        for index, column in enumerate(columns):
            if column.width_em:
                header.resizeSection(index, theme.em(column.width_em))
            else:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Stretch)

    @property
    def records(self) -> Sequence[T]:
        return self._model.records

    @property
    def selected(self) -> list[T]:
        return [self.records[index.row()] for index in self.selectionModel().selectedRows()]

    def show_records(self, records: Sequence[T]) -> None:
        """The selection and the scrolling stay with their records."""
        if records == self.records:
            return
        chosen, scrolled = set(map(self._key, self.selected)), self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.records = records
        self._model.endResetModel()
        self.select(chosen)
        self.verticalScrollBar().setValue(scrolled)

    def select(self, keys: Collection[Hashable]) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.clearSelection()
        for row, record in enumerate(self.records if keys else ()):
            if self._key(record) in keys:
                self.selectionModel().setCurrentIndex(self._model.index(row, 0), flags.Select | flags.Rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.records:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.QUIET)
                painter.drawText(
                    self.viewport().rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty_text
                )
