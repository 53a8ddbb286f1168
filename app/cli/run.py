"""beltwatch run"""

import json
import threading
from argparse import Namespace
from contextlib import ExitStack

from app.cli.headless import run_headless
from app.cli.results import frame_fields
from app.program_log import keep_program_log
from app.site import SiteFile
from app.station.job import Job
from app.station.snapshot import Snapshot
from inference.errors import InputError
lazy from widgets.application import run_window


def main(options: Namespace) -> int:
    if options.headless and options.screenshot:
        raise InputError("--screenshot needs the window, so leave out --headless")
    jobs = Job.several(options.source, options.site, options.data)
    keep_program_log()
    with ExitStack() as stack:
        on_frame = None
        if options.frames:
            lines, guard = (
                stack.enter_context(options.frames.open("w", encoding="utf-8", buffering=1)),
                threading.Lock(),
            )

            def on_frame(site_file: SiteFile, snapshot: Snapshot) -> None:
                line = json.dumps(frame_fields(site_file, snapshot))
                with guard:
                    lines.write(line + "\n")

        if options.headless:
            return run_headless(jobs, options.seconds, on_frame)
        return run_window(lambda workstation: workstation.watch(*jobs), options.seconds, options.screenshot, on_frame)
