"""Step 3: two-point centring."""

import time
from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox

from app.cameras.demo import DemoCamera
from app.station.centring import CentringSession, Guidance, checked_marks
from app.station.setup import with_calibration
from app.station.snapshot import Snapshot
from inference.belt.centring import TOLERANCES, Step
from inference.errors import InputError
from inference.types import Point
from inference.words import tr
from widgets import theme
from widgets.parts import Label, button, choice, column, hint, row
from widgets.picture_view import Pen
from widgets.setup.page import Page, Setup

_DEMO_KEYS = {
    "Q": ("roll_deg", -0.2),
    "E": ("roll_deg", 0.2),
    "A": ("turn_deg", -0.25),
    "D": ("turn_deg", 0.25),
    "Z": ("aside", -0.005),
    "C": ("aside", 0.005),
}


class CentringPage(Page):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, tr("Centring"))
        self.guidance: Guidance | None = None
        self._session: CentringSession | None = None
        self._clicks: list[Point] = []
        self._beeped_s = 0.0
        self.mode = choice(
            [(tr("Click both rails, near and far"), 4), (tr("Click the midpoints, near and far"), 2)], self._start_over
        )
        self._about, self.distances, self.tone = (
            hint(),
            Label(wrap=True),
            QCheckBox(tr("Beep faster as it gets closer")),
        )
        self._demo_hint = hint(
            tr("Move the demo's camera with the keys: Q and E tilt it, A and D turn it, Z and C slide it.")
        )
        for key, (name, amount) in _DEMO_KEYS.items():
            QShortcut(QKeySequence(key), self, self._nudger(name, amount), context=Qt.ShortcutContext.WindowShortcut)
        self.accept_button = button(tr("Use it as it is"), self.attempted(self._calibrate))
        self._state = hint()
        self.setLayout(
            column(
                self.mode,
                self._about,
                row(button(tr("Mark again"), self._start_over), self.accept_button, None),
                self.distances,
                self.tone,
                self._demo_hint,
                self._state,
                None,
            )
        )

    def enter(self) -> None:
        station = self.setup.desk.workstation.station
        self._demo_hint.setVisible(bool(station and station.is_demo))
        self._start_over()

    def leave(self) -> None:
        if self.guidance and self.guidance.centred:
            self._calibrate()
        elif self._clicks:
            raise InputError(
                tr('not centred yet: follow the arrows, choose "Use it as it is", or "Mark again" to skip')
            )

    def refresh(self, snapshot: Snapshot) -> None:
        session, frame, queries = self._session, snapshot.frame, self.setup.desk.queries
        if not self._clicks or session:
            super().refresh(snapshot)  # while points are being marked, the picture stands still
        if session and frame and queries.is_idle:
            queries.run(
                lambda: session.update(frame, snapshot.result.edges),
                lambda guidance: self._show_guidance(session, guidance),
            )

    def draw(self, pen: Pen) -> None:
        guidance, middle = self.guidance, pen.width / 2
        colour = theme.GOOD if guidance and guidance.centred else theme.ACCENT
        pen.line((middle, 0), (middle, pen.height), colour, 0.8)
        pen.line((0, pen.height / 2), (pen.width, pen.height / 2), colour, 0.8)
        for point in self._clicks:
            pen.dot(point, theme.MINOR, 0.55, filled=False)
        if guidance and guidance.marks:
            near, far = guidance.marks.midpoints
            pen.line(near, far, theme.MINOR)
            for name, point in ((tr("near"), near), (tr("far"), far)):
                pen.dot(point, theme.MINOR)
                pen.tag(point, f"{name} {point[0] - middle:+.0f} px", theme.MINOR, (-0.15, 0.5))
        if guidance:
            arrow, words = self.instruction
            colour = colour if guidance.centred else theme.TEXT if guidance.marks else theme.WARNING
            size = pen.visible.width() / theme.em(68)
            pen.tag(pen.visible.center(), f" {arrow} ", colour, (0.5, 0.6), 9 * size)
            pen.tag(
                QPointF(pen.visible.center().x(), pen.visible.bottom()),
                words,
                colour,
                (0.5, 1),
                min(3.2, 100 / len(words)) * size,
            )

    @property
    def instruction(self) -> tuple[str, str]:
        """An arrow and its words, as seen from behind the camera."""
        guidance = self.guidance
        if not guidance or not guidance.marks:
            return "?", tr("Points lost: go back, or mark again")
        if guidance.mark_again:
            return "?", tr("Nearly: mark again, low in the picture")
        if guidance.step is None:
            return ("✓", tr("Centred")) if guidance.centred else ("…", tr("Hold still"))
        error, width_mm = guidance.errors[guidance.step], self.setup.draft.site.belt.width_mm
        amount = f"{abs(error):.1f}°"
        if guidance.step is Step.SLIDE:
            amount = (
                f"{abs(error) * width_mm:.0f} mm"
                if width_mm
                else tr("{share:.0%} of the belt").format(share=abs(error))
            )
        arrow, words = {
            Step.LEVEL: (("↻", tr("Level: clockwise {amount}")), ("↺", tr("Level: anticlockwise {amount}"))),
            Step.TURN: (("↱", tr("Turn right {amount}")), ("↰", tr("Turn left {amount}"))),
            Step.SLIDE: (("→", tr("Slide right {amount}")), ("←", tr("Slide left {amount}"))),
        }[guidance.step][error > 0]
        return arrow, words.format(amount=amount)

    def _start_over(self) -> None:
        self._session, self.guidance, self._clicks = None, None, []
        view, calibration = self.setup.view, self.setup.draft.site.calibration
        view.on_click, view.on_drag, view.handles = self._mark, self._drag, self._clicks
        rails = tr(
            "Click the left and right rail at one near cross member, then at a far one. Choose spots with detail, "
            "such as bolts."
        )
        self._about.setText(
            rails
            if self.mode.currentData() == 4
            else tr(
                "Level the camera by eye. Then click the middle of the conveyor's frame, not of the belt, near and far."
            )
        )
        self._state.setText(
            tr("Calibration {version} is in use.").format(version=calibration.version)
            if calibration
            else tr("Not calibrated: off-track counts from the picture's middle.")
        )
        self.distances.clear()
        self.accept_button.setEnabled(False)
        view.update()

    def _mark(self, point: Point) -> None:
        self._clicks.append(point)
        if len(self._clicks) == self.mode.currentData():
            self._follow()

    def _drag(self, index: int, point: Point, released: bool) -> None:
        self._session, self.guidance, self._clicks[index] = None, None, point
        if released and len(self._clicks) == self.mode.currentData():
            self._follow()

    def _follow(self) -> None:
        setup, frame, edges, clicks = self.setup, self.snapshot.frame, self.snapshot.result.edges, list(self._clicks)
        if not frame or not setup.attempt(lambda: checked_marks(clicks, frame, edges)):
            self._start_over()
            return

        def begin(session: CentringSession) -> None:
            if clicks == self._clicks:
                self._session = session
                self._show_guidance(session, session.first)

        setup.view.on_click = None
        setup.desk.queries.run(
            lambda: CentringSession(frame, edges, clicks, setup.draft.site.camera.view_angle_deg), begin
        )

    def _show_guidance(self, session: CentringSession, guidance: Guidance) -> None:
        if session is not self._session:
            return
        self.guidance = guidance
        self.accept_button.setEnabled(guidance.marks is not None)
        if guidance.marks:
            self._clicks[:] = guidance.marks.points
            near, far = (point[0] - guidance.frame.picture.shape[1] / 2 for point in guidance.marks.midpoints)
            text = tr("From the vertical: near {near:+.0f} px, far {far:+.0f} px.").format(near=near, far=far)
            self.distances.setText(
                text
                + " "
                + tr("Check that the rings are still on your spots; drag any that is not.") * guidance.centred
            )
        closeness = abs(guidance.errors[guidance.step]) / TOLERANCES[guidance.step] if guidance.step else 0
        if (
            self.tone.isChecked()
            and guidance.marks
            and time.monotonic() - self._beeped_s > min(1.5, 0.12 + 0.12 * closeness)
        ):
            self._beeped_s = time.monotonic()
            QApplication.beep()
        self.setup.view.update()

    def _calibrate(self) -> None:
        setup, guidance = self.setup, self.guidance
        if guidance and guidance.marks:
            setup.centring_errors = guidance.errors
            setup.try_out(with_calibration(setup.draft, setup.saved, guidance.frame.picture, guidance.marks))
            self._start_over()

    def _nudger(self, name: str, amount: float) -> Callable[[], None]:
        def nudge() -> None:
            if (station := self.setup.desk.workstation.station) and isinstance(
                camera := station.capture.source, DemoCamera
            ):
                camera.nudge(**{name: amount})

        return nudge
