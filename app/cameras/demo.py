"""The rendered conveyor as a camera."""

import time
from dataclasses import replace

from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from inference.types import Array

DEMO = "demo"
_FRAMES_PER_S = 25


class DemoCamera:
    name = "DEMO"
    is_live = True

    def __init__(self) -> None:
        self.pose = Pose()
        """Where the camera is wanted. It glides there, as it would in a hand."""
        self._conveyor: Conveyor | None = None
        self._index = 0
        self._due_s = 0.0

    def open(self) -> None:
        self._due_s = time.monotonic()

    def read(self) -> tuple[Array, float]:
        conveyor = self._conveyor = self._conveyor or Conveyor(demo_scenario(), self.pose)
        conveyor.pose = conveyor.pose.towards(self.pose)
        time_s = self._index / _FRAMES_PER_S
        picture = conveyor.picture(time_s)
        # On a busy machine the demo's world slows down, rather than skip.
        self._index, self._due_s = self._index + 1, max(self._due_s + 1 / _FRAMES_PER_S, time.monotonic() - 0.2)
        time.sleep(max(0.0, self._due_s - time.monotonic()))
        return picture, time_s

    def nudge(self, aside: float = 0, turn_deg: float = 0, roll_deg: float = 0) -> None:
        pose = self.pose
        self.pose = replace(
            pose,
            aside=max(-0.3, min(0.3, pose.aside + aside)),
            turn_deg=max(-14, min(14, pose.turn_deg + turn_deg)),
            roll_deg=max(-14, min(14, pose.roll_deg + roll_deg)),
        )

    def close(self) -> None:
        pass
