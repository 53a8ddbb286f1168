"""Everything that knows where on the belt the camera is."""

from dataclasses import replace

from inference.belt.chain import Mark
from inference.belt.grading import RIP_MM
from inference.belt.layout import Layout
from inference.belt.locator import Locator, OpenLocator, TableLocator
from inference.belt.odometer import Odometer, Spot
from inference.belt.passes import PassBook
from inference.belt.survey import LapSurvey
from inference.belt.tracks import Track
from inference.belt.view import Surface
from inference.settings import BeltFacts
from inference.types import SPLICE, FrameResult, Pass

_SPARED_M = 7.5
_RIP_SHARE_WHILE_ARRIVING = 0.8
"""A tear whose end has not shown yet is longer than what is seen of it, and cannot wait."""


class Positioning:
    def __init__(self, facts: BeltFacts, layout: Layout, direction: int | None, towards: bool | None = None) -> None:
        """`direction` is the site's word, and `towards` what earlier runs found."""
        self._facts, self._layout = facts, layout
        self._width_m = facts.width_mm / 1000 if facts.width_mm else None
        self.odometer = Odometer(direction, towards)
        self.survey = LapSurvey()
        self._book = PassBook()
        self._locator = self._new_locator()
        self._was_located = False
        self._last_mark: Mark | None = None

    @property
    def metres_per_unit(self) -> float | None:
        return self._locator.metres_per_unit or self._width_m

    @property
    def usual_speed(self) -> float | None:
        """In belt widths a second, for when the picture shows no motion."""
        scale = self.metres_per_unit
        return self._locator.usual_speed or (self._facts.speed_m_s / scale if self._facts.speed_m_s and scale else None)

    @property
    def rising(self) -> bool | None:
        """Whether the numbers pass in the table's order when the belt runs its normal way."""
        sense, direction = self._locator.sense, self.odometer.direction
        return sense == direction if sense and direction else None

    @property
    def is_sure(self) -> bool:
        """Whether enough numbers have agreed to settle anything."""
        return self._locator.is_settled(Spot())

    def may_show_number(self, surface: Surface, hurried: bool) -> bool:
        """False only while the last number came where it was due, and the next is still well out of view.

        In a hurry, a number that follows closely on the last is passed over.
        """
        place, scale = (
            self._locator.locate(surface.foot.ahead(surface.plane.near + surface.plane.length / 2)),
            self.metres_per_unit,
        )
        if not (self.is_sure and place and scale and place.number in self._layout and self._last_mark):
            return True
        place, gap_m = self._layout.moved(place, 0), self._layout.gap_m(place.number)
        since_m = scale * (surface.foot.moved - self._last_mark.spot.moved)
        reach_m = scale * surface.plane.length / 2 + 2 * place.uncertainty_m
        spared_m = _SPARED_M * hurried
        is_near = min(place.offset_m, gap_m - place.offset_m) < reach_m
        return since_m > gap_m + reach_m + spared_m or (is_near and since_m > spared_m)

    def lose_track(self, time_s: float) -> None:
        """After a jump in time, earlier numbers say nothing of where the belt is."""
        self._locator = self._new_locator()
        self._book.forget()
        self.odometer.jump(time_s)
        self.survey = LapSurvey()

    def add_marks(self, marks: list[Mark]) -> list[Pass]:
        """Returns the earlier passes that the marks have moved."""
        for mark in sorted(marks, key=lambda mark: mark.spot.moved):
            self._locator.add(mark, self.odometer.direction or 1)
            self.survey.add(mark)
            self._last_mark = mark if self._locator.is_settled(mark.spot) else None
        return self._book.revise(self._locator) if marks else []

    def report_track(self, track: Track, complete: bool) -> Pass:
        box, scale, width_mm = track.box, self.metres_per_unit, self._facts.width_mm
        rip_mm = RIP_MM * (_RIP_SHARE_WHILE_ARRIVING if box.cut and not complete else 1)
        seen = Pass(
            track.key,
            SPLICE if box.label == SPLICE else "damage",
            box.label,
            box.score,
            track.first.foot.time_s,
            box.foot.time_s,
            from_left_share=(box.left + box.right) / 2,
            length_mm=1000 * scale * (box.far - box.near) if scale else None,
            width_mm=width_mm * (box.right - box.left) if width_mm else None,
            complete=complete,
            evidence=track.evidence,
            is_rip=box.label == "tear" and bool(1000 * (scale or 1) * (box.far - box.near) >= rip_mm),
        )
        track.evidence = None
        return self._book.report(seen, track.spot, self._locator)

    def report_event(self, event: Pass, here: Spot) -> Pass:
        """What is not followed on the rubber is placed where it was first reported."""
        return self._book.report(event, self._book.spot_of(event.key) or here, self._locator)

    def describe(self, result: FrameResult, here: Spot) -> FrameResult:
        """The result with the belt's speed and place filled in."""
        odometer, scale, place = self.odometer, self.metres_per_unit, self._locator.locate(here)
        self._was_located |= place is not None
        speed = odometer.velocity
        if speed is None and place and result.edges:
            speed = self._locator.usual_speed
        return replace(
            result,
            motion=odometer.motion,
            speed_m_s=0.0 if speed == 0 else abs(speed) * scale if speed and scale else None,
            speed_is_rough=bool(speed) and (self._locator.metres_per_unit is None or odometer.velocity is None),
            reversing=(odometer.velocity or 0) * (odometer.direction or 0) < 0,
            place=place,
            lost=self._was_located and place is None,
        )

    def _new_locator(self) -> Locator:
        if self._layout:
            return TableLocator(self._layout, self._width_m)
        return OpenLocator(self._width_m, self._facts.number_spacing_m)
