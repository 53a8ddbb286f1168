"""The countdown that brings a fault to the repair station."""

from PySide6.QtWidgets import QApplication, QWidget

from app.station.snapshot import Snapshot
from app.storage.records import Fault
from inference.belt.arrival import Approach, Cue, metres_to_go
from inference.settings import BeltFacts
from widgets import theme
from widgets.parts import Label, button, column, hint, panel, row, tr


class CountdownPanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._fault: Fault | None = None
        self._facts = BeltFacts()
        self._approach = Approach(1, 0)
        self._cue: Cue | None = None
        self._about, self.distance, self.order = hint(), Label(scale=3, bold=True), Label(scale=3, bold=True)
        self.setLayout(
            column(
                panel(
                    row((self._about, 1), button(tr("Close"), self.hide)), row(self.distance, None, self.order), gap=0
                )
            )
        )
        self.hide()

    def bring(self, fault: Fault, facts: BeltFacts) -> None:
        self._fault, self._facts, self._cue = fault, facts, None
        self._approach = Approach(fault.belt.layout.length_m, facts.stopping_time_s)
        about = tr(
            "Bringing #{id} to the repair station, {metres:g} m after the camera. The cue allows for {seconds:g} s "
            "of coasting."
        )
        self._about.setText(about.format(id=fault.id, metres=facts.repair_station_m, seconds=facts.stopping_time_s))
        self.show()

    def refresh(self, snapshot: Snapshot) -> None:
        fault, result = self._fault, snapshot.result
        if self.isHidden() or not fault or not fault.place:
            return
        if not result.place or result.speed_m_s is None or snapshot.layout != fault.belt.layout:
            self.distance.say("—", theme.QUIET)
            self.order.say(tr("Belt position unknown"), theme.QUIET)
            return
        metres = metres_to_go(
            snapshot.layout,
            snapshot.rising,
            result.place,
            fault.place,
            self._facts.repair_station_m or 0,
            result.reversing,
        )
        countdown = self._approach.update(
            metres, result.speed_m_s, result.place.uncertainty_m + fault.place.uncertainty_m
        )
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
