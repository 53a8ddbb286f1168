"""What the log tells the rest of the program: plain records, with positions in the order of passing."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app.alarms.board import Detail
from inference.belt.layout import Layout
from inference.types import Box, Place

FAULT, SETTINGS = "fault", "settings"
"""The journal's subjects besides the alarm rules."""


@dataclass(frozen=True)
class Belt:
    id: int
    name: str
    demo: bool
    layout: Layout
    rising: bool
    towards: bool | None
    width_mm: float | None
    is_strip: bool = False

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
    coil: int | None
    discharge_s: float | None

    @property
    def position(self) -> Place | None:
        return self.place and self.belt.passing(self.place)

    @property
    def from_left_mm(self) -> float | None:
        width_mm = self.belt.width_mm
        return self.from_left_share * width_mm if self.from_left_share is not None and width_mm else None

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
    coil: int | None = None
    ids: tuple[int, ...] | None = None


@dataclass(frozen=True)
class MapMark:
    """The worst fault in one stretch of the map, and how many lie there."""

    loop_m: float
    severity: int
    count: int
    fault_id: int


@dataclass(frozen=True)
class JournalLine:
    id: int
    belt: str
    time: datetime
    subject: str
    action: str
    detail: Detail
    text: str
    replay: bool


@dataclass(frozen=True)
class Minute:
    """How well a minute, or a part of it, was watched. Travel is in belt widths."""

    start: datetime
    seeing_s: float = 0.0
    travel: float = 0.0
    missed: float = 0.0
    leftmost_percent: float | None = None
    rightmost_percent: float | None = None

    @property
    def coverage(self) -> float | None:
        """The share of the belt that was inspected; None if it did not move."""
        return max(0.0, 1 - self.missed / self.travel) if self.travel > 0.05 else None

    def joined(self, other: Minute) -> Minute:
        ends = [
            value
            for part in (self, other)
            for value in (part.leftmost_percent, part.rightmost_percent)
            if value is not None
        ]
        sums = self.seeing_s + other.seeing_s, self.travel + other.travel, self.missed + other.missed
        return Minute(self.start, *sums, min(ends, default=None), max(ends, default=None))


@dataclass(frozen=True)
class Coil:
    number: int
    started: datetime
    length_m: float | None


@dataclass(frozen=True)
class Finding:
    """A clean frame in which a model found something, with what people made of it."""

    fault_id: int
    label: str
    state: str
    time: datetime
    file: Path
    box_xyxy: Box
