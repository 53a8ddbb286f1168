"""Two-point centring: what the marks on the conveyor frame say of the camera's pose."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from inference.errors import InputError
from inference.types import Array, Edges, Line, Point
from inference.words import tr

_LEAST_APART = 0.2
_LEAST_GAUGE = 0.05


class Step(StrEnum):
    LEVEL = "level"
    TURN = "turn"
    SLIDE = "slide"


TOLERANCES = {Step.LEVEL: 0.3, Step.TURN: 0.4, Step.SLIDE: 0.008}
"""Degrees, degrees, and belt widths."""


@dataclass(frozen=True)
class FrameMarks:
    """Either the frame's two midpoints, or both rails at two cross members. Near comes first, and left before right."""

    points: tuple[Point, ...]

    @classmethod
    def of(cls, clicks: list[Point], shape: tuple[int, ...]) -> FrameMarks:
        """From two or four clicks, in any order."""
        by_row = sorted(clicks, key=lambda point: -point[1])
        marks = cls(tuple(by_row) if len(clicks) == 2 else (*sorted(by_row[:2]), *sorted(by_row[2:])))
        line, across = np.array(marks.midpoints), np.diff(np.array(marks.points)[:, 0])[::2]
        if line[0, 1] - line[1, 1] < _LEAST_APART * shape[0]:
            raise InputError(tr("the near and far points are too close together"))
        if len(clicks) == 4 and across.min() < _LEAST_GAUGE * shape[1]:
            raise InputError(tr("the left and right rails are too close together"))
        return marks

    @property
    def midpoints(self) -> tuple[Point, Point]:
        """Near, then far. Between rails they are the true middles, which perspective moves off the picture's."""
        if len(self.points) == 2:
            return self.points[0], self.points[1]
        near_left, near_right, far_left, far_right = map(_point, self.points)
        centre = np.cross(np.cross(near_left, far_right), np.cross(near_right, far_left))
        axis = np.cross(centre, self._vanishing_points()[0])
        near, far = (
            np.cross(axis, np.cross(left, right)) for left, right in ((near_left, near_right), (far_left, far_right))
        )
        return (float(near[0] / (near[2] or 1e-9)), float(near[1] / (near[2] or 1e-9))), (
            float(far[0] / (far[2] or 1e-9)),
            float(far[1] / (far[2] or 1e-9)),
        )

    def errors(self, shape: tuple[int, ...], view_angle_deg: float, edges: Edges | None) -> dict[Step, float]:
        """How far the camera is rolled clockwise, turned right and slid right. What cannot be told is left out."""
        focal_px = max(shape[:2]) / 2 / math.tan(math.radians(view_angle_deg) / 2)
        lens = np.array([[focal_px, 0, shape[1] / 2], [0, focal_px, shape[0] / 2], [0, 0, 1]])
        near, far = self.midpoints
        rays = [np.linalg.solve(lens, _point(point)) for point in (near, far)]
        errors = {}
        if len(self.points) == 4:
            along, across = (np.linalg.solve(lens, point) for point in self._vanishing_points())
        elif edges:
            # The centre line meets the horizon on the row where the belt's edges do.
            left, right = (np.cross(_point(line.top), _point(line.bottom)) for line in (edges.left, edges.right))
            horizon = np.cross(np.cross(left, right), (1, 0, 0))
            along, across = (
                np.linalg.solve(lens, np.cross(np.cross(_point(near), _point(far)), horizon)),
                np.array([1.0, 0, 0]),
            )
        else:
            return {Step.TURN: -math.degrees(math.atan(rays[1][0]))}
        along = _unit(along * np.sign(along @ (0, -1, 0.2)))
        up = _unit(np.cross(across, along))
        up *= -np.sign(up @ rays[0])
        right = np.cross(along, up) * np.sign(np.cross(along, up)[0])
        if len(self.points) == 4:
            errors[Step.LEVEL] = math.degrees(math.atan2(-up[0], max(0.5, -up[1])))
        errors[Step.TURN] = math.degrees(math.atan2(-along[0], right[0]))
        # In camera heights, and then in belt widths through the belt's width on the near row.
        aside = float(rays[0] @ right / (rays[0] @ up))
        width_px = edges.width_at(near[1]) if edges else 0.75 * (self.points[1][0] - self.points[0][0])
        errors[Step.SLIDE] = aside * float(-rays[0] @ up) * focal_px / max(width_px, 1.0)
        return errors

    @property
    def centre_line(self) -> Line:
        return Line.through(*self.midpoints)

    def _vanishing_points(self) -> tuple[Array, Array]:
        """Of the rails, and of the cross members."""
        near_left, near_right, far_left, far_right = map(_point, self.points)
        along = np.cross(np.cross(near_left, far_left), np.cross(near_right, far_right))
        return _unit(along), _unit(np.cross(np.cross(near_left, near_right), np.cross(far_left, far_right)))


def _point(point: Point) -> Array:
    return np.array([*point, 1.0])


def _unit(vector: Array) -> Array:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-12))


class Coach:
    """Gives one instruction at a time, and stays with it until it is well done."""

    _STEADY_S = 1.0

    def __init__(self) -> None:
        self.step: Step | None = None
        self._good_since_s: float | None = None
        self.centred = False

    def update(self, errors: dict[Step, float], time_s: float) -> None:
        shares = {step: abs(error) / TOLERANCES[step] for step, error in errors.items()}
        if not self.step or shares.get(self.step, 0) < 0.6:
            self.step = next((step for step in Step if shares.get(step, 0) > 1), None)
        if self.step or Step.SLIDE not in errors:
            self._good_since_s = None
        elif self._good_since_s is None:
            self._good_since_s = time_s
        self.centred = self._good_since_s is not None and time_s - self._good_since_s >= self._STEADY_S
