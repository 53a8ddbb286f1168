"""One centring session: marks that follow the structure, and the instruction of the moment."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from inference.belt.centring import Coach, FrameMarks, Step
from inference.errors import InputError
from inference.types import Edges, Frame, Point
from inference.vision.mark_follower import MarkFollower
from inference.words import tr

_SMOOTHED_FRAMES = 3


@dataclass(frozen=True)
class Guidance:
    frame: Frame
    marks: FrameMarks | None = None
    """None while the structure cannot be recognised."""
    errors: dict[Step, float] = field(default_factory=dict)
    step: Step | None = None
    centred: bool = False
    mark_again: bool = False
    """The camera is about right, and only fresh marks can tell whether it is exactly so."""


def checked_marks(clicks: list[Point], frame: Frame, edges: Edges | None) -> FrameMarks:
    marks = FrameMarks.of(clicks, frame.picture.shape)
    if len(clicks) == 4 and edges and any(0 < edges.across(*click) < 1 for click in clicks):
        raise InputError(tr("a point lies on the belt; choose spots on the frame that the belt does not hide"))
    return marks


class CentringSession:
    def __init__(self, frame: Frame, edges: Edges | None, clicks: list[Point], view_angle_deg: float) -> None:
        """Raises InputError where the clicks cannot give a centre line."""
        marks = checked_marks(clicks, frame, edges)
        self._follower = MarkFollower(frame.picture, edges, marks.points, on_structure=len(clicks) == 4)
        self._view_angle_deg = view_angle_deg
        self._coach = Coach()
        self._recent: deque[dict[Step, float]] = deque(maxlen=_SMOOTHED_FRAMES)
        self.first = self._guidance(frame, edges, marks)
        """For the marked picture itself, which needs no following."""

    def update(self, frame: Frame, edges: Edges | None) -> Guidance:
        points = self._follower.follow(frame.picture, edges)
        if points is None:
            self._coach.update({}, frame.time_s)
            return Guidance(frame)
        return self._guidance(frame, edges, FrameMarks(points))

    def _guidance(self, frame: Frame, edges: Edges | None, marks: FrameMarks) -> Guidance:
        self._recent.append(marks.errors(frame.picture.shape, self._view_angle_deg, edges))
        errors = {
            step: float(np.median([past[step] for past in self._recent if step in past])) for step in self._recent[-1]
        }
        self._coach.update(errors, frame.time_s)
        # A guessed mark, or a line drawn on from far away, is good enough for an arrow but not for the green light.
        sound = self._follower.all_recognised and marks.midpoints[0][1] > len(frame.picture) / 2
        return Guidance(
            frame, marks, errors, self._coach.step, self._coach.centred and sound, self._coach.centred and not sound
        )
