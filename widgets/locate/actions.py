"""What a technician can do to the log, and the questions each change asks."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Concatenate, ParamSpec

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from app.reports.fault_list import WRITERS
from app.reports.wording import term
from app.reports.work_sheet import work_sheet
from app.storage import edits
from app.storage.reader import LogReader, parse_numbers
from app.storage.records import Belt, Fault, Search
from app.storage.tables import State
from inference.errors import InputError
from inference.types import DAMAGE_LABELS, Place
from inference.words import tr
from widgets.desk import Desk
from widgets.dialogs import Question
from widgets.parts import choice, typed_number
from widgets.pdf import as_pdf

P = ParamSpec("P")


class _PositionFields:
    def __init__(self, position: Place | None = None) -> None:
        self._number = QLineEdit("" if not position or position.number is None else str(position.number))
        self._number.setPlaceholderText(tr("blank for the splice"))
        self._offset = QLineEdit(f"{position.offset_m:.2f}" if position else "")
        self.rows = [(tr("After number"), self._number), (tr("Metres after it"), self._offset)]

    def read(self) -> Place:
        number = parse_numbers(self._number.text())[0] if self._number.text().strip() else None
        return Place(number, _amount(self._offset, tr("Metres after it"), needed=True) or 0)


def _amount(field: QLineEdit, name: str, needed: bool = False) -> float | None:
    value = typed_number(field.text(), name)
    if (value is None and needed) or (value or 0) < 0:
        raise InputError(tr("{name}: give a number of 0 or more").format(name=name))
    return value


class FaultActions:
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        self._parent, self._desk = parent, desk

    def set_state(self, faults: list[Fault], state: State) -> None:
        for fault in faults:
            self._edit(edits.set_state, fault.id, state)

    def add_note(self, fault: Fault) -> None:
        text = QPlainTextEdit(fault.note, tabChangesFocus=True)
        about = tr("Earlier notes stay in the history.")
        Question(
            self._parent,
            tr("Note on #{id}").format(id=fault.id),
            about,
            [("", text)],
            lambda: self._edit(edits.add_note, fault.id, text.toPlainText()),
        )

    def correct_position(self, fault: Fault) -> None:
        position = _PositionFields(fault.position)
        about = tr("Measure from the number's centre to the damage's centre. The correction stays on later laps.")
        title = tr("Correct the position of #{id}").format(id=fault.id)
        Question(
            self._parent,
            title,
            about,
            position.rows,
            lambda: self._edit(edits.correct_position, fault.id, position.read()),
        )

    def merge(self, faults: list[Fault]) -> None:
        if len(faults) != 2:
            self._desk.complain(tr("select the two faults to merge: hold Ctrl and click the second"))
            return
        kept, other = sorted(fault.id for fault in faults)
        about = tr("#{kept} stays, and takes the passes and pictures of #{other}. This cannot be undone.").format(
            kept=kept, other=other
        )
        Question(self._parent, tr("Merge two faults"), about, [], lambda: self._edit(edits.merge, kept, other))

    def add_by_hand(self, belt: Belt) -> None:
        position, label = _PositionFields(), choice((term(label), label) for label in DAMAGE_LABELS)
        face = choice((term(face), face) for face in ("carrying", "pulley"))
        face.setCurrentIndex(face.findData(self._desk.site_file.site.camera.face))
        from_left, length, note = QLineEdit(), QLineEdit(), QLineEdit()
        sizes = (tr("From the left edge, mm"), from_left), (tr("Length, mm"), length)

        def add() -> None:
            from_left_mm, length_mm = (_amount(field, name) for name, field in sizes)
            self._edit(
                edits.add_by_hand,
                belt.id,
                label.currentData(),
                position.read(),
                from_left_mm,
                length_mm,
                face.currentData(),
                note.text(),
            )

        rows = [(tr("Class"), label), (tr("Face"), face), *position.rows, *sizes, (tr("Note"), note)]
        Question(
            self._parent,
            tr("Add a fault by hand"),
            tr("If the camera sees it later, its passes join this record."),
            rows,
            add,
        )

    def resplice(self, belt: Belt) -> None:
        position = _PositionFields()
        lengths = (
            (tr("Metres cut out"), QLineEdit()),
            (tr("Metres put in"), QLineEdit()),
        )

        def record() -> None:
            start, (removed_m, inserted_m) = position.read(), (_amount(field, name) or 0 for name, field in lengths)
            self._desk.control.run(lambda: self._desk.workstation.resplice(belt.id, start, removed_m, inserted_m))

        about = tr(
            "Give the end of the cut that passes the camera first. Faults keep to their rubber; those on the piece "
            "cut out are closed."
        )
        Question(self._parent, tr("Record a re-splice"), about, [*position.rows, *lengths], record)

    def export(self, form: str, search: Search, at_station: Place | None) -> None:
        def make(reader: LogReader) -> bytes:
            faults = _with_pauses(reader.each_fault(search))
            return as_pdf(work_sheet(reader, list(faults), at_station)) if form == "pdf" else WRITERS[form](faults)

        if reader := self._desk.workstation.reader:
            self._desk.save_as(self._parent, f"belt-faults.{form}", partial(make, reader))

    def _edit(self, edit: Callable[Concatenate[Any, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        self._desk.control.run(lambda: self._desk.workstation.writer().submit(edit, *args, **kwargs).result())


def _with_pauses(faults: Iterable[Fault]) -> Iterator[Fault]:
    """A thread that drops Python's lock for each small write takes it straight back, and starves the window."""
    for index, fault in enumerate(faults, 1):
        yield fault
        if index % 25 == 0:
            time.sleep(0.001)
