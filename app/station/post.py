"""One belt of the workstation: its job, its station and its alarms, through restarts and set-ups."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from app.plant.readings import Outlet, Readings
from app.site import SiteFile
from app.station.annunciator import Annunciator
from app.station.job import Job
from app.station.snapshot import Snapshot, Status
from app.station.station import Station
from app.station.stop_cue import StopCue
from app.storage.recorder import Recorder
from inference.types import FrameResult

OnFrame = Callable[[SiteFile, Snapshot], None]


class Post:
    def __init__(self, job: Job, recorder: Recorder, paced: bool, on_frame: OnFrame | None, cameras: int) -> None:
        self.job, self.running = job, job
        """What it is to watch, and what it watches now; they differ during a set-up."""
        self.alarms = Annunciator(job.site_file, recorder, job.is_replay)
        self.trial_log: Recorder | None = None
        """During set-up, findings go to this scratch log instead of the real one, and raise no alarm."""
        self.stop_cue: StopCue | None = None
        self.station: Station | None = None
        self._recorder, self._paced, self._on_frame, self._cameras = recorder, paced, on_frame, cameras
        self._scratch = ExitStack()

    @property
    def name(self) -> str:
        return self.job.site_file.name

    @property
    def snapshot(self) -> Snapshot:
        return self.station.snapshot if self.station else Snapshot()

    def outlet(self, site_file: SiteFile) -> Outlet:
        return Outlet(site_file, self.job.is_replay, self.readings, self.acknowledge)

    def acknowledge(self, rule: str, since: datetime, by: str = "") -> None:
        self.alarms.acknowledge(rule, since, by)

    def readings(self) -> Readings:
        station, snapshot, alarms = self.station, self.snapshot, self.alarms.alarms
        current = snapshot.status is Status.RUNNING and not self.trial_log
        result, position = (snapshot.result, snapshot.position) if current else (FrameResult(), None)
        countdown = self.stop_cue.countdown if self.stop_cue and current else None
        due = next((alarm.detail.discharge_at for alarm in alarms if alarm.rule == "foreign"), None)
        left_s = (due - datetime.now(UTC)).total_seconds() if due else -1
        return Readings(
            belt=self.name,
            is_strip=self.job.site_file.site.profile == "strip",
            online=True,
            replay=self.job.is_replay,
            heartbeat=int(10 * station.beat_s) % 65536 if station else 0,
            valid=current and snapshot.valid,
            offtrack_mm=result.offtrack.offset_mm if result.offtrack else None,
            offtrack_percent=result.offtrack.percent if result.offtrack else None,
            motion=result.motion,
            speed_m_s=result.speed_m_s,
            number=result.coil or (position.number if position else None),
            offset_m=position.offset_m if position else None,
            coverage=snapshot.coverage if current else None,
            cue=countdown.cue if countdown else None,
            metres_to_go=countdown.metres if countdown else None,
            seconds_to_discharge=left_s if left_s >= 0 else None,
            alarms=alarms,
        )

    def silent_s(self) -> float:
        """For how long its analysis has not come round."""
        station = self.station
        finished = station and station.failure and not station.capture.source.is_live
        return time.monotonic() - station.beat_s if station and not finished else 0.0

    def take_up(self, job: Job) -> None:
        """Watches the job, keeping the camera open if it is driven the same way."""
        if job.site_file.site.alarms != self.job.site_file.site.alarms:
            self.stop()
            self._recorder.settle()
            self.alarms = Annunciator(job.site_file, self._recorder, job.is_replay)
        self.job, self.stop_cue = job, None
        self._run(job, self._recorder, self.alarms)
        self.job, self.trial_log = replace(job, source=self.running.source), None
        self._scratch.close()

    def try_out(self, draft: SiteFile) -> None:
        """Runs a draft of the site, with an empty scratch log."""
        word, running = draft.site.camera.source or "", self.running
        job = replace(running if _same_camera(running, word, draft) else Job.of(word, draft, None), site_file=draft)
        old_scratch, self._scratch = self._scratch, ExitStack()
        with old_scratch:
            folder = Path(self._scratch.enter_context(TemporaryDirectory(prefix="beltwatch-")))
            self.trial_log = self._scratch.enter_context(closing(Recorder(folder)))
            self._run(job, self.trial_log, None)

    def stop(self) -> None:
        station, self.station = self.station, None
        if station:
            station.stop()

    def close(self) -> None:
        self.stop()
        self._scratch.close()

    def _run(self, job: Job, recorder: Recorder, alarms: Annunciator | None) -> None:
        if self.station and not self.station.failure and _same_camera(self.running, job.word, job.site_file):
            self.running = replace(job, source=self.running.source)
            self.station.configure(job.site_file, recorder, alarms)
            return
        self.stop()
        self.running, station = (
            job,
            Station(job.source, job.site_file, recorder, alarms, self._paced, self._note_frame, self._cameras),
        )
        station.start()
        self.station = station

    def _note_frame(self, snapshot: Snapshot) -> None:
        if stop_cue := self.stop_cue:
            stop_cue.update(snapshot)
        if self._on_frame:
            self._on_frame(self.running.site_file, snapshot)


def _same_camera(running: Job, word: str, site_file: SiteFile) -> bool:
    one, other = (
        (site.basler, site.camera.line_scan, site.profile) for site in (running.site_file.site, site_file.site)
    )
    return word == running.word and one == other
