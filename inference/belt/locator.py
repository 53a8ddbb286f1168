"""Turns odometer readings into places on the belt, using the numbers that passed."""

from collections import deque
from itertools import combinations, pairwise
from typing import Protocol

from inference.belt.chain import LENS_SHARE, SIGHTING_M, Chain, Mark, doubt
from inference.belt.layout import Layout
from inference.belt.odometer import Spot
from inference.types import Place

_MARKS_KEPT = 200


class Locator(Protocol):
    @property
    def metres_per_unit(self) -> float | None:
        """Once it has been measured between marks."""

    @property
    def sense(self) -> int | None:
        """+1 if the table's order runs towards the far end of the picture, else -1."""

    @property
    def usual_speed(self) -> float | None:
        """In belt widths a second, from the time between the last marks."""

    def add(self, mark: Mark, direction: int) -> None: ...

    def locate(self, spot: Spot) -> Place | None: ...

    def is_settled(self, spot: Spot) -> bool:
        """Whether later marks can no longer change the spot's place."""


class TableLocator:
    """For a belt whose numbers and spacing are known. A number counts only where it is due.

    Two numbers that agree give a first position. It takes three to be trusted, or to overturn what is trusted.
    """

    def __init__(self, layout: Layout, width_m: float | None) -> None:
        self._layout, self._width_m = layout, width_m
        self._chain: Chain | None = None
        self._strays: deque[Mark] = deque(maxlen=5)
        self._doubted = False

    @property
    def metres_per_unit(self) -> float | None:
        return self._chain.metres_per_unit if self._chain else None

    @property
    def sense(self) -> int | None:
        return self._chain.sense if self._chain else None

    @property
    def usual_speed(self) -> float | None:
        return self._chain.usual_speed if self._chain else None

    def add(self, mark: Mark, direction: int) -> None:
        if mark.number not in self._layout:
            return
        trusted = self._trusted
        if trusted and trusted.extend(mark):
            self._strays.clear()
            return
        for first, second in combinations(self._strays, 2):
            chain = Chain.between(self._layout, first, second, self._width_m, direction)
            # Misread numbers can fit by chance, but seldom as neighbours.
            if chain and chain.extend(mark) and chain.gaps == 2 and self._has_neighbours(first, second, mark):
                if trusted:
                    chain.continue_from(trusted)
                self._chain = chain
                self._strays.clear()
                return
        rival = Chain.between(self._layout, self._strays[-1], mark, self._width_m, direction) if self._strays else None
        self._chain = trusted or rival or self._chain
        self._strays.append(mark)
        # Strays are misreads, unless they agree with each other or keep coming.
        self._doubted = trusted is not None and (rival is not None or len(self._strays) > 3)

    def locate(self, spot: Spot) -> Place | None:
        chain = self._chain
        if not chain or (self._doubted and self._strays and spot.moved > self._strays[0].spot.moved):
            return None
        return chain.locate(spot)

    def is_settled(self, spot: Spot) -> bool:
        return self._chain is not None and self._chain.gaps > 2 and self._chain.last.moved >= spot.moved

    def _has_neighbours(self, *marks: Mark) -> bool:
        return any(
            later.number in (self._layout.neighbour(mark.number, step) for step in (1, -1))
            for mark, later in pairwise(marks)
        )

    @property
    def _trusted(self) -> Chain | None:
        return self._chain if self._chain and self._chain.gaps >= 2 else None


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
        self._marks = [*self._marks[-_MARKS_KEPT:], mark]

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
        unscaled_m = 0 if self.metres_per_unit else LENS_SHARE * abs(offset_m)
        return Place(mark.number, offset_m, SIGHTING_M + scale * doubt(mark.spot, spot) + unscaled_m)

    def is_settled(self, spot: Spot) -> bool:
        return self.sense is not None and self._marks[-1].spot.moved >= spot.moved

    def _is_sound(self, mark: Mark) -> bool:
        """With no table to check against, a number must at least have had a neighbour."""
        number = mark.number
        return number is None or any(other.number in (number - 1, number + 1) for other in self._marks)
