"""What the inspecting thread does with each frame, and with each wait, under one set of settings."""

from dataclasses import replace

from app.alarms.board import Detail
from app.alarms.conditions import FRAME_RULES, Conditions
from app.cameras.demo import DemoCamera
from app.cameras.source import Source, is_replay
from app.site import SiteFile
from app.station.annunciator import Annunciator
from app.station.coverage import Coverage
from app.station.logbook import Logbook
from app.station.snapshot import Snapshot, Status
from app.storage.recorder import Recorder
from inference.explain import Response, response_map
from inference.pictures import turned
from inference.pipeline import Pipeline
from inference.strip import StripPipeline
from inference.types import Frame
from inference.vision.models import Models

_FLUSH_EVERY_S = 10.0


class Inspector:
    def __init__(
        self,
        source: Source,
        site_file: SiteFile,
        models: Models,
        recorder: Recorder | None,
        alarms: Annunciator | None,
        coverage: Coverage,
    ) -> None:
        site = self._site = site_file.site
        self._models, self._alarms, self._coverage, self._conditions = models, alarms, coverage, Conditions(site)
        self._logbook = logbook = recorder and Logbook(
            recorder,
            site_file,
            source.name,
            models,
            isinstance(source, DemoCamera),
            is_replay(source),
            alarms.tell if alarms else lambda _: None,
        )
        self._layout = logbook.belt.layout if logbook else site.belt.layout()
        self._pipeline = (
            StripPipeline(models, site, logbook.last_coil if logbook else 0)
            if site.profile == "strip"
            else Pipeline(
                models, site, site_file.site_pictures, self._layout, logbook.belt.towards if logbook else None
            )
        )
        self._time_s: float | None = None
        self._unflushed_s = 0.0

    def inspect(self, frame: Frame, waited_s: float, response: Response | None) -> Snapshot:
        """`waited_s` of the time since the last frame has already been counted as silence."""
        follows = frame.follows and self._time_s is not None
        elapsed_s = max(0.0, frame.time_s - (self._time_s or 0) - waited_s) if follows else 0.0
        frame = replace(frame, picture=turned(frame.picture, self._site.camera.turn_deg), follows=follows)
        result, self._time_s = self._pipeline.process(frame), frame.time_s
        valid = result.sight is None and (result.offtrack is not None or not self._conditions.needs_edges)
        self._coverage.add(result, result.sight is None and (result.edges is not None or valid), elapsed_s)
        snapshot = Snapshot(
            Status.RUNNING, None, frame, replace(result, passes=()), valid, self._coverage.recent, layout=self._layout
        )
        belt = self._pipeline if isinstance(self._pipeline, Pipeline) else None
        if self._logbook:
            self._logbook.add(result, frame.time_s, belt.positioning if belt else None)
        if self._alarms:
            self._alarms.observe(
                *self._conditions.of(result, self._coverage.recent, self._alarms.present, elapsed_s), elapsed_s
            )
        self._pass_time(elapsed_s)
        if belt is None:
            return snapshot
        surface = belt.surface if result.edges else None
        positioning, direction = belt.positioning, belt.positioning.odometer.direction
        return replace(
            snapshot,
            response=response_map(response, self._models, frame.picture, surface) if response else None,
            rising=positioning.rising is not False,
            lap=positioning.survey.lap,
            metres_per_unit=positioning.metres_per_unit,
            towards=None if direction is None else direction == 1,
        )

    def wait(self, elapsed_s: float, silent: bool, cause: str | None) -> None:
        """Time with no frame. It is `silent` if a live camera should have sent one."""
        if silent:
            self._coverage.add_silence(elapsed_s)
        if self._alarms:
            self._alarms.observe({"no_frames": Detail(cause=cause)} if silent else {}, FRAME_RULES, elapsed_s)
        self._pass_time(elapsed_s)

    def finish(self) -> None:
        """Reports whatever is still in view. On a strip line the next frame begins a new coil."""
        passes = self._pipeline.finish()
        if self._logbook:
            self._logbook.record(passes, self._time_s or 0)
            self._logbook.flush(self._coverage.take())

    def _pass_time(self, elapsed_s: float) -> None:
        self._unflushed_s += elapsed_s
        if self._unflushed_s >= _FLUSH_EVERY_S:
            minutes, self._unflushed_s = self._coverage.take(), 0.0
            if self._logbook:
                self._logbook.flush(minutes)
