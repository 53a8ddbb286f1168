"""The window: a header, the alarm banner, and a screen for each job."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from app.preferences import Preferences
from app.station.post import Post
from app.station.snapshot import Snapshot, Status
from app.station.workstation import Workstation
from inference.words import tr
from widgets import theme
from widgets.alarms.banner import AlarmBanner
from widgets.alarms.listing import Listed
from widgets.alarms.screen import AlarmScreen
from widgets.background import Background
from widgets.desk import Desk, Screen
from widgets.dialogs import Question
from widgets.locate.screen import LocateScreen
from widgets.lock import Lock
from widgets.main_menu import MainMenu
from widgets.monitor.screen import MonitorScreen
from widgets.overview import OverviewScreen
from widgets.parts import Label, choice, column, panel, row, sentence
from widgets.setup.wizard import Wizard
from widgets.teach.screen import TeachScreen

_POLL_MS, _HEADER_EVERY_S = 5, 0.1
_PICTURE_EVERY_S = 0.025
"""A faster camera's further frames would only take time from their inspection."""
_MESSAGE_S = 12


class MainWindow(QWidget):
    restyle_wanted = Signal()

    def __init__(self, workstation: Workstation, preferences: Preferences) -> None:
        super().__init__()
        self._idle = Snapshot(Status.ENDED)
        self._message, self._message_until_s, self._header_s = ("", theme.TEXT), 0.0, 0.0
        self._snapshot: Snapshot | None = None
        self._shown_s = 0.0
        control, queries, files = (Background(self, self.complain) for _ in range(3))
        self.desk = desk = Desk(workstation, control, queries, files, Lock(self, preferences), self.complain, self.tell)
        self.menu = MainMenu(self, desk, preferences, self.restyle_wanted.emit)
        self.overview, self.monitor = (
            OverviewScreen(desk, self.open_belt, self.menu.add_belt),
            MonitorScreen(desk, self.open_fault),
        )
        self.alarms, self.locate = AlarmScreen(desk, self._show_alarm), LocateScreen(desk)
        self.wizard, self.teach = Wizard(desk), TeachScreen(desk)
        self.tabs, self._screens = QTabBar(), QStackedWidget()
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setFont(theme.font(1.1))
        screens = {
            tr("Overview"): self.overview,
            tr("Monitor"): self.monitor,
            tr("Alarms"): self.alarms,
            tr("Locate"): self.locate,
            tr("Set up"): self.wizard,
            tr("Teach"): self.teach,
        }
        for count, (name, screen) in enumerate(screens.items(), 1):
            self.tabs.setTabToolTip(self.tabs.addTab(name), f"Ctrl+{count}")
            self._screens.addWidget(screen)
            QShortcut(QKeySequence(f"Ctrl+{count}"), self, partial(self.show_screen, screen))
        self.tabs.currentChanged.connect(self._screens.setCurrentIndex)
        self.belt = choice((), lambda: self._choose(workstation.posts[self.belt.currentIndex()]))
        self.status, self.notice = Label(colour=theme.QUIET), Label(bold=True, wrap=True)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.banner, self._notice_panel = AlarmBanner(desk, self._show_alarm), panel(self.notice)
        header = row(Label("Beltwatch", 1.35, bold=True), self.tabs, (self.status, 1), self.belt, self.menu, gap=0.9)
        layout = column(header, self.banner, self._notice_panel, (self._screens, 1), gap=0.5)
        layout.setContentsMargins(theme.em(0.7), theme.em(0.3), theme.em(0.7), theme.em(0.7))
        self.setLayout(layout)
        only_a_log = workstation.reader and not workstation.posts
        several = len(workstation.posts) > 1 or (workstation.link.remotes and not workstation.posts)
        self.show_screen(self.locate if only_a_log else self.overview if several else self.monitor)
        self._timer = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()
        self._refresh()

    def complain(self, problem: str) -> None:
        self._message, self._message_until_s = (f"▲ {sentence(problem)}", theme.WARNING), time.monotonic() + _MESSAGE_S

    def tell(self, news: str) -> None:
        self._message, self._message_until_s = (news, theme.TEXT), time.monotonic() + _MESSAGE_S / 2

    def open_belt(self, post: Post | None) -> None:
        """Another station's belt has only its alarms to show."""
        self._choose(post)
        self.show_screen(self.monitor if post else self.alarms)

    def open_fault(self, fault_id: int, belt: str | None = None) -> None:
        self.show_screen(self.locate)
        self.locate.show_fault(fault_id, belt or self.desk.site_file.name)

    def show_screen(self, screen: Screen) -> None:
        self.tabs.setCurrentIndex(self._screens.indexOf(screen))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._timer.isActive() and self.desk.workstation.posts:
            event.ignore()
            self._ask_to_close()

    def end(self) -> None:
        """Closes without asking."""
        self._timer.stop()
        self.teach.training.stop()
        for background in (self.desk.queries, self.desk.files, self.desk.control):
            background.close()
        self.close()

    def _ask_to_close(self) -> None:
        about = tr("No belt is inspected, and no alarm is raised, until it is started again.")
        question = Question(self, tr("Close Beltwatch?"), about, [], lambda: None, tr("Close"), cautious=True)
        question.accepted.connect(lambda: QTimer.singleShot(0, self.end))

    def _choose(self, post: Post | None) -> None:
        if post and post is not self.desk.workstation.post and self.wizard.is_open:
            self.complain(tr("finish or cancel the set-up before changing to another belt"))
        elif post:
            self.desk.workstation.post = post

    def _show_alarm(self, entry: Listed) -> None:
        self.open_belt(entry.post)
        if entry.post and entry.alarm.detail.fault:
            self.open_fault(entry.alarm.detail.fault, entry.belt)

    def _refresh(self) -> None:
        post = self.desk.workstation.post
        snapshot, is_due = post.snapshot if post else self._idle, time.monotonic() - self._header_s >= _HEADER_EVERY_S
        is_new = snapshot is not self._snapshot and time.monotonic() - self._shown_s >= _PICTURE_EVERY_S
        if (is_due or is_new) and isinstance(screen := self._screens.currentWidget(), Screen):
            self._snapshot, self._shown_s = snapshot, time.monotonic() if is_new else self._shown_s
            screen.refresh(snapshot)
        if is_due:
            self._header_s = time.monotonic()
            self.monitor.note_trends()
            self.banner.refresh()
            self._show_header(post, snapshot)
            self._show_notice(snapshot)

    def _show_header(self, post: Post | None, snapshot: Snapshot) -> None:
        names = [other.name for other in self.desk.workstation.posts]
        if names != [self.belt.itemText(index) for index in range(self.belt.count())]:
            self.belt.clear()
            self.belt.addItems(names)
        self.belt.setVisible(len(names) > 1)
        self.menu.setEnabled(not self.wizard.is_open)
        self.setWindowTitle("Beltwatch" + (f" · {tr('DEMO')}" if post and post.running.is_demo else ""))
        if not post:
            self.status.setText(tr("No camera"))
            return
        self.belt.setCurrentText(post.name)
        source = post.running.source
        states = {
            Status.STARTING: tr("starting"),
            Status.PAUSED: tr("paused"),
            Status.NO_SIGNAL: tr("no signal"),
            Status.STALLED: tr("stalled"),
            Status.ENDED: tr("ended"),
            Status.FAILED: tr("failed"),
            Status.RUNNING: tr("live") if source.is_live else tr("playing"),
        }
        named = [post.name] * bool(post.job.site_file.path and len(names) == 1)
        self.status.setText(" · ".join([*named, source.name, states[snapshot.status]]))

    def _show_notice(self, snapshot: Snapshot) -> None:
        """For what is not an alarm, or is not one yet."""
        text, colour, shown = "", theme.WARNING, self.banner.shown
        problem = snapshot.problem or self.desk.workstation.problem
        if time.monotonic() < self._message_until_s:
            text, colour = self._message
        elif problem and not (shown and shown.alarm.detail.cause == problem):
            text = f"▲ {sentence(problem)}"
        elif self.wizard.is_open and not self.wizard.isVisible():
            text = tr("▲ Set-up is in progress: this belt logs no faults and raises no alarms")
        self.notice.say(text, colour)
        self._notice_panel.setVisible(bool(text))
