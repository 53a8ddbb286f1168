"""The belt's loop: its numbers in order, and the metres from each to the next."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from inference.errors import InputError
from inference.types import Place
from inference.words import tr

MOST_NUMBERS = 10_000


@dataclass(frozen=True)
class Layout:
    """Empty where the site has not said how the belt is numbered."""

    gaps: tuple[tuple[int | None, float], ...]

    def __bool__(self) -> bool:
        return bool(self.gaps)

    def __contains__(self, number: int | None) -> bool:
        return number in self._indices

    @cached_property
    def _indices(self) -> dict[int | None, int]:
        return {number: index for index, (number, _) in enumerate(self.gaps)}

    @cached_property
    def starts_m(self) -> list[float]:
        """Where each number lies on the loop, then the loop's length."""
        return [0.0, *accumulate(gap_m for _, gap_m in self.gaps)]

    @property
    def length_m(self) -> float:
        return self.starts_m[-1]

    def gap_m(self, number: int | None) -> float:
        return self.gaps[self._indices[number]][1]

    def neighbour(self, number: int | None, steps: int = 1) -> int | None:
        return self.gaps[(self._indices[number] + steps) % len(self.gaps)][0]

    def loop_m(self, place: Place) -> float:
        return (self.starts_m[self._indices[place.number]] + place.offset_m) % self.length_m

    def place_at(self, loop_m: float, uncertainty_m: float = 0.0) -> Place:
        loop_m %= self.length_m
        index = min(bisect_right(self.starts_m, loop_m), len(self.gaps)) - 1
        return Place(self.gaps[index][0], loop_m - self.starts_m[index], uncertainty_m)

    def shortest_m(self, distance_m: float) -> float:
        """The same move round the loop, by the shorter way."""
        return (distance_m + self.length_m / 2) % self.length_m - self.length_m / 2

    def apart_m(self, first: Place, second: Place) -> float | None:
        """From the first place to the second, or None where the table cannot tell."""
        if first.number in self and second.number in self:
            return self.shortest_m(self.loop_m(second) - self.loop_m(first))
        return second.offset_m - first.offset_m if first.number == second.number else None

    def moved(self, place: Place, distance_m: float) -> Place:
        if place.number in self:
            return self.place_at(self.loop_m(place) + distance_m, place.uncertainty_m)
        return replace(place, offset_m=place.offset_m + distance_m)

    def as_passing(self, place: Place, rising: bool) -> Place:
        """The last number to pass the camera before the place, and the metres since."""
        if place.number not in self:
            return replace(place, offset_m=abs(place.offset_m))
        place = self.moved(place, 0)
        if rising or place.offset_m == 0:
            return place
        return Place(self.neighbour(place.number), self.gap_m(place.number) - place.offset_m, place.uncertainty_m)

    def from_passing(self, place: Place, rising: bool) -> Place:
        return self.moved(replace(place, offset_m=0.0), place.offset_m if rising else -place.offset_m)

    def span(self, first: int, last: int) -> list[int | None]:
        """The numbers from one to the other in the table's order, across the wrap if need be."""
        if first in self and last in self:
            count = (self._indices[last] - self._indices[first]) % len(self.gaps) + 1
            return [self.neighbour(first, step) for step in range(count)]
        return [*range(first, last + 1)] if first <= last else [*range(first, MOST_NUMBERS), *range(last + 1)]


@dataclass(frozen=True)
class Resplice:
    """From `start`, in the table's order, one piece of belt was cut out and another put in."""

    before: Layout
    start: Place
    removed_m: float
    inserted_m: float

    @cached_property
    def _starts_m(self) -> dict[int | None, float]:
        """The numbers that remain, by their distance from the cut's start."""
        distances = {number: self._after_cut_m(Place(number, 0)) for number, _ in self.before.gaps}
        return {number: metres for number, metres in distances.items() if metres is not None}

    @cached_property
    def after(self) -> Layout:
        numbers, length_m = list(self._starts_m), self.before.length_m - self.removed_m + self.inserted_m
        if not numbers or self.removed_m >= self.before.length_m:
            raise InputError(tr("that cut would leave no number on the belt"))
        following = numbers[1:] + numbers[:1]
        return Layout(
            tuple(
                (number, round((self._starts_m[later] - self._starts_m[number]) % length_m or length_m, 4))
                for number, later in zip(numbers, following, strict=True)
            )
        )

    def carried(self, place: Place) -> Place | None:
        """The same rubber on the new belt, or None if it was cut out."""
        metres = self._after_cut_m(place)
        if metres is None:
            return None
        return self.after.place_at(metres - self._starts_m[self.after.gaps[0][0]], place.uncertainty_m)

    def _after_cut_m(self, place: Place) -> float | None:
        metres = (self.before.loop_m(place) - self.before.loop_m(self.start)) % self.before.length_m
        return None if metres < self.removed_m else metres - self.removed_m + self.inserted_m
