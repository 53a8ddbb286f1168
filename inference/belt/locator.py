"""Turns odometer readings into places on the belt, using the numbers that passed."""

from bisect import bisect_left
from collections import deque
from dataclasses import dataclass
from typing import Protocol

from inference.belt.layout import Layout
from inference.belt.odometer import Spot
from inference.types import Place

# How far things can be out, at about 95% confidence.
_SIGHTING_M = 0.05
_MEASURED_SHARE = 0.012
_BLIND_SHARE = 0.12
_LENS_SHARE = 0.25

_FIXES_KEPT = 200
_TRUSTED_CHAIN = 3


@dataclass(frozen=True)
class Mark:
    """A number, or the splice of a belt without numbers, as it was read."""

    number: int | None
    spot: Spot


class Locator(Protocol):
    metres_per_unit: float | None
    """Once it has been measured between marks."""
    sense: int | None
    """+1 if the table's order runs towards the far end of the picture, else -1."""

    @property
    def usual_speed(self) -> float | None:
        """In belt widths a second, from the time between the last marks."""

    def add(self, mark: Mark, direction: int) -> None: ...

    def locate(self, spot: Spot) -> Place | None: ...

    def is_settled(self, spot: Spot) -> bool:
        """Whether later marks can no longer change the spot's place."""


@dataclass(frozen=True)
class _Fix:
    mark: Mark
    loop_m: float
    """Not wrapped, so that fixes can be subtracted."""


def _doubt(first: Spot, second: Spot) -> float:
    """How wrong the odometer can be between two spots, in belt widths."""
    travel = max(abs(second.moved - first.moved), abs(second.along - first.along))
    return _MEASURED_SHARE * travel + _BLIND_SHARE * abs(second.blind - first.blind)


