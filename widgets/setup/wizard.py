"""The installer's wizard. It works on a draft, so cancelling leaves everything as it was."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QTabBar

from app.station.job import demo_site
from app.station.snapshot import Snapshot
from inference.errors import InputError
from inference.words import tr
from widgets import theme
from widgets.desk import Desk, Screen
from widgets.marking_view import MarkingView
from widgets.parts import Label, button, column, hint, holder, panel, row, sentence
from widgets.setup.belt_page import BeltPage
from widgets.setup.camera_page import CameraPage
from widgets.setup.centring_page import CentringPage
from widgets.setup.edges_page import EdgesPage
from widgets.setup.limits_page import LimitsPage
from widgets.setup.page import Page, Setup
from widgets.setup.quality_page import QualityPage
from widgets.setup.summary_page import SummaryPage


class Wizard(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._index = desk, 0
        self._snapshot: Snapshot | None = None
        self.setup = setup = Setup(desk, MarkingView(tr("No picture")), self._attempt)
        self.camera, self.quality, self.centring, self.edges = (
            CameraPage(setup),
            QualityPage(setup),
            CentringPage(setup),
            EdgesPage(setup),
        )
        self.belt, self.limits, self.summary = BeltPage(setup), LimitsPage(setup), SummaryPage(setup)
        self._pages: list[Page] = [
            self.camera,
            self.quality,
            self.centring,
            self.edges,
            self.belt,
            self.limits,
            self.summary,
        ]
        self.steps, self._stack = QTabBar(), QStackedWidget()
        self.steps.setDrawBase(False)
        for number, page in enumerate(self._pages, 1):
            self.steps.addTab(f"{number}  {page.title}")
            scroller = QScrollArea(widgetResizable=True)
            scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            scroller.setWidget(page)
            page.setAutoFillBackground(False)
            scroller.viewport().setAutoFillBackground(False)
            self._stack.addWidget(scroller)
        self.steps.currentChanged.connect(self._go_to)
        self.problem = Label(colour=theme.WARNING, wrap=True)
        self.cancel_button, self.back_button = (
            button(tr("Cancel"), self._cancel),
            button(tr("Back"), lambda: self._step(-1)),
        )
        self.next_button = button(tr("Next"), self._next, main=True)
        side = panel((self._stack, 1), self.problem, row(self.cancel_button, None, self.back_button, self.next_button))
        side.setFixedWidth(theme.em(30))

        self.start_button = button(
            tr("Start the set-up"), desk.lock.guarded(lambda: self._start(self.camera)), main=True
        )
        self.centre_button = button(tr("Only centre the camera"), desk.lock.guarded(lambda: self._start(self.centring)))
        about = hint(
            tr(
                "Seven steps lead from a boxed camera to millimetres that can be trusted. Faults are not logged "
                "meanwhile, and nothing is saved until the last step."
            )
        )
        welcome = panel(
            Label(tr("Set up this camera"), 1.6, bold=True),
            about,
            row(self.start_button, self.centre_button, None),
            gap=1,
        )
        welcome.setFixedWidth(theme.em(36))
        self._states = QStackedWidget()
        self._states.addWidget(holder(column(None, row(None, welcome, None), None)))
        self._states.addWidget(holder(column(self.steps, (row((setup.view, 1), side), 1))))
        self.setLayout(column(self._states))

    @property
    def is_open(self) -> bool:
        return self._states.currentIndex() == 1

    def refresh(self, snapshot: Snapshot) -> None:
        if self.is_open and snapshot is not self._snapshot:
            self._snapshot = snapshot
            self._pages[self._index].refresh(snapshot)

    def _start(self, page: Page) -> None:
        setup, job = self.setup, self._desk.workstation.job
        setup.saved = job.site_file if job else demo_site()
        if job and job.word != setup.saved.site.camera.source:
            # A path from the command line must still be right when read from the site file.
            setup.saved = setup.saved.changed(
                camera={"source": job.word if job.source.is_live else str(Path(job.word).absolute())}
            )
        setup.checks, setup.centring_errors = [], {}
        setup.try_out(setup.saved, afresh=True)
        self._states.setCurrentIndex(1)
        self._show(self._pages.index(page) if self._is_needed(page) else 0)

    def _attempt(self, action: Callable[[], object]) -> bool:
        self.problem.clear()
        try:
            action()
        except InputError as error:
            self.problem.setText(sentence(error))
            return False
        return True

    def _is_needed(self, page: Page) -> bool:
        return self.setup.draft.site.profile == "belt" or page in (self.camera, self.quality, self.summary)

    def _step(self, direction: int) -> None:
        index = self._index + direction
        while not self._is_needed(self._pages[index]):
            index += direction
        self._go_to(index)

    def _go_to(self, index: int) -> None:
        if index != self._index and self._attempt(self._pages[self._index].leave):
            self._show(index)
        self.steps.setCurrentIndex(self._index)

    def _show(self, index: int) -> None:
        self._index, self._snapshot, view, page = index, None, self.setup.view, self._pages[index]
        view.on_click, view.on_drag, view.handles, view.overlay = None, None, [], page.draw
        self.steps.blockSignals(True)
        for step, other in enumerate(self._pages):
            self.steps.setTabEnabled(step, self._is_needed(other))
        self.steps.setCurrentIndex(index)
        self.steps.blockSignals(False)
        self._stack.setCurrentIndex(index)
        self.back_button.setEnabled(index > 0)
        self.next_button.setText(tr("Save and finish") if page is self.summary else tr("Next"))
        page.enter()

    def _next(self) -> None:
        if self._pages[self._index] is not self.summary:
            self._step(1)
            return
        draft, workstation = self.setup.draft, self._desk.workstation

        def finished(_: None) -> None:
            self._states.setCurrentIndex(0)
            path = self._desk.site_file.path
            self._desk.tell(
                tr("Saved {file}").format(file=path)
                if path
                else tr("The demo keeps these settings until it is closed.")
            )

        self._desk.control.run(lambda: workstation.end_trial(draft), finished)

    def _cancel(self) -> None:
        self.problem.clear()
        self._states.setCurrentIndex(0)
        self._desk.control.run(lambda: self._desk.workstation.end_trial(None))
