"""The most urgent alarm and what to do about it, above every screen."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QPainter, QPen

from app.alarms.rules import RULES
from app.reports.alarm_wording import standing_text, state_text
from inference.words import tr
from widgets import theme
from widgets.alarms.listing import Listed, listed_alarms
from widgets.alarms.sound import Sounder
from widgets.desk import Desk
from widgets.parts import Canvas, Label, OneLine, button, column, row


class AlarmBanner(Canvas):
    """It is filled while it waits to be acknowledged, and outlined afterwards."""

    def __init__(self, desk: Desk, show_alarm: Callable[[Listed], None]) -> None:
        super().__init__()
        self._desk, self._listed = desk, list[Listed]()
        self._silenced_here: list[Listed] = []
        self.shown: Listed | None = None
        self.sounder = Sounder(self)
        self.title, self.action, self._more = OneLine(scale=1.3, bold=True), OneLine(), Label(bold=True)
        self.show_button = button(tr("Show"), lambda: show_alarm(self.shown) if self.shown else None)
        self.silence_button = button(tr("Silence (F8)"), self._silence)
        self.acknowledge_button = button(
            tr("Acknowledge (F9)"), lambda: desk.attempt(self.shown.acknowledge) if self.shown else None
        )
        self.silence_button.setShortcut(QKeySequence("F8"))
        self.acknowledge_button.setShortcut(QKeySequence("F9"))
        layout = row(
            (column(self.title, self.action, gap=0), 1),
            self._more,
            self.show_button,
            self.silence_button,
            self.acknowledge_button,
        )
        layout.setContentsMargins(theme.em(0.8), theme.em(0.25), theme.em(0.6), theme.em(0.25))
        self.setLayout(layout)
        self.setFixedHeight(theme.em(3.7))

    def refresh(self) -> None:
        workstation = self._desk.workstation
        listed = self._listed = [entry for entry in listed_alarms(workstation) if entry.alarm.is_standing]
        sounding = [entry.alarm.priority for entry in listed if entry.alarm.sounds and entry not in self._silenced_here]
        self.sounder.sound(max(sounding, default=None))
        # What waits for an answer must not hide behind a greater alarm that has had one.
        waiting = [entry for entry in listed if entry.alarm.awaits_acknowledging]
        before, self.shown = self.shown, next(iter(waiting or listed), None)
        if before != self.shown:
            self.update()
        self.show_button.setVisible(bool(listed))
        self.silence_button.setVisible(bool(sounding))
        self.acknowledge_button.setVisible(bool(waiting))
        self.action.setVisible(bool(listed))
        if not (shown := self.shown):
            watching = workstation.posts or any(readings.online for _, readings in workstation.remote_belts())
            self.title.say(tr("No alarms") if watching else tr("No belt is being watched"), theme.QUIET)
            self._more.clear()
            return
        ink = theme.on_picture(theme.BASE) if waiting else shown.colour
        belt = f"{shown.belt} · " * (len(workstation.posts) != 1 or not shown.post)
        self.title.say(f"{shown.shape} {belt}{standing_text(shown.alarm)}", ink)
        self.action.say(
            f"{state_text(shown.alarm)} · {tr(RULES[shown.alarm.rule].action)}", ink if waiting else theme.TEXT
        )
        self._more.say(tr("and {count} more").format(count=len(listed) - 1) if listed[1:] else "", ink)

    def draw(self, painter: QPainter) -> None:
        shown = self.shown
        painter.setPen(QPen(shown.colour if shown else theme.PANEL, theme.em(0.15)))
        painter.setBrush(theme.on_picture(shown.colour) if shown and shown.alarm.awaits_acknowledging else theme.PANEL)
        painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), theme.em(0.35), theme.em(0.35))

    def _silence(self) -> None:
        self._silenced_here = [entry for entry in self._listed if not entry.post]
        for post in self._desk.workstation.posts:
            post.alarms.silence()