class TableLocator:
    """For a belt whose numbers and spacing are known. A number counts only where it is due."""

    def __init__(self, layout: Layout, width_m: float | None) -> None:
        self._layout = layout
        self._width_m = width_m
        self._fixes: list[_Fix] = []
        self._strays: deque[Mark] = deque(maxlen=3)
        self._chain = 0
        self._weight = 0.0
        self.metres_per_unit: float | None = None
        self.sense: int | None = None

    @property
    def usual_speed(self) -> float | None:
        if not self.metres_per_unit:
            return None
        recent = self._fixes[-min(4, self._chain) :]
        speeds = sorted(
            abs(later.loop_m - fix.loop_m) / max(later.mark.spot.time_s - fix.mark.spot.time_s, 1e-3)
            for fix, later in zip(recent, recent[1:], strict=False)
        )
        # A stop makes one gap slow; the upper median leaves it out.
        return speeds[len(speeds) // 2] / self.metres_per_unit

    def add(self, mark: Mark, direction: int) -> None:
        if mark.number not in self._layout:
            return
        if self._fixes and (loop_m := self._due_at(mark)) is not None:
            self._accept(_Fix(mark, loop_m))
        elif not any(self._start_chain(stray, mark, direction) for stray in reversed(self._strays)):
            self._strays.append(mark)

    def locate(self, spot: Spot) -> Place | None:
        if not self._fixes or not self.metres_per_unit:
            return None
        index = bisect_left(self._fixes, spot.moved, key=lambda fix: fix.mark.spot.moved)
        around = self._fixes[max(0, index - 1) : index + 1]
        guesses = [self._carried(fix, spot) for fix in around]
        doubts = [_doubt(fix.mark.spot, spot) * self.metres_per_unit + 1e-6 for fix in around]
        if len(around) == 1:
            loop_m, uncertainty_m = guesses[0], _SIGHTING_M + doubts[0] * (2 if self._chain < _TRUSTED_CHAIN else 1)
            if uncertainty_m > max(0.5, self._layout.gap_m(around[0].mark.number) / 2):
                return None
        else:
            # Each side counts for less the more could have gone wrong on the way from it.
            share = doubts[0] / sum(doubts)
            loop_m, mismatch_m = guesses[0] + share * (guesses[1] - guesses[0]), abs(guesses[1] - guesses[0])
            uncertainty_m = _SIGHTING_M + doubts[1] * share
            if mismatch_m > _SIGHTING_M + sum(doubts) / 2:
                # Something happened between the two, such as an unseen stop, and it could be on either side.
                uncertainty_m += mismatch_m * max(share, 1 - share)
        return self._layout.place_at(loop_m, uncertainty_m)

    def is_settled(self, spot: Spot) -> bool:
        return self._chain >= _TRUSTED_CHAIN and self._fixes[-1].mark.spot.moved >= spot.moved

    def _carried(self, fix: _Fix, spot: Spot) -> float:
        return fix.loop_m + (self.sense or 0) * (self.metres_per_unit or 0) * (spot.along - fix.mark.spot.along)

    def _due_at(self, mark: Mark) -> float | None:
        last, scale = self._fixes[-1], self.metres_per_unit or 0
        expected_m = self._carried(last, mark.spot)
        miss_m = self._layout.shortest_m(self._layout.loop_m(Place(mark.number, 0)) - expected_m)
        if abs(miss_m) <= min(
            0.25 + 4 * scale * _doubt(last.mark.spot, mark.spot), 0.45 * self._layout.gap_m(mark.number)
        ):
            return expected_m + miss_m
        # While the picture showed no motion the belt may have stopped, so the next number can come at any time.
        steps = 1 if expected_m > last.loop_m else -1
        if mark.number == self._layout.neighbour(last.mark.number, steps):
            loop_m = last.loop_m + steps * self._layout.gap_m(last.mark.number if steps > 0 else mark.number)
            if abs(loop_m - expected_m) <= scale * (mark.spot.blind - last.mark.spot.blind):
                return loop_m
        return None

    def _accept(self, fix: _Fix) -> None:
        last = self._fixes[-1]
        self._fixes = [*self._fixes[-_FIXES_KEPT:], fix]
        self._strays.clear()
        gap_m, travel = abs(fix.loop_m - last.loop_m), abs(fix.mark.spot.along - last.mark.spot.along)
        self._chain += gap_m > 0
        if gap_m and travel and fix.mark.spot.blind - last.mark.spot.blind < 0.05 * travel and self.metres_per_unit:
            self._weight = min(self._weight + 1, 8)
            self.metres_per_unit += (gap_m / travel - self.metres_per_unit) / self._weight

    def _start_chain(self, first: Mark, second: Mark, direction: int) -> bool:
        """Two marks that lie as far apart as the table says, the same way round, give a position."""
        travel, blind = second.spot.along - first.spot.along, second.spot.blind - first.spot.blind
        trusted = self._chain >= _TRUSTED_CHAIN
        known_scale = self.metres_per_unit if trusted else self._width_m
        start_m, length_m = self._layout.loop_m(Place(first.number, 0)), self._layout.length_m
        choices = []
        for steps in (1, -1):
            gap_m = (steps * (self._layout.loop_m(Place(second.number, 0)) - start_m)) % length_m or length_m
            sense = steps * (1 if travel > 0 else -1)
            adjacent = second.number == self._layout.neighbour(first.number, steps)
            if abs(travel) < 0.1 or (trusted and sense != self.sense):
                continue
            ratio = gap_m / abs(travel) / known_scale if known_scale else 1.0
            error = max(ratio, 1 / ratio)
            if (error < (1.05 if trusted else 1.8) and known_scale) or (
                adjacent and (blind > 0.3 * abs(travel) or not known_scale)
            ):
                # With one or two marks on the loop both ways fit; then the table runs as the belt does.
                choices.append((not adjacent, round(error, 2), sense != direction, sense, steps * gap_m))
        if not choices:
            return False
        *_, self.sense, gap_m = min(choices)
        if not trusted:
            self._fixes, self._weight = [], 0
            self.metres_per_unit = known_scale if known_scale and blind > 0.3 * abs(travel) else abs(gap_m / travel)
        if self._fixes:
            expected_m = self._carried(self._fixes[-1], first.spot)
            start_m = expected_m + self._layout.shortest_m(start_m - expected_m)
        self._fixes.append(_Fix(first, start_m))
        self._chain = _TRUSTED_CHAIN if trusted else 1
        self._accept(_Fix(second, start_m + gap_m))
        return True


class OpenLocator:
    """For a belt with no table: measures from the last mark, with a scale from the belt's width."""

    usual_speed = None

    def __init__(self, width_m: float | None, spacing_m: float | None) -> None:
        self._width_m, self._spacing_m = width_m, spacing_m
        self._marks: list[Mark] = []
        self._direction = 1
        self.metres_per_unit: float | None = None
        self.sense: int | None = None

    def add(self, mark: Mark, direction: int) -> None:
        self._direction = direction
        if mark.number is None:
            self.sense = direction
        elif self._marks and (last := self._marks[-1]).number is not None and abs(mark.number - last.number) == 1:
            travel = mark.spot.along - last.spot.along
            self.sense = 1 if travel * (mark.number - last.number) > 0 else -1
            if self._spacing_m and mark.spot.blind - last.spot.blind < 0.05 * abs(travel):
                scale = self._spacing_m / abs(travel)
                self.metres_per_unit = (scale + 3 * (self.metres_per_unit or scale)) / 4
        self._marks = [*self._marks[-_FIXES_KEPT:], mark]

    def locate(self, spot: Spot) -> Place | None:
        scale = self.metres_per_unit or self._width_m
        passed = [
            mark
            for mark in self._marks
            if (spot.along - mark.spot.along) * self._direction >= 0 and self._is_sound(mark)
        ]
        if not passed or not scale or not self.sense:
            return None
        mark = min(passed, key=lambda mark: abs(spot.along - mark.spot.along))
        offset_m = self.sense * (spot.along - mark.spot.along) * scale
        unscaled_m = 0 if self.metres_per_unit else _LENS_SHARE * abs(offset_m)
        return Place(mark.number, offset_m, _SIGHTING_M + scale * _doubt(mark.spot, spot) + unscaled_m)

    def is_settled(self, spot: Spot) -> bool:
        return self.sense is not None and self._marks[-1].spot.moved >= spot.moved

    def _is_sound(self, mark: Mark) -> bool:
        """With no table to check against, a number must at least have had a neighbour."""
        number = mark.number
        return number is None or any(other.number in (number - 1, number + 1) for other in self._marks)
