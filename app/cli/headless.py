"""Runs stations without a window, and tells a service manager how it went."""

import faulthandler
import logging
import os
import signal
import threading
import time
from collections.abc import Sequence
from contextlib import closing

from app.cameras.source import Seekable
from app.station.job import Job
from app.station.post import OnFrame, Post
from app.station.snapshot import Status
from app.station.workstation import Workstation
from inference.errors import InputError
from inference.progress import tqdm

HUNG_S = 20.0
_log = logging.getLogger(__name__)


def run_headless(jobs: Sequence[Job], seconds: float | None, on_frame: OnFrame | None) -> int:
    asked_to_end = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: asked_to_end.set())
    with closing(Workstation(on_frame, headless=True)) as workstation:
        workstation.watch(*jobs)
        started_s, posts, recorder = time.monotonic(), workstation.posts, workstation.writer()
        told: dict[Post, str | None] = dict.fromkeys(posts)
        total_s = sum(job.source.duration_s for job in jobs if isinstance(job.source, Seekable))
        with tqdm(total=round(total_s), unit="s", delay=3, leave=False, disable=None if total_s else True) as progress:
            while not asked_to_end.wait(0.05) and not all(map(_has_ended, posts)):
                # A library that hangs while it holds the interpreter would stop this loop too.
                faulthandler.dump_traceback_later(3 * HUNG_S, exit=True)
                if seconds is not None and time.monotonic() - started_s >= seconds:
                    break
                for post in posts:
                    told[post] = _check(post, told[post], alone=len(posts) == 1)
                if recorder.stuck_s > 3 * HUNG_S:
                    _give_up("the log's writer hangs")
                progress.update(
                    round(sum(frame.time_s for post in posts if (frame := post.snapshot.frame))) - progress.n
                )
        stations, elapsed_s = [post.station for post in posts if post.station], time.monotonic() - started_s
    faulthandler.cancel_dump_traceback_later()
    failures = [
        station.failure or (None if station.capture.source.is_live else station.capture.problem) for station in stations
    ]
    if mistake := next((failure for failure in failures if isinstance(failure, InputError)), None):
        raise mistake
    for capture in (station.capture for station in stations if station.capture.delivered):
        rate, dropped = (
            (capture.delivered - capture.dropped) / elapsed_s,
            f", {capture.dropped} dropped" * bool(capture.dropped),
        )
        _log.warning(
            "%s: %d frames at %.0f frames/s%s; the log is in %s",
            capture.source.name,
            capture.delivered,
            rate,
            dropped,
            jobs[0].folder,
        )
    return 1 if any(failures) or recorder.problem else 0


def _has_ended(post: Post) -> bool:
    return not post.job.source.is_live and post.snapshot.status in (Status.ENDED, Status.FAILED)


def _check(post: Post, told: str | None, alone: bool) -> str | None:
    """Returns the problem that has now been told."""
    if not (station := post.station):
        return told
    capture, failure = station.capture, station.failure
    problem = failure or capture.problem
    # A network camera may still be starting, but a plugged-in one that is absent is a mistake.
    if alone and isinstance(problem, InputError) and not capture.delivered and (failure or "://" not in post.job.word):
        raise problem
    # What keeps failing is tried again, and is no reason to take the other cameras down.
    if (alone or not failure) and max(post.silent_s(), capture.stuck_s / 2) > HUNG_S:
        _give_up(f"the analysis of {post.name} hangs")
    if (text := str(problem) if problem else None) != told and capture.source.is_live:
        _log.warning("%s", f"{text}; trying again" if text else f"{capture.source.name} is sending")
    return text


def _give_up(cause: str) -> None:
    """An orderly end would wait for the thread that hangs. What is committed is safe."""
    _log.error("%s; ending, for the service manager to start it again", cause)
    os._exit(3)
