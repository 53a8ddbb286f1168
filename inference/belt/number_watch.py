"""Follows each belt number across the view, and gives it once its readings agree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from inference.belt.chain import Mark
from inference.belt.tracks import Sighting, Tracker
from inference.belt.view import Surface
from inference.pictures import to_grey
from inference.vision.numbers import NumberFinder

_SURE = 0.9


class NumberWatch:
    def __init__(self, finder: NumberFinder, keys: Iterator[int], seen_once: bool) -> None:
        self._finder, self._seen_once = finder, seen_once
        self._tracker = Tracker(keys, across_matters=False)

    def look(self, surface: Surface, is_on_belt: Callable[[Sighting], bool]) -> list[Sighting]:
        expected = [
            surface.flat_box(max(track.sightings, key=lambda seen: seen.score)) for track in self._tracker.tracks
        ]
        found = self._finder.find(surface.grey, to_grey(surface.fine), expected)
        sightings = list(filter(is_on_belt, map(surface.sighting, found)))
        for seen in sightings:
            self._tracker.add(seen)
        return sightings

    def leave(self, near: float, far: float) -> list[Mark]:
        """The numbers that now lie outside that stretch of rubber. A doubtful one is dropped, not guessed."""
        marks = []
        for track in self._tracker.leave(near, far):
            agreeing = [seen for seen in track.sightings if seen.label == track.label]
            # Stains look like one digit far more often than like two.
            needed = 1 if self._seen_once else 2
            enough = len(agreeing) >= needed and track.votes[track.label] > needed * (
                1.45 if len(track.label) == 1 else 0.85
            )
            if enough and track.best_score > _SURE and track.votes[track.label] > 0.65 * sum(track.votes.values()):
                marks.append(Mark(int(track.label), replace(track, sightings=agreeing, reach=(0, 0)).spot))
        return marks
