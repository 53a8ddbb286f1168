"""Watches what a station cannot watch itself: its own stall, the disk, the log, the link and its site file."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.alarms.board import Detail
from app.plant.link import PlantLink
from app.site import SiteFile
from app.station.housekeeping import Housekeeping
from app.station.post import Post
from app.station.snapshot import Status
from app.storage.recorder import Recorder
from inference.errors import InputError

_log = logging.getLogger(__name__)
_STALLED_S, _STALLED_AT_START_S = 5.0, 15.0


class Supervisor:
    def __init__(
        self,
        recorder: Recorder,
        link: PlantLink,
        posts: Callable[[], list[Post]],
        change_models: Callable[[Post, SiteFile], None],
    ) -> None:
        self._recorder, self._link, self._posts, self._change_models = recorder, link, posts, change_models
        self._housekeeping = Housekeeping(recorder)
        self._told_damaged: Path | None = None
        self._site_stamps: dict[Path, int] = {}
        self._stopping = threading.Event()
        # The chores wait for the disk, which the alarms must never do.
        self._threads = [
            threading.Thread(target=self._repeat, args=(work, pause_s), name="supervise", daemon=True)
            for work, pause_s in ((self._raise_alarms, 0.25), (self._do_chores, 0.5))
        ]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(10)

    def _repeat(self, work: Callable[[list[Post]], None], pause_s: float) -> None:
        told = None
        while not self._stopping.wait(pause_s):
            try:
                if posts := self._posts():
                    work(posts)
            except Exception as error:
                if str(error) != told:
                    _log.error("%s", error, exc_info=not isinstance(error, InputError | OSError))
                told = str(error)

    def _raise_alarms(self, posts: list[Post]) -> None:
        recorder = self._recorder
        # What concerns the whole PC is one alarm, on the first belt.
        shared = {"disk_low": Detail()} if self._housekeeping.is_low else {}
        if recorder.problem:
            shared["log_unwritable"] = Detail(cause=recorder.problem)
        if recorder.damaged != self._told_damaged:
            self._told_damaged = recorder.damaged
            posts[0].alarms.occur("log_damaged", Detail(cause=str(recorder.damaged)))
        for post in posts:
            holding, snapshot = dict(shared) if post is posts[0] else {}, post.snapshot
            limit_s = _STALLED_AT_START_S if snapshot.status is Status.STARTING else _STALLED_S
            if post.silent_s() > limit_s and not post.trial_log:
                holding["stalled"] = Detail(cause=snapshot.problem)
            if problem := self._link.problem(post.name):
                holding["link_down"] = Detail(cause=problem)
            post.alarms.supervise(holding)

    def _do_chores(self, posts: list[Post]) -> None:
        self._recorder.record([])
        self._recorder.take_up_restored()
        for post in posts:
            if (path := post.job.site_file.path) and not post.trial_log:
                with suppress(OSError):
                    stamp = path.stat().st_mtime_ns
                    earlier, self._site_stamps[path] = self._site_stamps.get(path), stamp
                    if stamp != earlier:
                        self._change_models(post, SiteFile.load(path))
        self._housekeeping.step([post.job.site_file for post in posts])
