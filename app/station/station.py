"""One camera at work: takes frames from the capture thread, has them inspected, and publishes snapshots."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from app.cameras.demo import DemoCamera
from app.cameras.source import Source
from app.site import SiteFile
from app.station.annunciator import Annunciator
from app.station.backlog import Backlog
from app.station.capture import Capture
from app.station.coverage import Coverage
from app.station.inspector import Inspector
from app.station.snapshot import Snapshot, Status
from app.storage.recorder import Recorder
from inference.errors import InputError
from inference.explain import Response
from inference.vision.models import Models
from inference.vision.runtime import Compute

_log = logging.getLogger(__name__)
STALE_S = 1.5
_RETRY_S = 2.0


@dataclass(frozen=True, eq=False)
class _Orders:
    site_file: SiteFile
    recorder: Recorder | None
    alarms: Annunciator | None
    taken_up: threading.Event = field(default_factory=threading.Event)


class Station:
    def __init__(
        self,
        source: Source,
        site_file: SiteFile,
        recorder: Recorder | None,
        alarms: Annunciator | None = None,
        paced: bool = True,
        on_frame: Callable[[Snapshot], None] | None = None,
        cameras: int = 1,
    ) -> None:
        """Without a recorder nothing is logged. `on_frame` is called on the inspecting thread.

        `cameras` is how many share the cores.
        """
        consecutive = site_file.site.camera.line_scan or site_file.site.profile == "strip"
        self.capture = Capture(source, paced, Backlog(overlapping=not consecutive))
        self.coverage = Coverage()
        self.response: Response | None = None
        """Which model's response the snapshots should carry."""
        self.failure: Exception | None = None
        self.beat_s = time.monotonic()
        """When the inspecting thread last came round."""
        self.new_coil_wanted = False
        self._snapshot = self._stalled = Snapshot()
        self._orders = _Orders(site_file, recorder, alarms)
        self._paced, self._on_frame, self._cameras = paced, on_frame, cameras
        self._stopping = threading.Event()
        # A daemon, so that a hung analysis cannot keep the program from ending.
        self._thread = threading.Thread(target=self._run, name="inspect", daemon=True)

    @property
    def is_demo(self) -> bool:
        return isinstance(self.capture.source, DemoCamera)

    @property
    def snapshot(self) -> Snapshot:
        """Its age is checked on reading, since a stalled thread cannot say that it has stalled."""
        snapshot = self._snapshot
        if snapshot.status is not Status.RUNNING or time.monotonic() - self.beat_s < STALE_S:
            return snapshot
        if self._stalled.frame is not snapshot.frame:
            self._stalled = snapshot.without_readings(Status.STALLED, None)
        return self._stalled

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Returns once whatever was still in view has gone to the recorder, unless the analysis hangs."""
        self._stopping.set()
        self._thread.join(timeout=10)

    def configure(self, site_file: SiteFile, recorder: Recorder | None, alarms: Annunciator | None) -> None:
        """Inspection begins afresh with these settings, and is done with the old recorder on return."""
        self._orders = orders = _Orders(site_file, recorder, alarms)
        if self._thread.is_alive():
            orders.taken_up.wait(10)

    def _run(self) -> None:
        folders, models = None, Models()
        while not self._stopping.is_set():
            orders = self._orders
            orders.taken_up.set()
            try:
                compute = Compute.shared_by(self._cameras, orders.site_file.site.gpu)
                if folders != (wanted := (compute, orders.site_file.model_folders())):
                    folders, models = wanted, Models(wanted[0], **wanted[1])
                if self.capture.source.is_live:
                    models.warm_up(orders.site_file.site)  # or the first metres of belt would go by unseen
                self._inspect(models, orders)
            except Exception as error:
                if not isinstance(error, InputError) and repr(error) != repr(self.failure):
                    _log.exception("inspection failed")
                self.failure, folders = error, None
                self._snapshot = self._snapshot.without_readings(Status.FAILED, str(error))
                # A live belt must be watched again without anybody's help.
                if not self.capture.source.is_live or self._stopping.wait(_RETRY_S):
                    break
        self.capture.stop()

    def _inspect(self, models: Models, orders: _Orders) -> None:
        capture, recorder = self.capture, orders.recorder
        generation = recorder and recorder.generation
        inspector = Inspector(capture.source, orders.site_file, models, recorder, orders.alarms, self.coverage)
        capture.start()
        seen_s, waited_s, unfinished = time.monotonic(), 0.0, False
        try:
            while (
                self._orders is orders
                and not self._stopping.is_set()
                and generation == (recorder and recorder.generation)
            ):
                asked_s = time.monotonic()
                if frame := capture.take(0.2):
                    if self.new_coil_wanted:
                        self.new_coil_wanted = False
                        inspector.finish()
                    snapshot = inspector.inspect(frame, waited_s, self.response)
                    if self._on_frame:
                        self._on_frame(snapshot)
                    seen_s, waited_s, unfinished, self.failure = time.monotonic(), 0.0, True, None
                    self.beat_s, self._snapshot = (
                        seen_s,
                        replace(snapshot, status=Status.PAUSED) if capture.paused else snapshot,
                    )
                    continue
                status, self.beat_s = self._idle_status(time.monotonic() - seen_s), time.monotonic()
                problem = str(capture.problem) if capture.problem else None
                if status in (Status.ENDED, Status.NO_SIGNAL):
                    elapsed_s = self.beat_s - (asked_s if waited_s else seen_s)
                    inspector.wait(elapsed_s, status is Status.NO_SIGNAL, problem)
                    waited_s += elapsed_s
                    # An encoder sends no frames while its line stands, and the coil is still the same.
                    if unfinished and (status is Status.ENDED or orders.site_file.site.profile == "belt"):
                        inspector.finish()
                        unfinished = False
                self._publish_idle(status, problem)
        finally:
            inspector.finish()

    def _idle_status(self, silent_s: float) -> Status:
        capture = self.capture
        if capture.is_drained:
            return Status.FAILED if capture.problem else Status.ENDED
        # A network camera takes some seconds to send its first picture.
        if capture.problem or (capture.source.is_live and silent_s > STALE_S * (1 if capture.delivered else 5)):
            return Status.NO_SIGNAL
        return Status.PAUSED if capture.paused else self._snapshot.status

    def _publish_idle(self, status: Status, problem: str | None) -> None:
        snapshot = self._snapshot
        if status in (Status.NO_SIGNAL, Status.FAILED):
            if (status, problem) != (snapshot.status, snapshot.problem):
                self._snapshot = snapshot.without_readings(status, problem)
        elif status is not snapshot.status:
            self._snapshot = replace(snapshot, status=status, valid=False)
