"""A pinhole camera above a conveyor.

The world is measured in belt widths: x to the right of the conveyor's centre, y up from the
belt's edges, and z away from the camera's foot.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from inference.types import Array


@dataclass(frozen=True)
class Pose:
    aside: float = 0.0
    height: float = 1.2
    pitch_deg: float = 43.0
    """Below the horizon."""
    turn_deg: float = 0.0
    """To the right."""
    roll_deg: float = 0.0
    """Clockwise, seen from behind."""
    view_angle_deg: float = 62.0
    size: tuple[int, int] = (1280, 720)

    @cached_property
    def _axes(self) -> Array:
        """The picture's right, its down, and the line of sight."""
        pitch, turn, roll = np.radians([self.pitch_deg, self.turn_deg, self.roll_deg])
        sight = np.array([np.sin(turn) * np.cos(pitch), -np.sin(pitch), np.cos(turn) * np.cos(pitch)])
        right = np.array([np.cos(turn), 0, -np.sin(turn)])
        down = np.cross(right, sight)
        return np.array([right * np.cos(roll) + down * np.sin(roll), down * np.cos(roll) - right * np.sin(roll), sight])

    @cached_property
    def _projection(self) -> Array:
        width, height = self.size
        focal = width / 2 / np.tan(np.radians(self.view_angle_deg) / 2)
        return np.asarray(np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]]) @ self._axes)

    def towards(self, goal: Pose) -> Pose:
        """One frame's worth of a hand's movement."""

        def step(name: str, most: float) -> float:
            now, wanted = getattr(self, name), getattr(goal, name)
            return float(wanted if abs(wanted - now) <= most else now + np.sign(wanted - now) * most)

        return replace(goal, aside=step("aside", 0.008), turn_deg=step("turn_deg", 0.4), roll_deg=step("roll_deg", 0.4))

    def project(self, points: object) -> Array:
        seen = (np.asarray(points, float) - (self.aside, self.height, 0)) @ self._projection.T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.05))

    def homography(self, corner: object, per_column: object, per_row: object) -> Array:
        """From a flat texture's pixel centres to the picture's, given its corner and steps in the world."""
        steps = np.column_stack(
            [np.asarray(per_column), np.asarray(per_row), np.asarray(corner) - (self.aside, self.height, 0)]
        )
        centred = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        return np.asarray(np.linalg.inv(centred) @ self._projection @ steps @ centred)
