"""What the log tells the rest of the program: plain records, with positions in the order of passing."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from inference.belt.layout import Layout
from inference.types import Place


@dataclass(frozen=True)
class Belt:
    id: int
    name: str
    demo: bool
    layout: Layout
    rising: bool
    towards: bool | None
    width_mm: float | None

    def passing(self, place: Place) -> Place:
        return self.layout.as_passing(place, self.rising)

    def next_number(self, position: Place) -> tuple[int | None, float] | None:
        """The number that passes after the position, and the metres to it."""
        if position.number not in self.layout:
            return None
        following = self.layout.neighbour(position.number, 1 if self.rising else -1)
        return following, self.layout.gap_m(position.number if self.rising else following) - position.offset_m


@dataclass(frozen=True)
class Fault:
    id: int
    belt: Belt
    kind: str
    label: str
    face: str
    state: str
    severity: int
    first_seen: datetime
    last_seen: datetime
    passes: int
    score: float | None
    place: Place | None
    from_left_share: float | None
    length_mm: float | None
    width_mm: float | None
    grown: bool
    offtrack_mm: float | None
    offtrack_percent: float | None
    note: str
    model: str | None
    calibration: int | None

    @property
    def position(self) -> Place | None:
        return self.place and self.belt.passing(self.place)

    @property
    def from_left_mm(self) -> float | None:
        return (
            self.from_left_share * self.belt.width_mm
            if self.from_left_share is not None and self.belt.width_mm
            else None
        )

    @property
    def ends(self) -> tuple[Place, Place] | None:
        """Where it starts and ends, in the order of passing."""
        if not self.place or not self.length_mm:
            return None
        layout, rising = self.belt.layout, self.belt.rising
        half_m = self.length_mm / 2000 * (1 if rising else -1)
        return self.belt.passing(layout.moved(self.place, -half_m)), self.belt.passing(layout.moved(self.place, half_m))


@dataclass(frozen=True)
class Photo:
    time: datetime
    score: float
    file: Path


@dataclass(frozen=True)
class Story:
    """A fault with its past, oldest first."""

    fault: Fault
    sizes: list[tuple[datetime, float | None, float | None]]
    """Length and width in mm."""
    photos: list[Photo]
    history: list[tuple[datetime, str, str]]


@dataclass(frozen=True)
class Search:
    """Whatever is None matches everything."""

    belt: str | None = None
    numbers: tuple[int, int] | None = None
    """The first and last of a range, which may cross the wrap."""
    label: str | None = None
    kind: str | None = None
    least_severity: int = 0
    states: tuple[str, ...] | None = None
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class MapMark:
    """The worst fault in one stretch of the map, and how many lie there."""

    loop_m: float
    severity: int
    count: int
    fault_id: int
