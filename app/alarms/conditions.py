"""Which alarm conditions one frame's result makes true."""

from app.alarms.board import Detail
from inference.belt.offtrack import DEAD_BAND
from inference.settings import Settings
from inference.types import FrameResult, Sight

FRAME_RULES = ("offtrack_warning", "offtrack_trip", "edges_lost", "position_lost", "camera_moved", "behind")
_LEAST_COVERAGE = 0.9
_BETWEEN_COILS_S = 300
_NOTHING_MORE = Detail()


class Conditions:
    def __init__(self, settings: Settings) -> None:
        warning, trip = settings.offtrack.percents(settings.belt.width_mm)
        self._limits = {"offtrack_warning": warning, "offtrack_trip": trip}
        self._dark_s, self._usual_dark_s = 0.0, _BETWEEN_COILS_S * (settings.profile == "strip")
        # A camera that looks only at the load, or at strip, has no edges to lose.
        self.needs_edges = settings.profile == "belt" and bool(
            not settings.foreign.enabled or settings.calibration or settings.taught
        )

    def of(
        self, result: FrameResult, coverage: float | None, present: set[str], elapsed_s: float = 0
    ) -> tuple[dict[str, Detail], tuple[str, ...]]:
        """Those that hold, and those that this frame cannot tell. `present` are the alarms that are on."""
        holding = {result.sight.value: _NOTHING_MORE} if result.sight else {}
        self._dark_s = self._dark_s + elapsed_s if result.sight is Sight.DARK else 0.0
        if result.sight is Sight.DARK and self._dark_s < self._usual_dark_s:
            return {}, FRAME_RULES
        if result.sight and result.sight.hides_everything:
            return holding, FRAME_RULES
        truths = {
            "edges_lost": self.needs_edges and result.edges is None,
            "position_lost": result.lost,
            "camera_moved": not result.calibration_valid,
            "behind": coverage is not None and coverage < _LEAST_COVERAGE,
        }
        holding |= {name: _NOTHING_MORE for name, true in truths.items() if true}
        if result.offtrack is None:
            return holding, tuple(self._limits)
        for name, limit in self._limits.items():
            if abs(result.offtrack.percent) >= limit * (DEAD_BAND if name in present else 1):
                holding[name] = Detail(side="right" if result.offtrack.percent > 0 else "left")
        return holding, ()
