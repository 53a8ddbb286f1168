"""beltwatch, with no command"""

from argparse import Namespace

from app.site import SiteFile
from app.station.job import Job, last_site
from inference.errors import InputError
from widgets.application import run_window


def main(_: Namespace) -> int:
    try:
        site = last_site()
        return run_window(Job.of(None, SiteFile.load(site) if site else None, None))
    except InputError as error:
        # Never the demo instead: on an unattended screen it could pass for the real belt.
        return run_window(None, problem=str(error))
