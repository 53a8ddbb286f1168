"""Merges the sightings of one thing as it crosses the view, in coordinates fixed to the rubber."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import median

from inference.belt.odometer import Spot
from inference.types import Evidence

_SAME_THING = 0.06
"""Belt widths by which two sightings may miss each other."""
_MOVED_ON = 0.05
_SIGHTINGS_KEPT = 24


@dataclass(frozen=True)
class Sighting:
    """A box in belt widths: across from the left edge, and along as in `Spot.along`."""

    label: str
    score: float
    left: float
    right: float
    near: float
    far: float
    cut: bool
    """By the near or the far end of the view."""
    foot: Spot


@dataclass
class Track:
    key: int
    first: Sighting
    sightings: list[Sighting] = field(default_factory=list)
    """The latest ones, each from a different place in the view."""
    votes: dict[str, float] = field(default_factory=dict)
    reach: tuple[float, float] = (float("inf"), float("-inf"))
    best_score: float = 0.0
    confirmed: bool = False
    evidence: Evidence | None = None
    evidence_worth: float = 0.0

    def add(self, sighting: Sighting) -> None:
        self.reach = min(self.reach[0], sighting.near), max(self.reach[1], sighting.far)
        self.best_score = max(self.best_score, sighting.score)
        # A stopped belt shows nothing new, however long one looks. Twins in one look both vote.
        is_new = not self.sightings or abs(sighting.foot.along - self.sightings[-1].foot.along) >= _MOVED_ON
        if is_new or sighting.foot == self.sightings[-1].foot:
            self.votes[sighting.label] = self.votes.get(sighting.label, 0) + sighting.score * (
                0.3 if sighting.cut else 1
            )
        if is_new:
            self.sightings = [*self.sightings[-_SIGHTINGS_KEPT:], sighting]

    @property
    def label(self) -> str:
        return max(self.votes, key=self.votes.__getitem__)

    @property
    def usual_box(self) -> Sighting:
        """The median of its sightings, of the whole ones if there are any."""
        whole = [sighting for sighting in self.sightings if not sighting.cut]
        sides = {
            side: median(getattr(seen, side) for seen in whole or self.sightings)
            for side in ("left", "right", "near", "far")
        }
        return replace(self.sightings[-1], label=self.label, score=self.best_score, cut=not whole, **sides)

    @property
    def box(self) -> Sighting:
        """The best estimate of the whole thing, which for a rip is longer than any one sighting."""
        box, (near, far) = self.usual_box, self.reach
        return replace(box, near=near, far=far) if box.cut or far - near > 1.5 * (box.far - box.near) + 0.25 else box

    @property
    def spot(self) -> Spot:
        return self.centre_of(self.box)

    def centre_of(self, box: Sighting) -> Spot:
        return replace(self.sightings[len(self.sightings) // 2].foot, along=(box.near + box.far) / 2)

    def takes(self, sighting: Sighting, across_matters: bool) -> bool:
        last = self.sightings[-1]
        slack = _SAME_THING + 0.3 * min(1.0, sighting.foot.blind - last.foot.blind)
        beside = sighting.left > last.right + _SAME_THING or sighting.right < last.left - _SAME_THING
        return (
            sighting.near < self.reach[1] + slack
            and sighting.far > self.reach[0] - slack
            and not (across_matters and beside)
        )


class Tracker:
    def __init__(self, keys: Iterator[int], across_matters: bool = True) -> None:
        """Where `across_matters` is false, things side by side are one, as a number's two brands are."""
        self.tracks: list[Track] = []
        self._keys = keys
        self._across_matters = across_matters

    def match(self, sighting: Sighting) -> Track | None:
        return next((track for track in self.tracks if track.takes(sighting, self._across_matters)), None)

    def add(self, sighting: Sighting) -> Track:
        track = self.match(sighting)
        if track is None:
            track = Track(next(self._keys), sighting)
            self.tracks.append(track)
        track.add(sighting)
        # The branches of a rip may be seen before the fork. From there on each follows it, so they are filed as one.
        if sighting.cut and sighting.label == "tear":
            for other in self.tracks:
                if other is not track and other.label == "tear" and other.takes(sighting, self._across_matters):
                    other.add(sighting)
        return track

    def leave(self, near: float, far: float) -> list[Track]:
        """Removes and returns the tracks that lie outside that stretch of rubber."""
        gone = [track for track in self.tracks if track.reach[1] < near or track.reach[0] > far]
        self.tracks = [track for track in self.tracks if all(track is not other for other in gone)]
        return gone
