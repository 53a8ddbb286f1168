"""Keeps passes until their place can no longer change, and reports them again as it improves."""

from dataclasses import replace

from inference.belt.locator import Locator
from inference.belt.odometer import Spot
from inference.types import Pass

_MOST_WAITING = 2000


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
            if (place := locator.locate(spot)) != seen.place:
                revised.append(replace(seen, place=place))
                self._waiting[key] = revised[-1], spot
            if seen.complete and locator.is_settled(spot):
                del self._waiting[key]
        return revised

    def forget(self) -> None:
        self._waiting.clear()
