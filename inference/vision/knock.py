"""Notices that the camera no longer points where it did when it was calibrated."""

from collections import deque

import numpy as np

from inference.types import Array, Edges, Frame
from inference.vision.structure import StructureMatcher

_CHECK_EVERY_S = 0.37
"""Not a round figure, so that it cannot keep step with a machine's vibration."""
_CHECKS = 7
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
        self._moved = False

    def has_moved(self, frame: Frame, edges: Edges | None) -> bool:
        if frame.picture.shape != self._shape:
            return True
        # After a start the camera may already be elsewhere, so the first checks come at once.
        if not 0 <= frame.time_s - self._checked_s < _CHECK_EVERY_S or (len(self._shifts) < 3 and self._moved):
            self._checked_s = frame.time_s
            if (shift := self._shift(frame.picture, edges)) is not None:
                self._shifts.append(shift)
                # Vibration goes both ways and leaves the median where it was.
                self._moved = bool(np.linalg.norm(np.median(self._shifts, axis=0), axis=1).max() > _MOVED)
        return self._moved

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
