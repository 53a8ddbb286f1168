"""One frame through everything. It does no input or output."""

from dataclasses import replace
from itertools import count

from inference.belt.chain import Mark
from inference.belt.inspection import Findings, Inspection
from inference.belt.layout import Layout
from inference.belt.offtrack import OffTrackEpisodes, level_of, measure_offtrack
from inference.belt.positioning import Positioning
from inference.belt.view import AreaView, LineScanView, Surface
from inference.pictures import masked
from inference.settings import Settings, SitePictures
from inference.types import SPLICE, Frame, FrameResult, Pass
from inference.vision.edge_follower import EdgeFollower
from inference.vision.knock import KnockWatch
from inference.vision.models import Models
from inference.vision.numbers import NumberFinder
from inference.vision.taught import TaughtFinder

_DIRECTIONS = {"towards": 1, "away": -1, None: None}
_LONGEST_BLINK_S = 2.0


class Pipeline:
    def __init__(
        self, models: Models, settings: Settings, pictures: SitePictures | None = None, layout: Layout | None = None
    ) -> None:
        """`layout` overrides the settings' numbers table, as a re-splice does."""
        pictures, belt, camera, keys = pictures or SitePictures(), settings.belt, settings.camera, count(1)
        self._settings = settings
        self._limits = settings.offtrack.percents(belt.width_mm)
        self._edges = EdgeFollower(TaughtFinder(models.edges, settings.taught, pictures.taught).rough)
        reference = pictures.calibration
        self._knocks = None if reference is None else KnockWatch(reference, models.edges.find(reference))
        self._episodes = OffTrackEpisodes(self._limits[0], keys)
        direction = -1 if camera.line_scan else _DIRECTIONS[belt.direction]
        self.positioning = Positioning(belt, layout or belt.layout(), direction)
        odometer = self.positioning.odometer
        self._view = LineScanView(odometer) if camera.line_scan else AreaView(camera, odometer)
        numbers = NumberFinder(models.digits, belt.number_turn_deg) if belt.numbered else None
        self._inspection = Inspection(models.damage, numbers, keys, settings)
        self.surface: Surface | None = None
        """The latest view of the belt, kept while the edges are briefly lost."""

    def process(self, frame: Frame) -> FrameResult:
        """The frame must already be turned so that the belt runs up or down the picture."""
        passes = [] if frame.follows else self._start_again(frame.time_s)
        whole = replace(frame, picture=masked(frame.picture, self._settings.camera.masks))
        if isinstance(self._view, LineScanView):
            whole = self._view.join(whole)
        edges = self._edges.update(whole)
        surface = self._view.update(whole, edges, self.positioning.usual_speed)
        result = FrameResult(edges)
        if surface:
            self.surface = surface
            passes += self._report(self._inspection.update(surface, self.positioning.odometer.motion))
            detections, numbers = self._inspection.overlays(surface)
            result = replace(result, detections=detections, numbers=numbers)
        elif self.surface and frame.time_s - self.surface.foot.time_s > _LONGEST_BLINK_S:
            passes += self._report(self._inspection.leave())
            self.surface = None
        result = self._with_offtrack(result.raised(len(whole.picture) - len(frame.picture)), frame)
        plane = self.surface.plane if self.surface else None
        here = self.positioning.odometer.foot.ahead((plane.near + plane.far) / 2 if plane else 0)
        passes += [
            self.positioning.report_episode(episode, here) for episode in self._episodes.update(frame, result.offtrack)
        ]
        return self.positioning.describe(replace(result, passes=tuple(passes)), here)

    def finish(self) -> list[Pass]:
        """Reports whatever is still in view, at the end of a run."""
        episodes = [
            self.positioning.report_episode(episode, self.positioning.odometer.foot)
            for episode in self._episodes.finish()
        ]
        return episodes + self._report(self._inspection.leave())

    def _start_again(self, time_s: float) -> list[Pass]:
        passes = self.finish()
        self.positioning.lose_track(time_s)
        return passes

    def _with_offtrack(self, result: FrameResult, frame: Frame) -> FrameResult:
        settings, (height, width) = self._settings, frame.picture.shape[:2]
        if self._knocks:
            self._knocks.update(frame, result.edges)
            if self._knocks.moved or self._knocks.in_doubt:
                return replace(result, calibration_valid=not self._knocks.moved)
        edges = result.edges
        centre_line = settings.calibration.centre_line if settings.calibration else None
        row = settings.offtrack.reference_row * height
        reading = measure_offtrack(edges, width, row, settings.belt.width_mm, centre_line) if edges else None
        return replace(
            result, offtrack=reading, offtrack_level=level_of(reading.percent, *self._limits) if reading else None
        )

    def _report(self, findings: Findings) -> list[Pass]:
        marks = findings.marks
        if not self._settings.belt.numbered:
            marks = [Mark(None, track.spot) for track in findings.finished if track.label == SPLICE]
        return [
            *self.positioning.add_marks(marks),
            *(self.positioning.report_track(track, complete=False) for track in findings.growing),
            *(self.positioning.report_track(track, complete=True) for track in findings.finished),
        ]
