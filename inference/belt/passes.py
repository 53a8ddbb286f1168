"""Keeps passes until their place can no longer change, and reports them again as it improves."""

from dataclasses import replace

from inference.belt.locator import Locator
from inference.belt.odometer import Spot
from inference.types import Pass, Place

_MOST_WAITING = 2000
_NOT_WORTH_FILING_M = 0.005


class PassBook:
    def __init__(self) -> None:
        self._waiting: dict[int, tuple[Pass, Spot]] = {}

    def report(self, seen: Pass, spot: Spot, locator: Locator) -> Pass:
        seen = replace(seen, place=locator.locate(spot))
        self._waiting[seen.key] = replace(seen, evidence=None), spot
        if len(self._waiting) > _MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]
        return seen

    def spot_of(self, key: int) -> Spot | None:
        return self._waiting[key][1] if key in self._waiting else None

    def revise(self, locator: Locator) -> list[Pass]:
        """After a number has passed: the passes whose place has changed."""
        revised = []
        for key, (seen, spot) in list(self._waiting.items()):
            if _differ(place := locator.locate(spot), seen.place):
                revised.append(replace(seen, place=place))
                self._waiting[key] = revised[-1], spot
            if seen.complete and locator.is_settled(spot):
                del self._waiting[key]
        return revised

    def forget(self) -> None:
        self._waiting.clear()


def _differ(first: Place | None, second: Place | None) -> bool:
    if first is None or second is None or first.number != second.number:
        return first != second
    changes_m = first.offset_m - second.offset_m, first.uncertainty_m - second.uncertainty_m
    return max(map(abs, changes_m)) > _NOT_WORTH_FILING_M
