"""Every alarm that is not normal, the journal, and the shift report."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QDateTimeEdit, QLineEdit

from app.alarms.board import AlarmState
from app.alarms.rules import RULES
from app.reports.alarm_wording import action_text, line_text, priority_text, standing_text, state_text
from app.reports.shift import shift_report
from app.reports.wording import local_time, short_time
from app.station.snapshot import Snapshot
from app.storage.records import JournalLine
from inference.words import tr
from widgets.alarms.listing import Listed, listed_alarms
from widgets.desk import Desk, Screen
from widgets.dialogs import Question
from widgets.parts import Label, button, choice, column, hint, panel, row
from widgets.pdf import as_pdf
from widgets.table import Column, Table

_JOURNAL_LINES = 500


class AlarmScreen(Screen):
    def __init__(self, desk: Desk, show_alarm: Callable[[Listed], None]) -> None:
        super().__init__()
        self._desk = desk
        self._log_revision: object = None
        self.table = Table[Listed](
            [
                Column(
                    tr("Priority"),
                    7,
                    lambda entry: f"{entry.shape} {priority_text(entry.alarm.priority)}",
                    lambda entry: entry.colour,
                ),
                Column(tr("Since"), 6.5, lambda entry: short_time(entry.alarm.since)),
                Column(tr("Belt"), 11, lambda entry: entry.belt),
                Column(tr("Alarm"), None, lambda entry: standing_text(entry.alarm)),
                Column(tr("State"), 22, lambda entry: state_text(entry.alarm)),
            ],
            lambda entry: (entry.belt, entry.alarm.rule),
            tr("No alarms"),
        )
        self.journal = Table[JournalLine](
            [
                Column(tr("Time"), 12, lambda line: local_time(line.time)),
                Column(tr("Belt"), 11, lambda line: line.belt),
                Column(tr("Event"), 12, lambda line: action_text(line.action)),
                Column("", None, line_text),
            ],
            lambda line: line.id,
            tr("Nothing has been logged."),
        )
        self._advice = Label(wrap=True)
        self.acknowledge_button = button(tr("Acknowledge"), self._each(lambda entry: entry.acknowledge()), main=True)
        self.shelve_button = button(tr("Shelve…"), self._each(self._shelve))
        self.unshelve_button = button(
            tr("Unshelve"),
            self._each(lambda entry: entry.post.alarms.unshelve(entry.alarm.rule) if entry.post else None),
        )
        self._show_button = button(tr("Show"), self._each(show_alarm))
        self.table.activated.connect(lambda _: self._show_button.click())
        self.report_button = button(tr("Shift report…"), self._report)
        answers = row(
            (self._advice, 1), self._show_button, self.unshelve_button, self.shelve_button, self.acknowledge_button
        )
        self.setLayout(
            column(
                (panel((self.table, 1), answers), 2),
                (panel(row((hint(tr("Journal, newest first")), 1), self.report_button), (self.journal, 1)), 3),
            )
        )
        self.setFocusProxy(self.table)

    def refresh(self, snapshot: Snapshot) -> None:
        listed = [
            entry for entry in listed_alarms(self._desk.workstation) if entry.alarm.state is not AlarmState.NORMAL
        ]
        self.table.show_records(listed)
        if listed and not self.table.selected:
            self.table.selectRow(0)
        chosen = self.table.selected
        local = chosen[0].alarm if len(chosen) == 1 and chosen[0].post else None
        self._advice.setText(tr(RULES[chosen[0].alarm.rule].action) if chosen else "")
        self.acknowledge_button.setEnabled(any(not entry.alarm.acknowledged for entry in chosen))
        self.shelve_button.setEnabled(bool(local and not local.shelved_until and not local.out_of_service))
        self.unshelve_button.setEnabled(bool(local and local.shelved_until))
        self._show_button.setEnabled(bool(local))
        reader = self._desk.workstation.reader
        self.report_button.setEnabled(bool(reader))
        if reader and self._log_revision != self._desk.log_revision and self._desk.queries.is_idle:
            self._log_revision = self._desk.log_revision
            self._desk.queries.run(lambda: reader.journal(newest=_JOURNAL_LINES), self.journal.show_records)

    def _each(self, action: Callable[[Listed], object]) -> Callable[[], object]:
        return lambda: self._desk.attempt(lambda: [action(entry) for entry in self.table.selected])

    def _shelve(self, entry: Listed) -> None:
        spans = [
            (tr("{minutes} minutes").format(minutes=30), 0.5),
            *((tr("{hours} hours").format(hours=hours), hours) for hours in (2, 8, 24)),
        ]
        span, reason = choice(spans), QLineEdit()
        Question(
            self,
            tr("Shelve: {alarm}").format(alarm=tr(RULES[entry.alarm.rule].title)),
            tr(
                "It stays quiet for this long, and then comes back by itself. It is still journalled, and the PLC "
                "still sees it."
            ),
            [(tr("Reason"), reason), (tr("For"), span)],
            lambda: (
                entry.post.alarms.shelve(entry.alarm.rule, span.currentData(), reason.text()) if entry.post else None
            ),
        )

    def _report(self) -> None:
        length, end = (
            choice((tr("{hours} hours").format(hours=hours), hours) for hours in (8, 12, 24, 168)),
            QDateTimeEdit(QDateTime.currentDateTime()),
        )
        end.setDisplayFormat("yyyy-MM-dd HH:mm")

        def save() -> None:
            reader, until = (
                self._desk.workstation.reader,
                datetime.fromtimestamp(end.dateTime().toSecsSinceEpoch() + 1, UTC),
            )
            since = until - timedelta(hours=length.currentData())
            if reader:
                self._desk.save_as(self, "shift-report.pdf", lambda: as_pdf(shift_report(reader, since, until)))

        about = tr("Coverage, the off-track trend, alarms, new faults and changed settings, for each belt.")
        Question(self, tr("Shift report"), about, [(tr("Length"), length), (tr("Ending at"), end)], save)
