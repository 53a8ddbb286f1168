"""Hands one pipeline's findings to the log."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from statistics import fmean
from uuid import uuid4

from app.site import SiteFile
from app.storage.edits import note_heading, note_tracking
from app.storage.filing import Origin, Report
from app.storage.journal import note_coil, note_minute, note_settings
from app.storage.news import News
from app.storage.recorder import Recorder
from app.storage.records import Coil, Minute
from inference.belt.positioning import Positioning
from inference.types import FrameResult, Motion, Pass
from inference.vision.models import Models

_MOST_STRETCHES = 2000


class Logbook:
    def __init__(
        self,
        recorder: Recorder,
        site_file: SiteFile,
        source_name: str,
        models: Models,
        demo: bool = False,
        replay: bool = False,
        tell: Callable[[News], object] = lambda _: None,
    ) -> None:
        site, name = site_file.site, site_file.name
        belt_id = recorder.register(name, demo, site.belt)
        recorder.keep(note_settings, name, replay, site_file.shown_settings())
        self.belt = next(belt for belt in recorder.reader.belts() if belt.id == belt_id)
        self.last_coil = max((coil.number for coil in recorder.reader.coils(name, 1)), default=0)
        self._recorder = recorder
        self._origin = Origin(
            name,
            uuid4().hex[:12],
            source_name,
            site.camera.face,
            models.version,
            site.calibration.version if site.calibration else None,
            site.offtrack.percents(site.belt.width_mm)[1],
            replay,
            tell,
        )
        self._heading: tuple[bool, bool] | None = None
        self._offsets: defaultdict[float, list[float]] = defaultdict(list)
        self._coil: Coil | None = None

    def add(self, result: FrameResult, time_s: float, positioning: Positioning | None) -> None:
        if positioning:
            self._note_position(result, positioning)
        if result.coil:
            earlier = self._coil if self._coil and self._coil.number == result.coil else None
            if not earlier:
                self._note_coil()
            self._coil = Coil(
                result.coil,
                earlier.started if earlier else datetime.now(UTC),
                result.place.offset_m if result.place else None,
            )
            if not earlier:
                self._note_coil()
        if result.passes:
            self.record(result.passes, time_s)

    def record(self, passes: Iterable[Pass], time_s: float) -> None:
        time_zero = datetime.now(UTC) - timedelta(seconds=time_s)
        self._recorder.record([Report(self._origin, seen, time_zero) for seen in passes])

    def flush(self, minutes: Iterable[Minute] = ()) -> None:
        """Writes what is only gathered from frame to frame."""
        for minute in minutes:
            self._recorder.keep(note_minute, self.belt.name, minute)
        if self._offsets:
            self._recorder.keep(
                note_tracking, self.belt.name, {loop_m: fmean(values) for loop_m, values in self._offsets.items()}
            )
        self._offsets.clear()
        self._note_coil()

    def _note_coil(self) -> None:
        if coil := self._coil:
            self._recorder.keep(note_coil, self.belt.name, coil.number, coil.started, coil.length_m)

    def _note_position(self, result: FrameResult, positioning: Positioning) -> None:
        heading = bool(positioning.rising), positioning.odometer.direction == 1
        # A first guess may fill a gap in the log, but not overturn what it knows.
        if (
            positioning.rising is not None
            and heading != self._heading
            and (positioning.is_sure or self.belt.towards is None)
        ):
            self._heading = heading
            self._recorder.keep(note_heading, self.belt.name, *heading)
        layout = self.belt.layout
        if result.offtrack and result.place and result.place.number in layout and result.motion is Motion.RUNNING:
            stretch_m = max(1.0, layout.length_m / _MOST_STRETCHES)
            self._offsets[(layout.loop_m(result.place) // stretch_m + 0.5) * stretch_m].append(result.offtrack.percent)
