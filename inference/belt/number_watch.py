"""Follows each belt number across the view, and gives it once its readings agree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from inference.belt.chain import Mark
from inference.belt.tracks import Sighting, Track, Tracker
from inference.belt.view import Surface
from inference.vision.numbers import NumberFinder

_SURE = 0.9
_ENOUGH_LOOKS = 3


class NumberWatch:
    def __init__(self, finder: NumberFinder, keys: Iterator[int], seen_once: bool) -> None:
        self._finder, self._seen_once = finder, seen_once
        self._tracker = Tracker(keys, across_matters=False)
        self._shown: list[Sighting] = []

    @property
    def wants_another_look(self) -> bool:
        return any(track.best_score > _SURE and not self._is_read(track) for track in self._tracker.tracks)

    def look(self, surface: Surface, is_on_belt: Callable[[Sighting], bool], search: bool = True) -> list[Sighting]:
        """Reads again what is still in doubt. Only with `search` does it look for further numbers."""
        tracks = self._tracker.tracks
        settled = [track for track in tracks if len(track.sightings) >= _ENOUGH_LOOKS and self._is_read(track)]
        self._shown = [seen for seen in self._shown if any(track.takes(seen, False) for track in settled)]
        expected = [
            surface.flat_box(max(track.sightings, key=lambda seen: seen.score))
            for track in tracks
            if all(track is not other for other in settled)
        ]
        # Numbers are metres apart, so beside one that is settled there is no other.
        if expected or (search and not settled):
            found = self._finder.find(surface.grey, surface.close_up, expected)
            sightings = list(filter(is_on_belt, map(surface.sighting, found)))
            for seen in sightings:
                self._tracker.add(seen)
            self._shown = sightings
        return self._shown

    def leave(self, near: float, far: float) -> list[Mark]:
        """The numbers that now lie outside that stretch of rubber. A doubtful one is dropped, not guessed."""
        marks = []
        for track in filter(self._is_read, self._tracker.leave(near, far)):
            agreed = replace(track, sightings=[seen for seen in track.sightings if seen.label == track.label])
            marks.append(Mark(int(track.label), agreed.centre_of(agreed.usual_box)))
        return marks

    def _is_read(self, track: Track) -> bool:
        needed, votes = 1 if self._seen_once else 2, track.votes[track.label]
        return (
            sum(seen.label == track.label for seen in track.sightings) >= needed
            # Stains look like one digit far more often than like two.
            and votes > needed * (1.45 if len(track.label) == 1 else 0.85)
            and track.best_score > _SURE
            and votes > 0.65 * sum(track.votes.values())
        )
