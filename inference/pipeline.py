"""One frame of a belt through everything. It does no input or output."""

from dataclasses import replace
from itertools import count

from inference.belt.chain import Mark
from inference.belt.foreign import ForeignWatch
from inference.belt.inspection import Findings, Inspection
from inference.belt.layout import Layout
from inference.belt.odometer import Spot
from inference.belt.offtrack import OffTrackEpisodes, level_of, measure_offtrack
from inference.belt.positioning import Positioning
from inference.belt.view import AreaView, LineScanView, Surface
from inference.belt.width import WidthWatch
from inference.pictures import masked
from inference.settings import Settings, SitePictures
from inference.types import SPLICE, Box, Frame, FrameResult, Motion, Pass
from inference.vision.edge_follower import EdgeFollower
from inference.vision.edges import CLEAR_BELT
from inference.vision.health import SightWatch
from inference.vision.knock import KnockWatch
from inference.vision.models import Models
from inference.vision.numbers import NumberFinder
from inference.vision.taught import TaughtFinder

_DIRECTIONS = {"towards": 1, "away": -1, None: None}
_LONGEST_BLINK_S = 2.0


class Pipeline:
    def __init__(
        self,
        models: Models,
        settings: Settings,
        pictures: SitePictures | None = None,
        layout: Layout | None = None,
        towards: bool | None = None,
    ) -> None:
        """`layout` and `towards` are what the log knows: the table after any re-splice, and the usual direction."""
        pictures, belt, camera, keys = pictures or SitePictures(), settings.belt, settings.camera, count(1)
        self._settings = settings
        self._limits = settings.offtrack.percents(belt.width_mm)
        self._edges = EdgeFollower(TaughtFinder(models.edges, settings.taught, pictures.taught).rough)
        reference = pictures.calibration
        self._sight = SightWatch(reference, area_camera=not camera.line_scan)
        self._knocks = None if reference is None else KnockWatch(reference, models.edges.find(reference))
        self._episodes, self._width = OffTrackEpisodes(self._limits[0], keys), WidthWatch(keys)
        direction = -1 if camera.line_scan else _DIRECTIONS[belt.direction]
        self.positioning = Positioning(belt, layout or belt.layout(), direction, towards)
        odometer = self.positioning.odometer
        self._view = LineScanView(odometer) if camera.line_scan else AreaView(camera, odometer)
        numbers = NumberFinder(models.digits, belt.number_turn_deg) if belt.numbered else None
        self._inspection = Inspection(models.damage, numbers, keys, settings)
        self._foreign = ForeignWatch(models.foreign, keys, settings) if settings.foreign.enabled else None
        self._before = FrameResult()
        self.surface: Surface | None = None
        """The latest view of the belt, kept while the edges are briefly lost."""

    def process(self, frame: Frame) -> FrameResult:
        """The frame must already be turned so that the belt runs up or down the picture."""
        positioning, odometer = self.positioning, self.positioning.odometer
        passes = [] if frame.follows else self._start_again(frame.time_s)
        sight, start = self._sight.update(frame, self._before.edges, self._before.motion), odometer.foot.moved
        blind = bool(sight and sight.hides_everything)
        whole = replace(frame, picture=masked(frame.picture, self._settings.camera.masks))
        if isinstance(self._view, LineScanView):
            whole = self._view.join(whole)
        edges = None if blind else self._edges.update(whole)
        surface = self._view.update(whole, edges, positioning.usual_speed)
        travel = odometer.foot.moved - start
        missed = travel if sight else min(travel, max(0.0, odometer.foot.moved - self._inspection.reach))
        result = FrameResult(edges, sight=sight, travel=travel, missed=missed)
        self.surface = surface or self.surface
        if self.surface and frame.time_s - self.surface.foot.time_s > _LONGEST_BLINK_S:
            passes += self._report(self._inspection.leave())
            self.surface = None
        plane = self.surface.plane if self.surface else None
        here = odometer.foot.ahead((plane.near + plane.far) / 2 if plane else 0)
        if not blind:
            result = positioning.describe(result, here)
        if self._foreign and not blind:
            view = (
                surface if edges and edges.confidence >= CLEAR_BELT and odometer.motion is not Motion.UNKNOWN else None
            )
            result, objects = self._foreign.update(whole, view, result)
            passes += self._place_objects(objects, view)
            if not self.surface and not sight:
                result = replace(result, missed=0.0)  # the load is what is inspected here, and all of it is in view
        if surface:
            objects_xyxy = [found.box_xyxy for found in result.detections]
            hurried_step = frame.next_s and abs(odometer.velocity or 0) * (frame.next_s - frame.time_s)
            passes += self._report(
                self._inspection.update(
                    surface, odometer.motion, positioning.may_show_number, objects_xyxy, hurried_step
                )
            )
            detections, numbers = self._inspection.overlays(surface)
            result = replace(result, detections=result.detections + detections, numbers=numbers)
        result = result.raised(len(whole.picture) - len(frame.picture))
        self._before = result = result if blind else self._with_offtrack(result, frame)
        steady = result.offtrack and result.motion is Motion.RUNNING and not sight
        change = self._width.update(frame, result.edges if steady else None)
        events = self._episodes.update(frame, result.offtrack) + ([change] if change else [])
        return replace(result, passes=(*passes, *(positioning.report_event(event, here) for event in events)))

    def finish(self) -> list[Pass]:
        """Reports whatever is still in view, at the end of a run."""
        foot = self.positioning.odometer.foot
        return [
            *(self.positioning.report_event(episode, foot) for episode in self._episodes.finish()),
            *self._place_objects(self._foreign.finish() if self._foreign else [], None),
            *self._report(self._inspection.leave()),
        ]

    def _start_again(self, time_s: float) -> list[Pass]:
        passes = self.finish()
        self.positioning.lose_track(time_s)
        return passes

    def _place_objects(self, objects: list[tuple[Pass, Box]], view: Surface | None) -> list[Pass]:
        def spot(box: Box) -> Spot:
            return self.positioning.odometer.foot.ahead(view.plane.ahead_at((box[1] + box[3]) / 2) if view else 0)

        return [self.positioning.report_event(seen, spot(box)) for seen, box in objects]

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
