"""Follows each belt number across the view, and gives it once its readings agree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from inference.belt.chain import Mark
from inference.belt.tracks import Sighting, Track, Tracker
from inference.belt.view import Surface
from inference.vision.numbers import NumberFinder

_SURE = 0.9
_ENOUGH_LOOKS = 3
_MAJORITY, _AGREED = 0.65, 0.8
"""The shares of the votes that give a number, and that end the looking."""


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
        settled = [track for track in tracks if len(track.sightings) >= _ENOUGH_LOOKS and self._is_read(track, _AGREED)]
        self._shown = [seen for seen in self._shown if any(track.takes(seen, False) for track in settled)]
        doubtful = [track for track in tracks if all(track is not other for other in settled)]
        best = [max(track.sightings, key=lambda seen: seen.score) for track in doubtful]
        # The same number is usually branded at the other edge too.
        twins = [replace(seen, left=1 - seen.right, right=1 - seen.left) for seen in best]
        expected = list(map(surface.flat_box, best + twins))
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
            text, _ = _leading(track)
            agreeing = [seen for seen in track.sightings if seen.label == text]
            agreed = replace(track, sightings=agreeing or track.sightings)
            marks.append(Mark(int(text), agreed.centre_of(agreed.usual_box)))
        return marks

    def _is_read(self, track: Track, share: float = _MAJORITY) -> bool:
        needed, (text, won_share) = 1 if self._seen_once else 2, _leading(track)
        return (
            sum(seen.label in text for seen in track.sightings) >= needed
            # Stains look like one digit far more often than like two.
            and track.votes[text] > needed * (1.45 if len(text) == 1 else 0.85)
            and track.best_score > _SURE
            and won_share > share
        )


def _leading(track: Track) -> tuple[str, float]:
    """The text with the most votes, and its share of them."""
    # Parts of a number that was also read whole do not count. A further 1 proves nothing: any streak may be one.
    counted = {
        text: votes
        for text, votes in track.votes.items()
        if not any(
            text in whole and whole.replace(text, "", 1).strip("1") and whole_votes > 0.6 * votes
            for whole, whole_votes in track.votes.items()
        )
    }
    text = max(counted, key=counted.__getitem__)
    return text, counted[text] / sum(counted.values())
