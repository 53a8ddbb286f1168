"""beltwatch overview"""

from argparse import Namespace

from app.site import SiteFile
from inference.errors import InputError
from widgets.application import run_window


def main(options: Namespace) -> int:
    site_file = SiteFile.load(options.site)
    if not site_file.site.mqtt:
        raise InputError(f"{options.site} has no [mqtt] section to name a broker")
    return run_window(lambda workstation: workstation.listen([site_file]), options.seconds, options.screenshot)
