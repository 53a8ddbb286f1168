"""The facts that the pipeline takes and gives. Pixels count from the picture's top left."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

DAMAGE_LABELS = ("tear", "hole", "puncture", "impact", "wear")
FOREIGN_LABELS = ("rod", "wood", "other")
STEEL_LABELS = ("crazing", "inclusion", "patches", "pitted_surface", "rolled-in_scale", "scratches")
SPLICE = "splice"
"""A landmark: the damage model finds it, but it is never a fault."""
WIDTH_CHANGE = "width change"
UNNAMED_DEFECT = "defect"
"""Strip that the tile model calls not clean, where the detector has no box."""
BOX_MODELS = ("damage", "foreign", "steel")


@dataclass(frozen=True)
class Frame:
    picture: Array
    """8-bit BGR."""
    index: int
    time_s: float
    """From the source's first frame, on the source's own clock."""
    follows: bool = True
    """False after a seek or a reconnection, when the belt may have moved any distance."""
    next_s: float | None = None
    """The time of the next frame to be analysed, given only while frames are being dropped."""


@dataclass(frozen=True)
class Line:
    top: Point
    bottom: Point

    @classmethod
    def through(cls, first: Point, second: Point) -> Line:
        return cls(first, second) if first[1] < second[1] else cls(second, first)

    @property
    def lean(self) -> float:
        """dx/dy, which stays finite for the upright lines that belts have."""
        return (self.bottom[0] - self.top[0]) / (self.bottom[1] - self.top[1])

    @property
    def slope(self) -> float | None:
        """dy/dx; None for a vertical line."""
        across, down = self.bottom[0] - self.top[0], self.bottom[1] - self.top[1]
        return down / across if abs(across) > 1e-6 * abs(down) else None

    @property
    def angle_deg(self) -> float:
        """From the vertical; positive where the lower end lies to the right."""
        return math.degrees(math.atan(self.lean))

    def x_at(self, y: Any) -> Any:
        """For one row or an array of rows; the line goes on beyond its ends."""
        return self.top[0] + (y - self.top[1]) * self.lean

    def between(self, top_y: float, bottom_y: float) -> Line:
        return Line((self.x_at(top_y), top_y), (self.x_at(bottom_y), bottom_y))


@dataclass(frozen=True)
class Edges:
    left: Line
    right: Line
    confidence: float = 1.0

    @property
    def rows(self) -> tuple[float, float]:
        """The first and last row on which either edge was seen."""
        return min(self.left.top[1], self.right.top[1]), max(self.left.bottom[1], self.right.bottom[1])

    def width_at(self, y: Any) -> Any:
        return self.right.x_at(y) - self.left.x_at(y)

    def across(self, x: Any, y: Any) -> Any:
        """0 on the left edge and 1 on the right one."""
        return (x - self.left.x_at(y)) / self.width_at(y)


@dataclass(frozen=True)
class OffTrack:
    """Belt centre minus conveyor centre on the reference row; positive is to the right."""

    offset_px: float
    percent: float
    offset_mm: float | None
    row: float
    centre_x: float
    left_gap_px: float
    """D_L: from the picture's left border to the left edge."""
    right_gap_px: float
    """D_R: from the right edge to the picture's right border."""


@dataclass(frozen=True)
class Detection:
    """A damage, splice, object or defect, or a belt number with its text as the label."""

    label: str
    score: float
    box_xyxy: Box


@dataclass(frozen=True)
class Place:
    """A spot of rubber, measured from a belt number in the order of the numbers table.

    It does not depend on which way the belt runs. `Layout.as_passing` gives what people read.
    """

    number: int | None
    """None where the belt has no numbers and the splice is measured from."""
    offset_m: float
    uncertainty_m: float = 0.0


class Motion(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    UNKNOWN = "unknown"


class Level(StrEnum):
    NORMAL = "normal"
    WARNING = "warning"
    TRIP = "trip"


class Sight(StrEnum):
    """What is wrong with the picture."""

    FROZEN = "frozen"
    DARK = "dark"
    BLINDED = "blinded"
    BLURRED = "blurred"
    DIRTY = "dirty"

    @property
    def hides_everything(self) -> bool:
        return self not in (Sight.BLURRED, Sight.DIRTY)


@dataclass(frozen=True, eq=False)
class Evidence:
    """A frame, not a copy of it, and what to point at. Drawing and encoding are left to whoever keeps it."""

    picture: Array
    box_xyxy: Box | None = None


@dataclass(frozen=True)
class Pass:
    """One trip of a damage, a splice, an object, a strip defect or an off-track episode past the camera.

    It is reported again under the same key whenever more is known.
    """

    key: int
    kind: str
    label: str
    score: float
    start_s: float
    end_s: float
    place: Place | None = None
    from_left_share: float | None = None
    length_mm: float | None = None
    width_mm: float | None = None
    offtrack: OffTrack | None = None
    """The worst reading of an episode."""
    complete: bool = False
    """It has left the view, so its size is final."""
    evidence: Evidence | None = field(default=None, compare=False)
    """Given only when it is better than in the last report."""
    is_rip: bool = False
    discharge_s: float | None = None
    """When a foreign object will reach the discharge, on the source's clock."""
    coil: int | None = None


@dataclass(frozen=True)
class FrameResult:
    edges: Edges | None = None
    offtrack: OffTrack | None = None
    offtrack_level: Level | None = None
    calibration_valid: bool = True
    motion: Motion = Motion.UNKNOWN
    speed_m_s: float | None = None
    speed_is_rough: bool = False
    """Its scale comes from the belt's width and an assumed lens, not from numbers."""
    reversing: bool = False
    place: Place | None = None
    """The rubber in the middle of the view."""
    lost: bool = False
    """The position was known and no longer is."""
    detections: tuple[Detection, ...] = ()
    numbers: tuple[Detection, ...] = ()
    passes: tuple[Pass, ...] = ()
    sight: Sight | None = None
    travel: float = 0.0
    """Since the frame before, in belt widths; assumed where it could not be measured."""
    missed: float = 0.0
    """The part of that travel which went by uninspected."""
    coil: int | None = None
    tiles: Array | None = field(default=None, compare=False)
    """For strip: a grid over the picture, true where it is not clean."""

    def raised(self, rows: int) -> FrameResult:
        """The result for a picture that lacks that many rows at the top."""
        if not rows:
            return self
        return self.mapped(lambda point: (point[0], point[1] - rows))

    def mapped(self, move: Callable[[Point], Point]) -> FrameResult:
        """With every line and box moved to another picture's pixels."""

        def moved(found: Detection) -> Detection:
            (x0, y0), (x1, y1) = move(found.box_xyxy[:2]), move(found.box_xyxy[2:])
            return replace(found, box_xyxy=(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))

        edges = self.edges
        if edges:
            left, right = (Line(move(line.top), move(line.bottom)) for line in (edges.left, edges.right))
            edges = Edges(left, right, edges.confidence)
        return replace(
            self, edges=edges, detections=tuple(map(moved, self.detections)), numbers=tuple(map(moved, self.numbers))
        )
