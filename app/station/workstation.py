"""What the window controls: one station and its log. Every method may wait, so none runs on the window's thread."""

import re
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.files import home
from app.site import SiteFile
from app.station.job import Job, remember_site
from app.station.station import Station
from app.storage import edits
from app.storage.reader import LogReader
from app.storage.recorder import FolderInUseError, Recorder
from inference.errors import InputError
from inference.types import Frame, FrameResult, Place


class Workstation:
    def __init__(self, on_frame: Callable[[Frame, FrameResult], None] | None = None) -> None:
        self.job: Job | None = None
        self.station: Station | None = None
        self.recorder: Recorder | None = None
        self.reader: LogReader | None = None
        self.trial_log: Recorder | None = None
        """During set-up, findings go to this scratch log instead of the real one."""
        self._on_frame = on_frame
        self._running: Job | None = None
        self._scratch = ExitStack()

    def watch(self, job: Job) -> None:
        """If the job's log cannot be opened, the present job goes on."""
        same_log = self.recorder and self.recorder.reader.folder == job.folder
        recorder, old = self.recorder if self.recorder and same_log else Recorder(job.folder), self.recorder
        self._stop_station()
        if old and not same_log:
            old.close()
        self.job, self.recorder, self.reader = job, recorder, recorder.reader
        self._start_station(job, recorder)
        remember_site(job.site_file)

    def switch(self, word: str | None, site: Path | None) -> None:
        site_file = SiteFile.load(site) if site else None
        self.watch(self.job.switched(word, site_file) if self.job else Job.of(word, site_file, None))

    def open_log(self, folder: Path) -> None:
        """A log that another program is writing can still be read."""
        try:
            self.recorder = Recorder(folder)
        except FolderInUseError:
            self.recorder = None
        self.reader = LogReader(folder)

    def writer(self) -> Recorder:
        if self.recorder is None:
            raise InputError("another Beltwatch is writing to this log; make the change in that one")
        return self.recorder

    def resplice(self, belt_id: int, start: Place, removed_m: float, inserted_m: float) -> None:
        job = (
            self.job
            if self.reader
            and self.job
            and any((belt.id, belt.name) == (belt_id, self.job.site_file.name) for belt in self.reader.belts())
            else None
        )
        if job and job.is_demo:
            raise InputError("the demo's belt cannot be re-spliced")
        if job and self.station:
            # Passes measured on the old belt must be in the log before it is changed.
            self._stop_station()
        try:
            layout = self.writer().submit(edits.resplice, belt_id, start, removed_m, inserted_m).result()
            if job and job.site_file.path:
                numbered = job.site_file.site.belt.numbered
                job = replace(
                    job,
                    site_file=job.site_file.changed(
                        belt={"numbers": layout.gaps} if numbered else {"length_m": layout.length_m}
                    ),
                )
                job.site_file.save()
        finally:
            if job:
                self.watch(job)

    def try_out(self, draft: SiteFile) -> None:
        """Runs a draft of the site, with an empty scratch log."""
        old_scratch, self._scratch = self._scratch, ExitStack()
        with old_scratch:
            folder = Path(self._scratch.enter_context(TemporaryDirectory(prefix="beltwatch-")))
            self.trial_log = self._scratch.enter_context(closing(Recorder(folder)))
            self._run(draft, self.trial_log)

    def end_trial(self, accepted: SiteFile | None) -> None:
        """Without an accepted draft, everything is as it was before the set-up."""
        job = self.job
        if accepted and self._running:
            if not self._running.is_demo:
                accepted = accepted if accepted.path else replace(accepted, path=_new_site_path(accepted.name))
                accepted.save()
            job = replace(
                self._running,
                site_file=accepted,
                data=job.data if job and job.is_demo == self._running.is_demo else None,
            )
        if (
            job
            and self.job
            and self._running
            and job.folder == self.job.folder
            and _same_camera(job.site_file, self._running.site_file, job.word)
        ):
            self.job = replace(job, source=self._running.source)
            self._run(job.site_file, self.recorder, job.word)
            remember_site(job.site_file)
        elif job:
            self.watch(job)
        else:
            self._stop_station()
        self.trial_log = None
        self._scratch.close()

    def close(self) -> None:
        self._stop_station()
        self._scratch.close()
        if self.recorder:
            self.recorder.close()

    def _run(self, site_file: SiteFile, recorder: Recorder | None, word: str | None = None) -> None:
        word, running = word or site_file.site.camera.source or "", self._running
        if (
            self.station
            and running
            and not self.station.failure
            and word == running.word
            and _same_camera(site_file, running.site_file, word)
        ):
            self._running = replace(running, site_file=site_file)
            self.station.configure(site_file, recorder)
        else:
            job = replace(Job.of(word, site_file, None), site_file=site_file)
            self._stop_station()
            self._start_station(job, recorder)

    def _start_station(self, job: Job, recorder: Recorder | None) -> None:
        self._running, self.station = job, Station(job.source, job.site_file, recorder, on_frame=self._on_frame)
        self.station.start()

    def _stop_station(self) -> None:
        station, self.station = self.station, None
        if station:
            station.stop()


def _same_camera(first: SiteFile, second: SiteFile, word: str) -> bool:
    """Whether both drive the camera of that SOURCE alike, so that it need not be opened again."""
    one, other = (
        (site.camera.source or word, site.basler, site.camera.line_scan) for site in (first.site, second.site)
    )
    return one == other


def _new_site_path(name: str) -> Path:
    path = home() / "sites" / (re.sub(r"[^\w-]+", "-", name).strip("-") + ".toml")
    if path.exists():
        raise InputError(f'a site named "{name}" already exists; choose another name in the first step')
    return path
