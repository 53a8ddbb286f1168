"""When two passes are one damage, how bad a damage is, and whether it has grown."""

import math
from dataclasses import dataclass
from enum import IntEnum

from inference.belt.layout import Layout
from inference.types import SPLICE, WIDTH_CHANGE, Place

RIP_MM = 1000
_SAME_ALONG_M = 0.1
_SAME_ACROSS = 0.07


class Severity(IntEnum):
    NONE = 0
    MINOR = 1
    MAJOR = 2
    CRITICAL = 3


@dataclass(frozen=True)
class Footprint:
    place: Place
    length_m: float
    from_left_share: float | None


def mismatch(layout: Layout, known: Footprint, seen: Footprint, same_trip: bool) -> float:
    """Below 1 the two can be the same damage, and the lower the likelier."""
    apart_m = layout.apart_m(known.place, seen.place)
    if apart_m is None:
        return math.inf
    # Two things seen on one trip share their error, so their distance is exact.
    doubt_m = 0 if same_trip else 1.5 * math.hypot(known.place.uncertainty_m, seen.place.uncertainty_m)
    along = abs(apart_m) / (max(_SAME_ALONG_M, (known.length_m + seen.length_m) / 2) + doubt_m)
    if known.from_left_share is None or seen.from_left_share is None:
        return along
    return max(along, abs(known.from_left_share - seen.from_left_share) / (_SAME_ACROSS + 0.1 * min(known.length_m, 1)))


def severity_of(label: str, size_mm: float | None, grown: bool) -> Severity:
    """Tears and holes go through the belt; the rest is in its cover. An unknown size counts as middling."""
    if label == SPLICE:
        return Severity.NONE
    if label == WIDTH_CHANGE:
        return Severity.CRITICAL
    steps = (100, RIP_MM if label == "tear" else 300) if label in ("tear", "hole") else (400, math.inf)
    size_mm = 200 if size_mm is None else size_mm
    return Severity(min(Severity.CRITICAL, 1 + sum(size_mm >= step for step in steps) + grown))


def has_grown(size_mm: float, baseline_mm: float) -> bool:
    """By more than boxes vary from lap to lap."""
    return size_mm > 1.25 * baseline_mm + 25
