"""A small question that stays open until its answer can be used."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QPlainTextEdit, QWidget

from inference.errors import InputError
from inference.words import tr
from widgets import theme
from widgets.parts import Label, button, column, hint, row, sentence


def form(rows: Sequence[tuple[str, QWidget | QLayout]]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(theme.em(0.45))
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows:
        layout.addRow(name, field)
    return layout


class Question(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        about: str,
        rows: Sequence[tuple[str, QWidget | QLayout]],
        answer: Callable[[], object],
        verb: str = "",
        cautious: bool = False,
    ) -> None:
        """`answer` reads the fields, and raises InputError to keep the question open. If `cautious`, Enter cancels."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(theme.em(34))
        self._answer = answer
        self.problem = Label(colour=theme.WARNING, wrap=True)
        done, cancel = button(verb or tr("OK"), self.accept, not cautious), button(tr("Cancel"), self.reject, cautious)
        (cancel if cautious else done).setDefault(True)
        layout = column(
            Label(title, 1.25, bold=True, wrap=True),
            hint(about),
            form(rows),
            self.problem,
            None,
            row(None, cancel, done),
        )
        layout.setContentsMargins(*[theme.em()] * 4)
        self.setLayout(layout)
        self.open()

    def accept(self) -> None:
        try:
            self._answer()
        except (InputError, OSError) as error:
            self.problem.setText(sentence(error))
        else:
            super().accept()


def show_list(parent: QWidget, title: str, about: str, lines: Sequence[str]) -> None:
    text = QPlainTextEdit("\n".join(lines[:1000]), readOnly=True, tabChangesFocus=True)
    text.setMinimumWidth(theme.em(44))
    Question(parent, title, about, [("", text)], lambda: None)
