"""The countdown that brings a fault to the repair station."""

from PySide6.QtWidgets import QApplication, QWidget

from inference.belt.arrival import Cue
from inference.words import tr
from widgets import theme
from widgets.desk import Desk
from widgets.parts import Label, button, column, hint, panel, row


class CountdownPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._cue: Cue | None = None
        self._about, self.distance, self.order = hint(), Label(scale=3, bold=True), Label(scale=3, bold=True)
        self.setLayout(
            column(
                panel(
                    row((self._about, 1), button(tr("Close"), self._end)), row(self.distance, None, self.order), gap=0
                )
            )
        )
        self.hide()

    def refresh(self) -> None:
        post = self._desk.workstation.post
        stop_cue = post.stop_cue if post else None
        self.setVisible(stop_cue is not None)
        if not post or not stop_cue:
            return
        about = tr(
            "Bringing #{id} to the repair station, {metres:g} m after the camera. The cue allows for {seconds:g} s "
            "of coasting."
        )
        facts, countdown = stop_cue.facts, stop_cue.countdown
        self._about.setText(
            about.format(id=stop_cue.fault.id, metres=facts.repair_station_m, seconds=facts.stopping_time_s)
        )
        if not countdown or not post.snapshot.result.place:
            self.distance.say("—", theme.QUIET)
            self.order.say(tr("Belt position unknown"), theme.QUIET)
            return
        self.distance.say(
            (tr("{metres:.1f} m to go") if countdown.metres >= 0 else tr("{metres:.1f} m past")).format(
                metres=abs(countdown.metres)
            )
        )
        waiting = (
            tr("Belt stopped")
            if countdown.seconds_to_stop is None
            else tr("Stop in {seconds:.0f} s").format(seconds=countdown.seconds_to_stop)
        )
        orders = {
            Cue.STOP: (tr("■ STOP NOW"), theme.TRIP),
            Cue.READY: (waiting, theme.WARNING),
            Cue.THERE: (tr("✓ At the station"), theme.GOOD),
        }
        self.order.say(*orders.get(countdown.cue, (waiting, theme.TEXT)))
        if countdown.cue is Cue.STOP and self._cue is not Cue.STOP:
            QApplication.beep()
        self._cue = countdown.cue

    def _end(self) -> None:
        if post := self._desk.workstation.post:
            post.stop_cue = None
