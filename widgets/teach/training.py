"""Starts, follows and judges a training run, and changes the site's model."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from app.teaching.activation import activate, roll_back
from app.teaching.lessons import Lessons
from app.teaching.training_run import INSTALL_COMMAND, TrainingRun, can_train
from inference.evaluation.comparison import Comparison
from inference.words import tr
from widgets import theme
from widgets.desk import Desk
from widgets.dialogs import Question
from widgets.parts import Label, button, choice, column, hint, row, sentence
from widgets.plots import quiet_plot

_ASK_EVERY_S = 0.7


@dataclass(frozen=True)
class _Standing:
    running: bool = False
    can_resume: bool = False
    progress: list[tuple[float, float, float]] = field(default_factory=list)
    comparison: Comparison | None = None
    failure: str | None = None

    @classmethod
    def of(cls, run: TrainingRun) -> _Standing:
        return cls(run.is_running, run.can_resume, run.progress(), run.comparison(), run.failure)


class TrainingPanel(QWidget):
    def __init__(self, desk: Desk, compare: Callable[[Comparison], None]) -> None:
        super().__init__()
        self._desk, self._asked_s, self._standing, self._can_train = desk, 0.0, _Standing(), can_train()
        self._runs: dict[Path, TrainingRun] = {}
        self._run: TrainingRun | None = None
        self.minutes = choice((tr("{minutes} minutes").format(minutes=minutes), minutes) for minutes in (5, 15, 60))
        self.train_button = button(tr("Train"), lambda: self._start(resume=False), main=True)
        self.resume_button, self.cancel_button = (
            button(tr("Resume"), lambda: self._start(resume=True)),
            button(tr("Cancel"), self._cancel),
        )
        self.compare_button = button(
            tr("Compare"), lambda: compare(self._standing.comparison) if self._standing.comparison else None
        )
        self.activate_button = button(tr("Activate"), desk.lock.guarded(self._activate))
        self.roll_back_button = button(
            tr("Roll back"), desk.lock.guarded(lambda: self._change(lambda site, run: roll_back(site, run.model)))
        )
        self.state, self.in_use, self._bar, self._plot = (
            Label(wrap=True),
            hint(),
            QProgressBar(textVisible=False),
            quiet_plot(),
        )
        self.state.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._bar.setFixedHeight(theme.em(0.5))
        self._curve = self._plot.plot(pen=pyqtgraph.mkPen(theme.TEXT, width=theme.em() / 12), antialias=True)
        self._plot.setXRange(0, 5)
        self._plot.setLimits(xMin=0, yMin=0)
        self._plot.getPlotItem().setContentsMargins(0, theme.em(0.6), 0, 0)
        self.setLayout(
            column(
                row((self.minutes, 1), self.train_button),
                row(self.resume_button, self.cancel_button),
                self._bar,
                hint(tr("Training loss, by the minute")),
                (self._plot, 1),
                self.state,
                row(self.compare_button, self.activate_button),
                self.in_use,
                self.roll_back_button,
            )
        )

    def show_lessons(self, lessons: Lessons) -> None:
        self._run = self._runs.setdefault(lessons.run_folder, TrainingRun(lessons, self._desk.site_file.path))
        self._asked_s = 0.0

    def refresh(self) -> None:
        if (run := self._run) and time.monotonic() - self._asked_s > _ASK_EVERY_S:
            self._asked_s = time.monotonic()
            self._desk.queries.run(lambda: _Standing.of(run), self._show, "training")

    def take_over(self, other: TrainingPanel) -> None:
        self._runs, other._runs = other._runs, {}

    def stop(self) -> None:
        for run in self._runs.values():
            run.cancel()

    def _show(self, standing: _Standing) -> None:
        self._standing, site, model = standing, self._desk.site_file.site, self._run.model if self._run else "damage"
        idle = self._can_train and not any(run.is_running for run in self._runs.values())
        self.train_button.setEnabled(idle)
        self.resume_button.setEnabled(idle and standing.can_resume)
        self.cancel_button.setEnabled(standing.running)
        for made in self.compare_button, self.activate_button:
            made.setEnabled(standing.comparison is not None)
        folder = getattr(site.models, model)
        self.roll_back_button.setEnabled(folder != getattr(site.earlier_models, model))
        self.in_use.setText(
            tr("In use: {model}").format(model=Path(folder).name if folder else tr("the shipped model"))
        )
        spent_s, planned_s, _ = standing.progress[-1] if standing.progress else (0, 300, 0)
        self._bar.setValue(100 if standing.comparison else round(100 * spent_s / max(planned_s, 1)))
        self._curve.setData(
            [seconds / 60 for seconds, _, _ in standing.progress], [loss for *_, loss in standing.progress]
        )
        self._plot.setXRange(0, planned_s / 60)
        self.state.say(
            self._state_text(standing, planned_s - spent_s),
            theme.WARNING if standing.failure or (standing.comparison and standing.comparison.is_worse) else theme.TEXT,
        )

    def _state_text(self, standing: _Standing, left_s: float) -> str:
        if standing.running:
            return (
                tr("Training: {seconds:.0f} s to go. Inspection goes first.").format(seconds=max(0, left_s))
                if standing.progress
                else tr("Preparing the pictures…")
            )
        if standing.failure:
            return sentence(standing.failure)
        if comparison := standing.comparison:
            return tr(
                "Errors on {count} pictures that it was not trained on: {old} with the old model, {new} with the "
                "new one."
            ).format(count=len(comparison.pictures), old=comparison.old_errors, new=comparison.new_errors)
        if not self._can_train:
            return tr("Training needs torch. In Beltwatch's source folder, run:\n{command}").format(
                command=INSTALL_COMMAND
            )
        return (
            tr("Cancelled. It can be resumed.")
            if standing.can_resume
            else tr("Label about 50 pictures, some with nothing on them, and train.")
        )

    def _start(self, resume: bool) -> None:
        minutes = (
            self._standing.progress[-1][1] / 60 if resume and self._standing.progress else self.minutes.currentData()
        )
        if run := self._run:
            self.train_button.setEnabled(False)
            # Behind any labels that are still being saved.
            self._desk.files.run(lambda: None if run.is_running else run.start(minutes, resume))

    def _cancel(self) -> None:
        if self._run:
            self._desk.control.run(self._run.cancel)

    def _activate(self) -> None:
        def go_ahead() -> None:
            self._change(lambda site, run: activate(site, run.model, run.folder, even_if_worse=worse))

        if worse := bool(self._standing.comparison and self._standing.comparison.is_worse):
            about = tr("It makes more errors than the old one on this site's validation pictures.")
            Question(
                self, tr("The new model measures worse"), about, [], go_ahead, tr("Activate anyway"), cautious=True
            )
        else:
            go_ahead()

    def _change(self, change: Callable[[Path, TrainingRun], None]) -> None:
        site, run = self._desk.site_file.path, self._run
        if site is None:
            self._desk.complain(
                tr("a model belongs to a site file; finish Set up on a real camera or a recording first")
            )
        elif run:
            self._desk.control.run(
                lambda: change(site, run),
                lambda _: self._desk.tell(tr("The model is changed. Inspection goes on with it.")),
            )
