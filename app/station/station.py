"""One camera at work: takes frames from the capture thread, inspects them, and publishes snapshots."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from app.cameras.demo import DemoCamera
from app.cameras.source import Source
from app.site import SiteFile
from app.station.capture import Capture
from app.station.logbook import Logbook
from app.station.snapshot import Snapshot, Status
from app.storage.recorder import Recorder
from inference.errors import InputError
from inference.explain import Response, response_map
from inference.pictures import turned
from inference.pipeline import Pipeline
from inference.types import Frame, FrameResult
from inference.vision.models import Models

_log = logging.getLogger(__name__)
_STALE_S = 1.5
_LINE_SCAN_BACKLOG = 32


class Station:
    def __init__(
        self,
        source: Source,
        site_file: SiteFile,
        recorder: Recorder | None,
        paced: bool = True,
        on_frame: Callable[[Frame, FrameResult], None] | None = None,
    ) -> None:
        """Without a recorder nothing is logged. `on_frame` is called on the inspecting thread."""
        self.capture = Capture(source, paced, _LINE_SCAN_BACKLOG if site_file.site.camera.line_scan else 1)
        self.snapshot = Snapshot()
        self.response: Response | None = None
        """Which model's response the snapshots should carry."""
        self.failure: Exception | None = None
        self._wanted = self._in_use = site_file, recorder
        self._on_frame = on_frame
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="inspect")

    @property
    def is_demo(self) -> bool:
        return isinstance(self.capture.source, DemoCamera)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Returns once whatever was still in view has gone to the recorder."""
        self._stopping.set()
        self._thread.join()

    def configure(self, site_file: SiteFile, recorder: Recorder | None) -> None:
        """Inspection begins afresh with these settings, and is done with the old recorder on return."""
        self._wanted = wanted = site_file, recorder
        while self._thread.is_alive() and self._in_use is not wanted:
            time.sleep(0.01)

    def _run(self) -> None:
        try:
            folders = self._wanted[0].model_folders()
            models = Models.load(**folders)
            if self.capture.source.is_live:
                models.warm_up()  # or the first metres of belt would go by unseen
            self.capture.start()
            while not self._stopping.is_set():
                self._in_use = wanted = self._wanted
                if folders != wanted[0].model_folders():
                    folders = wanted[0].model_folders()
                    models = Models.load(**folders)
                self._inspect(models, wanted)
        except Exception as error:
            if not isinstance(error, InputError):
                _log.exception("inspection failed")
            self.failure = error
            self.snapshot = Snapshot(Status.FAILED, str(error), self.snapshot.frame)
        finally:
            self.capture.stop()

    def _inspect(self, models: Models, wanted: tuple[SiteFile, Recorder | None]) -> None:
        site_file, recorder = wanted
        site = site_file.site
        logbook = Logbook(recorder, site_file, self.capture.source.name, self.is_demo, models) if recorder else None
        layout = logbook.belt.layout if logbook else site.belt.layout()
        pipeline = Pipeline(models, site, site_file.site_pictures, layout)
        positioning, time_s, seen_s, unfinished = pipeline.positioning, None, time.monotonic(), False
        if logbook:
            logbook.brief(positioning)
        try:
            while self._wanted is wanted and not self._stopping.is_set():
                frame = self.capture.take(0.2)
                if frame is None:
                    status = self._idle_status(time.monotonic() - seen_s)
                    if logbook and unfinished and status in (Status.ENDED, Status.NO_SIGNAL):
                        logbook.flush(pipeline.finish(), time_s or 0)
                        unfinished = False
                    self._publish_idle(status)
                    continue
                frame = replace(
                    frame,
                    picture=turned(frame.picture, site.camera.turn_deg),
                    follows=frame.follows and time_s is not None,
                )
                result = pipeline.process(frame)
                time_s, seen_s, unfinished = frame.time_s, time.monotonic(), True
                if logbook:
                    logbook.add(result, time_s, positioning)
                if self._on_frame:
                    self._on_frame(frame, result)
                surface = pipeline.surface if result.edges else None
                rising, direction = positioning.rising, positioning.odometer.direction
                self.snapshot = Snapshot(
                    Status.PAUSED if self.capture.paused else Status.RUNNING,
                    recorder.problem if recorder else None,
                    frame,
                    replace(result, passes=()),
                    response_map(kind, models, frame.picture, surface) if (kind := self.response) else None,
                    layout,
                    rising is not False,
                    positioning.survey.lap,
                    positioning.metres_per_unit,
                    None if direction is None else direction == 1,
                )
        finally:
            if logbook and unfinished:
                logbook.flush(pipeline.finish(), time_s or 0)

    def _idle_status(self, silent_s: float) -> Status:
        capture = self.capture
        if capture.is_drained:
            return Status.FAILED if capture.problem else Status.ENDED
        if capture.problem or (capture.source.is_live and capture.delivered and silent_s > _STALE_S):
            return Status.NO_SIGNAL
        return Status.PAUSED if capture.paused else self.snapshot.status

    def _publish_idle(self, status: Status) -> None:
        problem = str(self.capture.problem) if self.capture.problem else self.snapshot.problem
        if (status, problem) != (self.snapshot.status, self.snapshot.problem):
            # The last picture stays, but readings from it would pass for current ones.
            result = FrameResult() if status in (Status.NO_SIGNAL, Status.FAILED) else self.snapshot.result
            self.snapshot = replace(self.snapshot, status=status, problem=problem, result=result)
