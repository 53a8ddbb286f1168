"""Hands one pipeline's findings to the log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from statistics import fmean
from uuid import uuid4

from app.site import SiteFile
from app.storage.edits import register_belt
from app.storage.filing import Origin, Report
from app.storage.recorder import Recorder, note_heading, note_tracking
from inference.belt.positioning import Positioning
from inference.pictures import encode_picture
from inference.types import FrameResult, Motion, Pass
from inference.vision.models import Models

_FLUSH_EVERY_S = 5.0
_MOST_STRETCHES = 2000


class Logbook:
    def __init__(self, recorder: Recorder, site_file: SiteFile, source_name: str, demo: bool, models: Models) -> None:
        site = site_file.site
        belt_id = recorder.submit(register_belt, site_file.name, demo, site.belt).result()
        self.belt = next(belt for belt in recorder.reader.belts() if belt.id == belt_id)
        self._recorder = recorder
        self._origin = Origin(
            belt_id,
            uuid4().hex[:12],
            source_name,
            site.camera.face,
            models.version("damage"),
            models.version("offtrack"),
            site.calibration.version if site.calibration else None,
            site.offtrack.percents(site.belt.width_mm)[1],
        )
        self._heading: tuple[bool, bool] | None = None
        self._offsets: defaultdict[float, list[float]] = defaultdict(list)
        self._flushed_s = 0.0

    def brief(self, positioning: Positioning) -> None:
        """Tells a new pipeline what earlier runs learned."""
        if self.belt.towards is not None:
            positioning.odometer.remember(1 if self.belt.towards else -1)

    def add(self, result: FrameResult, time_s: float, positioning: Positioning) -> None:
        heading = bool(positioning.rising), positioning.odometer.direction == 1
        # A first guess may fill a gap in the log, but not overturn what it knows.
        if (
            positioning.rising is not None
            and heading != self._heading
            and (positioning.is_sure or self.belt.towards is None)
        ):
            self._heading = heading
            self._recorder.submit(note_heading, self.belt.id, *heading)
        layout = self.belt.layout
        if result.offtrack and result.place and result.place.number in layout and result.motion is Motion.RUNNING:
            stretch_m = max(1.0, layout.length_m / _MOST_STRETCHES)
            self._offsets[(layout.loop_m(result.place) // stretch_m + 0.5) * stretch_m].append(result.offtrack.percent)
        if result.passes:
            self._record(result.passes, time_s)
        if abs(time_s - self._flushed_s) >= _FLUSH_EVERY_S:
            self.flush((), time_s)

    def flush(self, passes: Iterable[Pass], time_s: float) -> None:
        self._record(passes, time_s)
        if self._offsets:
            self._recorder.submit(
                note_tracking, self.belt.id, {loop_m: fmean(values) for loop_m, values in self._offsets.items()}
            )
        self._offsets.clear()
        self._flushed_s = time_s

    def _record(self, passes: Iterable[Pass], time_s: float) -> None:
        time_zero = datetime.now(UTC) - timedelta(seconds=time_s)
        self._recorder.record(
            [
                Report(
                    self._origin,
                    replace(seen, evidence=None),
                    time_zero,
                    None if seen.evidence is None else encode_picture(seen.evidence),
                )
                for seen in passes
            ]
        )
