"""A run of belt numbers that all passed where the table says they should."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from inference.belt.layout import Layout
from inference.belt.odometer import BLIND_SHARE, Spot
from inference.types import Place

# How far things can be out, at about 95% confidence.
SIGHTING_M = 0.05
LENS_SHARE = 0.25
_MEASURED_SHARE = 0.012

_FIXES_KEPT = 200
_WORST_LENS = 1.7


@dataclass(frozen=True)
class Mark:
    """A number, or the splice of a belt without numbers, as it was read."""

    number: int | None
    spot: Spot


@dataclass(frozen=True)
class _Fix:
    mark: Mark
    loop_m: float
    """Not wrapped, so that fixes can be subtracted."""


def doubt(first: Spot, second: Spot) -> float:
    """How wrong the odometer can be between two spots, in belt widths."""
    travel = max(abs(second.moved - first.moved), abs(second.along - first.along))
    return _MEASURED_SHARE * travel + BLIND_SHARE * abs(second.blind - first.blind)


class Chain:
    def __init__(self, layout: Layout, first: Mark, sense: int, metres_per_unit: float) -> None:
        """`sense` is +1 if the table's order runs towards the far end of the picture, else -1."""
        self.sense, self.metres_per_unit = sense, metres_per_unit
        self.gaps = 0
        self._layout = layout
        self._fixes = [_Fix(first, layout.loop_m(Place(first.number, 0)))]
        self._scale_weight = 0

    @classmethod
    def between(
        cls, layout: Layout, first: Mark, second: Mark, rough_scale: float | None, direction: int
    ) -> Chain | None:
        """If the two marks lie about as far apart as the table says, one way round or the other."""
        travel, blind = second.spot.along - first.spot.along, second.spot.blind - first.spot.blind
        if abs(travel) < 0.1:
            return None
        apart_m = layout.loop_m(Place(second.number, 0)) - layout.loop_m(Place(first.number, 0))
        measured, choices = blind < 0.3 * abs(travel), []
        for steps in (1, -1):
            gap_m, sense = (steps * apart_m) % layout.length_m or layout.length_m, steps if travel > 0 else -steps
            adjacent = second.number == layout.neighbour(first.number, steps)
            ratio = gap_m / abs(travel) / rough_scale if rough_scale else 1.0
            near = second.number in [layout.neighbour(first.number, steps * count) for count in (1, 2, 3)]
            if near and max(ratio, 1 / ratio) < _WORST_LENS if rough_scale and measured else adjacent:
                # With one or two marks on the loop both ways fit; then the table runs as the belt does.
                choices.append(
                    (not adjacent, round(max(ratio, 1 / ratio), 2), sense != direction, sense, steps * gap_m)
                )
        if not choices:
            return None
        *_, sense, gap_m = min(choices)
        chain = cls(layout, first, sense, rough_scale if rough_scale and not measured else abs(gap_m / travel))
        chain._append(_Fix(second, chain._fixes[0].loop_m + gap_m))
        return chain

    @property
    def last(self) -> Spot:
        return self._fixes[-1].mark.spot

    @property
    def usual_speed(self) -> float:
        """In belt widths a second. A stop makes one gap slow; the upper median leaves it out."""
        speeds = sorted(
            abs(later.loop_m - fix.loop_m) / max(later.mark.spot.time_s - fix.mark.spot.time_s, 1e-3)
            for fix, later in pairwise(self._fixes[-4:])
        )
        return speeds[len(speeds) // 2] / self.metres_per_unit

    def extend(self, mark: Mark) -> bool:
        """Takes the mark if it is due here."""
        layout, last = self._layout, self._fixes[-1]
        expected_m = self._carried(last, mark.spot)
        miss_m = layout.shortest_m(layout.loop_m(Place(mark.number, 0)) - expected_m)
        if abs(miss_m) <= min(0.25 + 2 * self._doubt_m(last, mark.spot), 0.45 * layout.gap_m(mark.number)):
            self._append(_Fix(mark, expected_m + miss_m))
            return True
        # While the picture showed no motion the belt may have stopped, so the next number can come at any time.
        steps = 1 if expected_m > last.loop_m else -1
        loop_m = last.loop_m + steps * layout.gap_m(last.mark.number if steps > 0 else mark.number)
        blind_m = self.metres_per_unit * (mark.spot.blind - last.mark.spot.blind)
        if is_next := mark.number == layout.neighbour(last.mark.number, steps) and abs(loop_m - expected_m) <= blind_m:
            self._append(_Fix(mark, loop_m))
        return is_next

    def continue_from(self, earlier: Chain) -> None:
        """Takes over the earlier chain's fixes, so that the rubber between the two can still be placed."""
        first = self._fixes[0]
        kept = [fix for fix in earlier._fixes if fix.mark.spot.moved < first.mark.spot.moved]
        if kept and earlier.sense == self.sense:
            expected_m = self._carried(kept[-1], first.mark.spot)
            laps_m = first.loop_m - expected_m - self._layout.shortest_m(first.loop_m - expected_m)
            self._fixes[:0] = [_Fix(fix.mark, fix.loop_m + laps_m) for fix in kept]

    def locate(self, spot: Spot) -> Place | None:
        """None too far beyond its ends."""
        index = bisect_left(self._fixes, spot.moved, key=lambda fix: fix.mark.spot.moved)
        around = self._fixes[max(0, index - 1) : index + 1]
        guesses, doubts = (
            [self._carried(fix, spot) for fix in around],
            [self._doubt_m(fix, spot) + 1e-6 for fix in around],
        )
        if len(around) == 1:
            loop_m, uncertainty_m = guesses[0], SIGHTING_M + doubts[0] * (2 if self.gaps < 2 else 1)
            if uncertainty_m > max(0.5, self._layout.gap_m(around[0].mark.number) / 2):
                return None
        else:
            # Each side counts for less the more could have gone wrong on the way from it.
            share = doubts[0] / sum(doubts)
            loop_m, mismatch_m = guesses[0] + share * (guesses[1] - guesses[0]), abs(guesses[1] - guesses[0])
            uncertainty_m = SIGHTING_M + doubts[1] * share
            if mismatch_m > SIGHTING_M + sum(doubts) / 2:
                # Something happened between the two, such as an unseen stop, and it could be on either side.
                uncertainty_m += mismatch_m * max(share, 1 - share)
        return self._layout.place_at(loop_m, uncertainty_m)

    def _carried(self, fix: _Fix, spot: Spot) -> float:
        return fix.loop_m + self.sense * self.metres_per_unit * (spot.along - fix.mark.spot.along)

    def _doubt_m(self, fix: _Fix, spot: Spot) -> float:
        unscaled = 0 if self._scale_weight else LENS_SHARE / 2 * abs(spot.along - fix.mark.spot.along)
        return self.metres_per_unit * (doubt(fix.mark.spot, spot) + unscaled)

    def _append(self, fix: _Fix) -> None:
        last = self._fixes[-1]
        self._fixes = [*self._fixes[-_FIXES_KEPT:], fix]
        gap_m, travel = abs(fix.loop_m - last.loop_m), abs(fix.mark.spot.along - last.mark.spot.along)
        # The same number again, as after reversing, proves nothing new.
        if gap_m > 0.1:
            self.gaps += 1
            if fix.mark.spot.blind - last.mark.spot.blind < 0.1 * travel:
                self._scale_weight = min(self._scale_weight + 1, 8)
                self.metres_per_unit += (gap_m / travel - self.metres_per_unit) / self._scale_weight
