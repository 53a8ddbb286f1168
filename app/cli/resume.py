"""beltwatch, with no command"""

from argparse import Namespace

from app.program_log import keep_program_log
from app.station.workstation import Workstation
from widgets.application import run_window


def main(_: Namespace) -> int:
    keep_program_log()
    return run_window(Workstation.resume)
