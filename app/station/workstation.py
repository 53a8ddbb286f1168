"""The belts that one program watches, their log and their links. Whatever changes them may wait."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.files import file_name_for, home
from app.plant.link import PlantLink
from app.plant.readings import Readings
from app.site import SiteFile
from app.station.job import Job, check_together, last_sites, remember_sites
from app.station.post import OnFrame, Post
from app.station.station import Station
from app.station.supervisor import Supervisor
from app.storage import edits
from app.storage.reader import LogReader
from app.storage.recorder import FolderInUseError, Recorder
from inference.errors import InputError
from inference.types import Place
from inference.words import tr
lazy from app.plant.mqtt import RemoteBelts


class Workstation:
    def __init__(self, on_frame: OnFrame | None = None, headless: bool = False) -> None:
        self.posts: list[Post] = []
        self.post: Post | None = None
        """The one that the window shows."""
        self.recorder: Recorder | None = None
        self.reader: LogReader | None = None
        self.link = PlantLink()
        self.problem: str | None = None
        """Why something that should have been resumed was not."""
        self._on_frame, self._headless = on_frame, headless
        self._supervisor: Supervisor | None = None
        self._listeners: list[SiteFile] = []
        self._changing = threading.RLock()

    @property
    def job(self) -> Job | None:
        return self.post.job if self.post else None

    @property
    def station(self) -> Station | None:
        return self.post.station if self.post else None

    def remote_belts(self) -> list[tuple[RemoteBelts, Readings]]:
        """Those of other stations, each with its broker."""
        local = {post.name for post in self.posts}
        return [(remote, belt) for remote in self.link.remotes for belt in remote.belts if belt.belt not in local]

    def resume(self) -> None:
        """Takes up the last sites, or with none the demo. A site that cannot be started does not stop the others."""
        jobs, problems = [], []
        for path in last_sites():
            try:
                jobs.append(Job.of(None, SiteFile.load(path), None))
            except InputError as error:
                problems.append(str(error))
        try:
            # Never the demo instead: on an unattended screen it could pass for the real belt.
            if jobs or not problems:
                self._watch(jobs or [Job.of(None, None, None)])
        except InputError as error:
            problems.append(str(error))
        self.problem = "; ".join(problems) or None

    def watch(self, *jobs: Job) -> None:
        """Makes these the belts that are watched. If their log cannot be opened, the present ones go on."""
        self._watch(jobs)
        self.problem = None
        if not self._headless:
            remember_sites([job.site_file for job in jobs])

    def _watch(self, jobs: Sequence[Job]) -> None:
        check_together(jobs)
        with self._changing:
            folder, shown = jobs[0].folder, self.posts.index(self.post) if self.post else 0
            if not self.recorder or self.recorder.reader.folder != folder:
                recorder = Recorder(folder)
                self.close()
                self.recorder, self.reader = recorder, recorder.reader
            # A replay never takes over a live belt's post, whose alarms and links are the plant's.
            wanted = [(job.site_file.name, job.is_replay) for job in jobs]
            kept = {post.name: post for post in self.posts if (post.name, post.job.is_replay) in wanted}
            for post in self.posts:
                if post.name not in kept:
                    post.close()
                    self.recorder.settle()
            self.posts = [
                kept.get(job.site_file.name) or Post(job, self.recorder, not self._headless, self._on_frame, len(jobs))
                for job in jobs
            ]
            self.post = self.posts[min(shown, len(jobs) - 1)]
            self._supervisor = self._supervisor or Supervisor(
                self.recorder, self.link, lambda: self.posts, self._change_models
            )
            try:
                outlets = [post.outlet(job.site_file) for post, job in zip(self.posts, jobs, strict=True)]
                self.link.serve(
                    outlets,
                    self.recorder,
                    [] if self._headless else [*self._listeners, *(job.site_file for job in jobs)],
                )
            finally:
                for post, job in zip(self.posts, jobs, strict=True):
                    if job is not post.job or not post.station:
                        post.take_up(job)

    def listen(self, site_files: Sequence[SiteFile]) -> None:
        """Shows the belts on those sites' brokers, without any camera."""
        self._listeners = list(site_files)
        self.link.serve([], None, self._listeners)

    def switch(self, word: str | None, site: Path | None, add: bool = False) -> None:
        """Gives the shown belt another source or site, or adds one beside it."""
        site_file = SiteFile.load(site) if site else None
        job = self.job.switched(word, site_file) if self.job else Job.of(word, site_file, None)
        if not add:
            self._replace(job)
            return
        # The demos make way for the first real belt.
        self.watch(*(post.job for post in self.posts if job.is_demo or not post.job.is_demo), job)
        self.post = self.posts[-1]

    def remove(self, post: Post) -> None:
        if len(self.posts) == 1:
            raise InputError(tr("the last belt cannot be removed; choose another source for it"))
        self.watch(*(other.job for other in self.posts if other is not post))

    def open_log(self, folder: Path) -> None:
        """A log that another program is writing can still be read."""
        try:
            self.recorder = Recorder(folder)
        except FolderInUseError:
            self.recorder = None
        self.reader = LogReader(folder)

    def writer(self) -> Recorder:
        if self.recorder is None:
            raise InputError(tr("another Beltwatch is writing to this log; make the change in that one"))
        return self.recorder

    def resplice(self, belt_id: int, start: Place, removed_m: float, inserted_m: float) -> None:
        names = [belt.name for belt in self.writer().reader.belts() if belt.id == belt_id]
        post = next((post for post in self.posts if post.name in names), None)
        if post and post.job.is_demo:
            raise InputError(tr("the demo's belt cannot be re-spliced"))
        with self._changing:
            if post:
                post.stop()  # passes measured on the old belt must be in the log before it is changed
            try:
                layout = self.writer().submit(edits.resplice, belt_id, start, removed_m, inserted_m).result()
                if post and (site_file := post.job.site_file).path:
                    numbered = site_file.site.belt.numbered
                    site_file = site_file.changed(
                        belt={"numbers": layout.gaps} if numbered else {"length_m": layout.length_m}
                    )
                    site_file.save()
                    post.job = replace(post.job, site_file=site_file)
            finally:
                if post:
                    post.take_up(post.job)

    def try_out(self, draft: SiteFile) -> None:
        with self._changing:
            if not self.post:
                self.watch(Job.of(None, None, None))
            if self.post:
                self.post.try_out(draft)

    def end_trial(self, accepted: SiteFile | None) -> None:
        """Without an accepted draft, everything is as it was before the set-up."""
        if not (post := self.post):
            return
        job = replace(post.job)  # a copy counts as a change, so the post takes it up afresh
        if accepted:
            job = replace(
                post.running, site_file=accepted, data=job.data if job.is_demo == post.running.is_demo else None
            )
            check_together([job if other is post else other.job for other in self.posts])
            if not job.is_demo:
                job = (
                    job
                    if accepted.path
                    else replace(job, site_file=replace(accepted, path=_new_site_path(accepted.name)))
                )
                job.site_file.save()
        self._replace(job)

    def close(self) -> None:
        supervisor, self._supervisor = self._supervisor, None
        posts, self.posts, self.post = self.posts, [], None
        if supervisor:
            supervisor.close()
        for post in posts:
            post.close()
        if self.recorder and posts:
            self.recorder.settle()  # so that the last events are there for the link to send
        self.link.close()
        if self.recorder:
            self.recorder.close()
            self.recorder = None

    def _replace(self, job: Job) -> None:
        self.watch(*([job if post is self.post else post.job for post in self.posts] or [job]))

    def _change_models(self, post: Post, saved: SiteFile) -> None:
        """Activating a model writes the site file, from this program or another."""
        site_file = post.job.site_file
        if saved.site.models != site_file.site.models and self._changing.acquire(timeout=5):
            try:
                if post in self.posts:
                    post.take_up(
                        replace(
                            post.job,
                            site_file=site_file.changed(
                                models=saved.site.models, earlier_models=saved.site.earlier_models
                            ),
                        )
                    )
            finally:
                self._changing.release()


def _new_site_path(name: str) -> Path:
    path = home() / "sites" / f"{file_name_for(name)}.toml"
    if path.exists():
        raise InputError(
            tr('a site named "{name}" already exists; choose another name in the first step').format(name=name)
        )
    return path
