"""The figures beside the picture: number, position, speed and coverage."""

from PySide6.QtWidgets import QWidget

from app.reports.wording import duration_text
from app.station.snapshot import Snapshot
from inference.types import Motion
from inference.words import tr
from widgets import theme
from widgets.parts import Label, column, hint, row


class Readouts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.number, self.position, self.speed = (Label(scale=1.75, bold=True) for _ in range(3))
        self._position_note, self._speed_note = (Label(scale=0.9, colour=theme.QUIET) for _ in range(2))
        self._number_name, self.coverage = hint(), hint()
        figures = row(
            (column(self._number_name, self.number, None, gap=0), 7),
            (column(hint(tr("Position")), self.position, self._position_note, gap=0), 10),
            (column(hint(tr("Speed")), self.speed, self._speed_note, gap=0), 11),
        )
        self.setLayout(column(figures, self.coverage, gap=0.3))

    def show_coverage(self, share: float | None, blind_s: float) -> None:
        text = tr("Inspected: {share} · blind since the start: {time}")
        shown = text.format(share="—" if share is None else f"{share:.0%}", time=duration_text(blind_s))
        self.coverage.say(shown, theme.WARNING if share is not None and share < 0.9 else theme.QUIET)

    def show_snapshot(self, snapshot: Snapshot, is_strip: bool) -> None:
        result, position, dash = snapshot.result, snapshot.position, ("—", theme.QUIET)
        self._number_name.setText(tr("Coil") if is_strip else tr("Number"))
        mark = result.coil if is_strip else position and (tr("Splice") if position.number is None else position.number)
        self.number.say(*(dash if mark is None else (str(mark), theme.TEXT)))
        self.position.say(*((f"+{position.offset_m:.1f} m", theme.TEXT) if position else dash))
        if position:
            self._position_note.say("" if is_strip else f"± {max(0.1, position.uncertainty_m):.1f} m", theme.QUIET)
        else:
            self._position_note.say(*((tr("lost"), theme.WARNING) if result.lost else (tr("unknown"), theme.QUIET)))
        self.speed.say(*(dash if result.speed_m_s is None else (f"{result.speed_m_s:.1f} m/s", theme.TEXT)))
        if result.reversing:
            self._speed_note.say(tr("reversing"), theme.WARNING)
        else:
            states = {Motion.RUNNING: tr("running"), Motion.STOPPED: tr("stopped"), Motion.UNKNOWN: tr("unknown")}
            self._speed_note.say(
                tr("estimated") if result.speed_is_rough and result.speed_m_s else states[result.motion], theme.QUIET
            )
