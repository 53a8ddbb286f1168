"""What the pipeline needs to know of a site. docs/site-file.md describes every key."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from inference.belt.layout import MOST_NUMBERS, Layout
from inference.types import Array, Line, Point
from inference.words import tr

Share = Annotated[float, Field(ge=0, le=1)]
BeltNumber = Annotated[int, Field(ge=0, lt=MOST_NUMBERS)]
Gap = Annotated[float, Field(ge=0.2, le=100_000)]
QuarterTurn = Literal[0, 90, 180, 270]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class BeltFacts(Section):
    width_mm: float | None = Field(default=None, ge=50, le=10_000)
    first_number: BeltNumber | None = None
    last_number: BeltNumber | None = None
    number_spacing_m: Gap | None = None
    numbers: tuple[tuple[BeltNumber, Gap], ...] = ()
    numbered: bool = True
    number_turn_deg: QuarterTurn | None = None
    length_m: Gap | None = None
    direction: Literal["towards", "away"] | None = None
    speed_m_s: float | None = Field(default=None, gt=0, le=20)
    repair_station_m: float | None = Field(default=None, ge=0, le=100_000)
    stopping_time_s: float = Field(default=10.0, ge=0, le=600)

    @model_validator(mode="after")
    def _numbers_are_unique(self) -> Self:
        if len({number for number, _ in self.numbers}) < len(self.numbers):
            raise ValueError(tr("numbers lists a number twice"))
        return self

    def layout(self) -> Layout:
        if not self.numbered:
            return Layout(((None, self.length_m),) if self.length_m else ())
        if self.numbers:
            return Layout(self.numbers)
        if self.first_number is None or self.last_number is None or self.number_spacing_m is None:
            return Layout(())
        low, high = sorted((self.first_number, self.last_number))
        return Layout(tuple((number, self.number_spacing_m) for number in range(low, high + 1)))


class Mounting(Section):
    turn_deg: QuarterTurn = 0
    view_angle_deg: float = Field(default=60.0, ge=5, le=130)
    line_scan: bool = False
    face: Literal["carrying", "pulley"] = "carrying"
    masks: tuple[tuple[Share, Share, Share, Share], ...] = ()


class OffTrackLimits(Section):
    warning_mm: float | None = Field(default=None, gt=0, le=5000)
    trip_mm: float | None = Field(default=None, gt=0, le=5000)
    warning_percent: float = Field(default=5.0, gt=0, le=50)
    trip_percent: float | None = Field(default=None, gt=0, le=100)
    reference_row: Share = 1.0

    def percents(self, width_mm: float | None) -> tuple[float, float]:
        """Warning and trip as percentages of the belt's width; by default the trip is twice the warning."""
        warning = 100 * self.warning_mm / width_mm if self.warning_mm and width_mm else self.warning_percent
        return warning, 100 * self.trip_mm / width_mm if self.trip_mm and width_mm else self.trip_percent or 2 * warning


class Calibration(Section):
    """The conveyor frame's centre line in its reference picture."""

    version: int = Field(ge=1)
    picture: str
    near: Point
    far: Point

    @model_validator(mode="after")
    def _points_are_apart(self) -> Self:
        if self.near[1] - self.far[1] < 1:
            raise ValueError(tr("near must lie below far"))
        return self

    @property
    def centre_line(self) -> Line:
        return Line(self.far, self.near)


class TaughtEdges(Section):
    picture: str
    left: tuple[Point, Point]
    right: tuple[Point, Point]


class ForeignObjects(Section):
    enabled: bool = False
    discharge_m: float | None = Field(default=None, ge=0, le=100_000)


class StripLine(Section):
    mm_per_px: float | None = Field(default=None, gt=0, le=100)
    speed_m_s: float | None = Field(default=None, gt=0, le=50)

    @model_validator(mode="after")
    def _speed_has_a_scale(self) -> Self:
        if self.speed_m_s and not self.mm_per_px:
            raise ValueError(tr("speed_m_s needs mm_per_px"))
        return self


class Settings(Section):
    profile: Literal["belt", "strip"] = "belt"
    camera: Mounting = Mounting()
    belt: BeltFacts = BeltFacts()
    offtrack: OffTrackLimits = OffTrackLimits()
    foreign: ForeignObjects = ForeignObjects()
    strip: StripLine = StripLine()
    calibration: Calibration | None = None
    taught: tuple[TaughtEdges, ...] = ()

    @model_validator(mode="after")
    def _limits_make_sense(self) -> Self:
        if (self.offtrack.warning_mm or self.offtrack.trip_mm) and not self.belt.width_mm:
            raise ValueError(tr("off-track limits in mm need belt.width_mm"))
        warning, trip = self.offtrack.percents(self.belt.width_mm)
        if trip <= warning:
            raise ValueError(tr("the off-track trip limit must be above the warning limit"))
        return self


@dataclass(frozen=True)
class SitePictures:
    """The pictures that a site's settings name."""

    calibration: Array | None = None
    taught: list[Array] = field(default_factory=list)
