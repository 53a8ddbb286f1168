"""The search fields."""

from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QLineEdit, QWidget

from app.reports.wording import severity_text, term
from app.storage.reader import parse_numbers
from app.storage.records import Belt, Search
from app.storage.tables import OPEN_STATES, State
from inference.types import DAMAGE_LABELS, STEEL_LABELS
from inference.words import tr
from widgets import theme
from widgets.parts import choice, row

_BY_DATES = -1


class SearchBar(QWidget):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self.number = QLineEdit(placeholderText=tr("Belt number: 37, or 98-3"), clearButtonEnabled=True)
        self.number.setFixedWidth(theme.em(14.5))
        self.number.textChanged.connect(lambda _: changed())
        self.belt = choice((), changed)
        labels = [
            (tr("All damage"), "damage"),
            *((term(label), label) for label in DAMAGE_LABELS),
            (tr("Off-track"), "offtrack"),
            (tr("Foreign objects"), "foreign"),
            *((term(label), label) for label in STEEL_LABELS),
        ]
        self.label = choice([(tr("Any class"), ""), *labels], changed)
        at_least = [(tr("{severity} or worse").format(severity=severity_text(2)), 2), (severity_text(3), 3)]
        self.severity = choice([(tr("Any severity"), 0), *at_least], changed)
        states = [(term(state), state.value) for state in State if state not in (State.MERGED, State.LOGGED)]
        self.state = choice([(tr("Open"), "open"), (tr("Any state"), ""), *states], changed)
        periods = (
            (tr("Any date"), 0),
            (tr("Last 24 hours"), 1),
            (tr("Last 7 days"), 7),
            (tr("Last 30 days"), 30),
            (tr("Between dates"), _BY_DATES),
        )
        self.period = choice(periods, changed)
        self.dates = [QDateEdit(QDate.currentDate()) for _ in range(2)]
        for date in self.dates:
            date.dateChanged.connect(lambda _: changed())
            date.setCalendarPopup(True)
            date.setDisplayFormat("yyyy-MM-dd")
            date.hide()
            self.period.currentIndexChanged.connect(
                lambda _, date=date: date.setVisible(self.period.currentData() == _BY_DATES)
            )
        self.belt.hide()
        self.setLayout(
            row(self.number, self.belt, self.label, self.severity, self.state, self.period, *self.dates, None, gap=0.4)
        )

    def show_belts(self, belts: list[Belt], preferred: str) -> None:
        names = [belt.name for belt in belts]
        if names != [self.belt.itemText(index) for index in range(self.belt.count())]:
            self.belt.clear()
            self.belt.addItems(names)
            self.belt.setCurrentText(preferred)
            self.belt.setVisible(len(names) > 1)
        is_strip = any(belt.is_strip and belt.name == self.belt.currentText() for belt in belts)
        self.number.setPlaceholderText(tr("Coil number") if is_strip else tr("Belt number: 37, or 98-3"))

    def clear(self) -> None:
        self.number.clear()
        for box in (self.label, self.severity, self.state, self.period):
            box.setCurrentIndex(0)

    @property
    def search(self) -> Search:
        """Raises InputError while the number cannot be understood."""
        label, state, days = self.label.currentData(), self.state.currentData(), self.period.currentData()
        since, until = datetime.now(UTC) - timedelta(days) if days else None, None
        if days == _BY_DATES:
            first, last = sorted(
                datetime.combine(datetime.fromisoformat(date.text()), time()).astimezone() for date in self.dates
            )
            since, until = first, last + timedelta(1)
        is_kind = label in ("damage", "offtrack", "foreign")
        return Search(
            belt=self.belt.currentText() or None,
            numbers=parse_numbers(self.number.text().rstrip(" -.")) if self.number.text().strip() else None,
            label=None if is_kind else label or None,
            kind=label if is_kind else None,
            least_severity=self.severity.currentData(),
            states=(*OPEN_STATES, State.LOGGED) if state == "open" else (state,) if state else None,
            since=since,
            until=until,
        )
