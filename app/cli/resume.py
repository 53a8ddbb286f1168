"""beltwatch, with no command"""

from argparse import Namespace

from app.program_log import keep_program_log
from app.station.job import Job, last_sites
from widgets.application import run_window


def main(_: Namespace) -> int:
    keep_program_log()
    # A problem is shown, never the demo instead: on an unattended screen that could pass for the real belt.
    return run_window(lambda workstation: workstation.watch(*Job.several(None, last_sites(), None)), show_problem=True)
