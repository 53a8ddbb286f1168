"""Notices a sudden change of the belt's width, which is how a rip along it can show."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from statistics import median, pstdev

from inference.types import WIDTH_CHANGE, Edges, Evidence, Frame, Pass

_LEAST_CHANGE, _MOST_CHANGE = 0.04, 0.35
_STEADY = 0.005
_USUAL_OVER_S, _SUDDEN_S, _ON_DELAY_S = 1.0, 0.6, 0.25
_SURE = 0.7


class WidthWatch:
    """A load or a drift changes the width slowly, and edges that are unsure never count as steady."""

    def __init__(self, keys: Iterator[int]) -> None:
        self._keys = keys
        self._recent: deque[tuple[float, float, float]] = deque()
        self._change: Pass | None = None

    def update(self, frame: Frame, edges: Edges | None) -> Pass | None:
        """Give no edges unless the belt runs and the camera stands still."""
        if edges is None or edges.confidence < _SURE or not frame.follows:
            self._recent.clear()
            self._change = None
            return None
        row, time_s = len(frame.picture) * 0.6, frame.time_s
        left, width = edges.left.x_at(row), edges.width_at(row)
        self._recent.append((time_s, left, width))
        if time_s - self._recent[0][0] < _USUAL_OVER_S + _SUDDEN_S:
            return None
        while time_s - self._recent[1][0] > _USUAL_OVER_S + _SUDDEN_S and not self._change:
            self._recent.popleft()
        if not _LEAST_CHANGE < abs(width / self._recent[0][2] - 1) < _MOST_CHANGE:
            self._change = None
            return None
        _, lefts, widths = zip(
            *(seen for seen in self._recent if seen[0] - self._recent[0][0] < _USUAL_OVER_S), strict=True
        )
        if pstdev(widths) > _STEADY * width:
            return None
        if self._change is None:
            side = 0.0 if abs(left - median(lefts)) > abs(width - median(widths)) / 2 else 1.0
            self._change = Pass(next(self._keys), "damage", WIDTH_CHANGE, edges.confidence, time_s, time_s, None, side)
        if time_s - self._change.start_s < _ON_DELAY_S:
            return None
        change, self._change = self._change, None
        self._recent.clear()
        return replace(change, end_s=time_s, complete=True, is_rip=True, evidence=Evidence(frame.picture))
