"""Small pieces that every screen is built from."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QLabel, QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from inference.errors import InputError
from inference.words import tr
from widgets import theme

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""Something to lay out, perhaps with its stretch; None is empty space that stretches."""


def sentence(message: object) -> str:
    """An error's one line, as the window shows it."""
    text = str(message)
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


class Label(QLabel):
    """Always plain text, since notes and names come from users."""

    def __init__(
        self, text: str = "", scale: float = 1, bold: bool = False, colour: QColor = theme.TEXT, wrap: bool = False
    ) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setFont(theme.font(scale, bold))
        self.say(text, colour)

    def say(self, text: str, colour: QColor = theme.TEXT) -> None:
        self.setText(text)
        if (palette := self.palette()).color(QPalette.ColorRole.WindowText) != colour:
            palette.setColor(QPalette.ColorRole.WindowText, colour)
            self.setPalette(palette)


class OneLine(Label):
    """Takes whatever width is left. What does not fit ends in an ellipsis, and is in the tool tip."""

    def __init__(self, scale: float = 1, bold: bool = False) -> None:
        super().__init__(scale=scale, bold=bold)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        fitted = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip("" if fitted == self.text() else f"<p>{escape(self.text())}</p>")
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, fitted)


def hint(text: str = "") -> Label:
    return Label(text, colour=theme.QUIET, wrap=True)


class Canvas(QWidget):
    """A widget that paints itself."""

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)


def button(text: str, action: Callable[[], object] | None = None, main: bool = False) -> QPushButton:
    made = QPushButton(text)
    made.setProperty("main", main)
    made.setAutoDefault(False)
    if action:
        made.clicked.connect(lambda: action())
    return made


def menu_button(text: str, entries: Mapping[str, Callable[[], object]]) -> QPushButton:
    made = button(f"{text} ▾")
    menu = QMenu(made)
    for name, action in entries.items():
        menu.addAction(name, action)
    made.setMenu(menu)
    return made


def choice(options: Iterable[tuple[str, Any]], changed: Callable[[], object] | None = None) -> QComboBox:
    made = QComboBox()
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for text, value in options:
        made.addItem(text, value)
    if changed:
        made.activated.connect(lambda _: changed())
    return made


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: float) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(theme.em(gap))
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*items: Item, gap: float = 0.6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap)


def column(*items: Item, gap: float = 0.6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap)


def holder(layout: QLayout, margin: float = 0) -> QFrame:
    frame = QFrame()
    layout.setContentsMargins(*[theme.em(margin)] * 4)
    frame.setLayout(layout)
    return frame


def panel(*items: Item, gap: float = 0.4) -> QFrame:
    frame = holder(column(*items, gap=gap), 0.7)
    frame.setProperty("panel", True)
    return frame


def typed_number(text: str, name: str) -> float | None:
    """Blank is None. A decimal comma is accepted, except where it could mark thousands."""
    text = text.strip()
    whole, comma, decimals = text.partition(",")
    try:
        if (comma and len(decimals) == 3 and whole.strip("0")) or text.lower().strip("+-") in (
            "nan",
            "inf",
            "infinity",
        ):
            raise ValueError
        return float(text.replace(",", ".")) if text else None
    except ValueError:
        raise InputError(
            tr('{name}: "{text}" is not a plain number such as 1200 or 1.5').format(name=name, text=text)
        ) from None
