"""beltwatch run"""

import json
import logging
import signal
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing

from app.cli.results import frame_fields
from app.site import SiteFile
from app.station.job import Job
from app.station.snapshot import Status
from app.station.station import Station
from app.storage.recorder import Recorder
from inference.errors import InputError
from inference.types import Frame, FrameResult

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    if len(options.site) > 1:
        raise InputError("one run watches one site; start another run, with its own --data, for each further camera")
    if options.headless and options.screenshot:
        raise InputError("--screenshot needs the window, so leave out --headless")
    job = Job.of(options.source, SiteFile.load(options.site[0]) if options.site else None, options.data)
    with ExitStack() as stack:
        on_frame = None
        if options.frames:
            lines = stack.enter_context(options.frames.open("w", encoding="utf-8", buffering=1))

            def on_frame(frame: Frame, result: FrameResult) -> None:
                lines.write(json.dumps(frame_fields(frame, result, job.site_file.site.camera.turn_deg)) + "\n")

        if options.headless:
            return _run_headless(job, options.seconds, on_frame)
        from widgets.application import run_window

        return run_window(job, options.seconds, options.screenshot, on_frame)


def _run_headless(job: Job, seconds: float | None, on_frame: Callable[[Frame, FrameResult], None] | None) -> int:
    asked_to_end = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: asked_to_end.set())
    with closing(Recorder(job.folder)) as recorder:
        station = Station(job.source, job.site_file, recorder, paced=False, on_frame=on_frame)
        started_s, capture, told = time.monotonic(), station.capture, None
        station.start()
        try:
            while not asked_to_end.wait(0.02) and station.snapshot.status not in (Status.ENDED, Status.FAILED):
                if seconds is not None and time.monotonic() - started_s >= seconds:
                    break
                # A network camera may still be starting, but a plugged-in one that is absent is a mistake.
                if capture.problem and not capture.delivered and "://" not in job.word:
                    raise capture.problem
                if (problem := capture.problem and str(capture.problem)) != told:
                    _log.warning("%s", f"{problem}; trying again" if problem else f"{job.source.name} is sending")
                    told = problem
        finally:
            station.stop()
    if isinstance(failure := station.failure or (None if job.source.is_live else capture.problem), InputError):
        raise failure
    if capture.delivered:
        rate = (capture.delivered - capture.dropped) / (time.monotonic() - started_s)
        dropped = f", {capture.dropped} dropped" if capture.dropped else ""
        _log.warning(
            "%s: %d frames at %.0f frames/s%s; the log is in %s",
            job.source.name,
            capture.delivered,
            rate,
            dropped,
            job.folder,
        )
    return 1 if failure or recorder.problem else 0
