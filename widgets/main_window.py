"""The window: a header, a banner for whatever is wrong, and a screen for each user."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QLineEdit, QStackedWidget, QTabBar, QWidget

from app.site import SiteFile
from app.station.snapshot import Snapshot, Status
from app.station.workstation import Workstation
from widgets import theme
from widgets.background import Background
from widgets.desk import Desk, Screen
from widgets.dialogs import Question
from widgets.locate.screen import LocateScreen
from widgets.monitor.screen import MonitorScreen
from widgets.parts import Label, button, column, panel, row, sentence, tr
from widgets.setup.wizard import Wizard
from widgets.source_chooser import SourceChooser

_POLL_MS = 15
_MESSAGE_S = 12


class MainWindow(QWidget):
    def __init__(self, workstation: Workstation, problem: str | None = None) -> None:
        """`problem` says why nothing is being watched."""
        super().__init__()
        self._idle = Snapshot(Status.FAILED, problem) if problem else Snapshot(Status.ENDED)
        self._message, self._message_until_s = ("", theme.TEXT), 0.0
        self.desk = Desk(
            workstation, Background(self, self.complain), Background(self, self.complain), self.complain, self.tell
        )
        self.locate, self.wizard = LocateScreen(self.desk), Wizard(self.desk)
        self.monitor = MonitorScreen(self.desk, self.open_fault)
        self.tabs, self._screens = QTabBar(), QStackedWidget()
        self.tabs.setDrawBase(False)
        self.tabs.setFont(theme.font(1.1))
        for index, (name, screen) in enumerate(
            ((tr("Monitor"), self.monitor), (tr("Locate"), self.locate), (tr("Set up"), self.wizard))
        ):
            self.tabs.addTab(name)
            self._screens.addWidget(screen)
            QShortcut(QKeySequence(f"Ctrl+{index + 1}"), self, self._shower(index))
        self.tabs.currentChanged.connect(self._screens.setCurrentIndex)
        self.status, self.banner = Label(colour=theme.QUIET), Label(scale=1.1, bold=True, wrap=True)
        self._banner_panel = panel(self.banner)
        self._source_button = button(tr("Source…"), self.choose_source)
        header = row(Label("Beltwatch", 1.35, bold=True), self.tabs, None, self.status, self._source_button, gap=1.2)
        layout = column(header, self._banner_panel, (self._screens, 1))
        layout.setContentsMargins(theme.em(0.7), theme.em(0.4), theme.em(0.7), theme.em(0.7))
        self.setLayout(layout)
        self._timer = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._refresh)
        self._timer.start()
        self._refresh()

    def complain(self, problem: str) -> None:
        self._message, self._message_until_s = (f"▲ {sentence(problem)}", theme.WARNING), time.monotonic() + _MESSAGE_S

    def tell(self, news: str) -> None:
        self._message, self._message_until_s = (news, theme.TEXT), time.monotonic() + _MESSAGE_S / 2

    def open_fault(self, fault_id: int) -> None:
        self.show_screen(self.locate)
        self.locate.show_fault(fault_id)

    def show_screen(self, screen: Screen) -> None:
        self.tabs.setCurrentIndex(self._screens.indexOf(screen))

    def choose_source(self) -> None:
        chooser, site = (
            SourceChooser(self.desk),
            QLineEdit(str(self.desk.site_file.path or ""), placeholderText=tr("None")),
        )
        if job := self.desk.workstation.job:
            chooser.show_word(job.word)

        def browse() -> None:
            if chosen := QFileDialog.getOpenFileName(self, filter=tr("Site files (*.toml)"))[0]:
                site.setText(chosen)
                self.desk.queries.run(
                    lambda: SiteFile.load(Path(chosen)).site.camera.source,
                    lambda word: chooser.show_word(word) if word else None,
                )

        def switch() -> None:
            word, path = chooser.word, Path(site.text().strip()) if site.text().strip() else None
            self.desk.control.run(lambda: self.desk.workstation.switch(word, path))

        rows = (tr("Source"), chooser), (tr("Site file"), row((site, 1), button(tr("Open…"), browse)))
        Question(
            self,
            tr("Choose what to watch"),
            tr("The site file holds the belt's facts and limits. Set up makes one."),
            rows,
            switch,
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self.desk.queries.close()
        self.desk.control.close()

    def _shower(self, index: int) -> Callable[[], None]:
        return lambda: self.tabs.setCurrentIndex(index)

    def _refresh(self) -> None:
        workstation = self.desk.workstation
        station = workstation.station
        snapshot = station.snapshot if station else self._idle
        self.monitor.note(snapshot)
        if isinstance(screen := self._screens.currentWidget(), Screen):
            screen.refresh(snapshot)
        states = {
            Status.STARTING: tr("starting"),
            Status.PAUSED: tr("paused"),
            Status.NO_SIGNAL: tr("no signal"),
            Status.ENDED: tr("ended"),
            Status.FAILED: tr("failed"),
            Status.RUNNING: tr("live") if station and station.capture.source.is_live else tr("playing"),
        }
        if station:
            names = dict.fromkeys(
                [self.desk.site_file.name] * bool(self.desk.site_file.path) + [station.capture.source.name]
            )
            self.status.setText(" · ".join([*names, states[snapshot.status]]))
        else:
            self.status.setText(tr("No camera"))
        self.setWindowTitle("Beltwatch" + (f" · {tr('DEMO')}" if station and station.is_demo else ""))
        self._source_button.setEnabled(not self.wizard.is_open)
        self._show_banner(snapshot)

    def _show_banner(self, snapshot: Snapshot) -> None:
        text, colour = "", theme.WARNING
        if time.monotonic() < self._message_until_s:
            text, colour = self._message
        elif snapshot.problem or snapshot.status is Status.NO_SIGNAL:
            text = f"▲ {sentence(snapshot.problem or tr('the camera sends no pictures'))}"
        elif self.wizard.is_open and not self.wizard.isVisible():
            text = tr("▲ Set-up is in progress: faults are not being logged")
        elif not snapshot.result.calibration_valid and not self.wizard.is_open:
            text = tr(
                "▲ Calibration invalid: the camera has moved or its picture size has changed. Centre it again under"
                " Set up."
            )
        self.banner.say(text, colour)
        self._banner_panel.setVisible(bool(text))
