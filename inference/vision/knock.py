"""Notices that the camera no longer points where it did when it was calibrated."""

from collections import deque

import numpy as np

from inference.types import Array, Edges, Frame
from inference.vision.structure import StructureMatcher

_CHECK_EVERY_S = 0.37
"""Not a round figure, so that it cannot keep step with a machine's vibration."""
_CHECKS, _LEAST_CHECKS = 7, 4
_MOVED = 0.0035
"""In picture widths. A degree of roll, the least visible knock, moves the probes by 0.007."""
_PROBES = np.array([[0.1, 0.5, 1], [0.9, 0.5, 1]])
_RESHAPED = 0.15


class KnockWatch:
    def __init__(self, reference: Array, edges: Edges | None) -> None:
        self._shape, self._edges = reference.shape, edges
        self._matcher = StructureMatcher(reference, edges)
        self._shifts: deque[Array] = deque(maxlen=_CHECKS)
        self._checked_s = float("-inf")
        self._last_x: float | None = None
        self.moved = False
        self.in_doubt = False
        """The latest picture is far out, but it could still be a jolt that passes."""

    def update(self, frame: Frame, edges: Edges | None) -> None:
        if frame.picture.shape != self._shape:
            self.moved = True
            return
        # A belt does not jump sideways, so when it seems to, check at once.
        x = edges.left.x_at(self._shape[0]) / self._shape[1] if edges else None
        jumped, self._last_x = x is not None and abs(x - (self._last_x or 0)) > 2 * _MOVED, x
        due = not 0 <= frame.time_s - self._checked_s < _CHECK_EVERY_S
        if (due or jumped) and (shift := self._shift(frame.picture, edges)) is not None:
            self.in_doubt = bool(np.linalg.norm(shift, axis=1).max() > 1.7 * _MOVED)
            self._shifts += [shift] * due
        if due:
            self._checked_s = frame.time_s
            # Vibration goes both ways and leaves the median where it was.
            if len(self._shifts) >= _LEAST_CHECKS:
                self.moved = bool(np.linalg.norm(np.median(self._shifts, axis=0), axis=1).max() > _MOVED)

    def _shift(self, picture: Array, edges: Edges | None) -> Array | None:
        """How far the probes have moved, or None where the picture cannot tell, as in the dark."""
        height, width = self._shape[:2]
        probes = _PROBES * (width, height, 1)
        if (move := self._matcher.movement(picture)) is not None:
            return np.asarray((probes @ move.T - probes[:, :2]) / width)
        if edges and self._edges:
            # Drift leaves the belt's widths alone and moves it less than a camera that has swung away does.
            rows = np.array(self._edges.rows)
            widths = np.maximum(self._edges.width_at(rows), 0.1 * width)
            reshaped = np.abs(edges.width_at(rows) - self._edges.width_at(rows)) / widths > _RESHAPED
            swung = np.abs(edges.left.x_at(rows) - self._edges.left.x_at(rows)) / widths > 2.5 * _RESHAPED
            if (reshaped | swung).any():
                return np.ones((2, 2))
        return None
