"""Learns the numbers table from one lap."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise

from inference.belt.chain import Mark
from inference.belt.layout import MOST_NUMBERS


@dataclass(frozen=True)
class Lap:
    """Numbers in the order they passed, with the belt widths from each to the next."""

    gaps: tuple[tuple[int, float], ...] = ()
    closed: bool = False
    """The first number has come round again, so the table is whole."""

    def table(self, metres_per_unit: float, length_m: float | None = None) -> tuple[tuple[int, float], ...]:
        """In rising order. The belt's length, where known, is a better scale than any other."""
        numbers, gaps = [number for number, _ in self.gaps], [gap for _, gap in self.gaps]
        if (
            sum(later < number for number, later in zip(numbers, numbers[1:] + numbers[:1], strict=True))
            > len(numbers) / 2
        ):
            numbers, gaps = numbers[::-1], gaps[-2::-1] + gaps[-1:]
        scale = length_m / sum(gaps) if length_m and self.closed else metres_per_unit
        rows = [(number, round(gap * scale, 2)) for number, gap in zip(numbers, gaps, strict=True)]
        first = rows.index(min(rows)) if rows else 0
        return tuple(rows[first:] + rows[:first])


class LapSurvey:
    def __init__(self) -> None:
        self._marks: deque[tuple[int, float]] = deque(maxlen=MOST_NUMBERS)
        self.lap = Lap()

    def add(self, mark: Mark) -> None:
        if mark.number is None:
            return
        along = mark.spot.along
        if len(self._marks) > 1 and (along - self._marks[-1][1]) * (self._marks[-1][1] - self._marks[-2][1]) <= 0:
            self._marks.clear()  # the belt reversed, so begin again
        numbers = [number for number, _ in self._marks]
        start = len(numbers) - 1 - numbers[::-1].index(mark.number) if mark.number in numbers else None
        # A misread number can look like the lap's end, so the one before it must have come round too.
        closed = start is not None and start > 0 and numbers[start - 1] == numbers[-1]
        self._marks.append((mark.number, along))
        marks = list(self._marks)[start if closed else 0 :]
        if closed or not self.lap.closed:
            self.lap = Lap(
                tuple((number, abs(later - at)) for (number, at), (_, later) in pairwise(marks)),
                closed,
            )
