"""What the station publishes: one frame with its own results, so that boxes always match their picture."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from inference.belt.layout import Layout
from inference.belt.survey import Lap
from inference.types import Array, Frame, FrameResult, Place


class Status(StrEnum):
    STARTING = "starting"
    RUNNING = "running"
    PAUSED = "paused"
    NO_SIGNAL = "no signal"
    STALLED = "stalled"
    ENDED = "ended"
    FAILED = "failed"


@dataclass(frozen=True, eq=False)
class Snapshot:
    status: Status = Status.STARTING
    problem: str | None = None
    frame: Frame | None = None
    """Turned so that the belt runs up or down the picture."""
    result: FrameResult = field(default_factory=FrameResult)
    valid: bool = False
    """The picture is sound, and shows what the site is there to measure."""
    coverage: float | None = None
    response: Array | None = None
    layout: Layout = field(default_factory=lambda: Layout(()))
    rising: bool = True
    lap: Lap = field(default_factory=Lap)
    metres_per_unit: float | None = None
    towards: bool | None = None

    def without_readings(self, status: Status, problem: str | None) -> Snapshot:
        """The last picture stays, but readings from it would pass for current ones."""
        return replace(
            self, status=status, problem=problem, result=FrameResult(), valid=False, coverage=None, response=None
        )

    @property
    def position(self) -> Place | None:
        """The last number to pass the camera, and the metres since."""
        return self.result.place and self.layout.as_passing(self.result.place, self.rising)
