"""beltwatch locate"""

from argparse import Namespace

from app.station.job import usual_folder
from app.storage.database import LOG_FILE, stored_format
from inference.errors import InputError
from widgets.application import run_window


def main(options: Namespace) -> int:
    folder = options.data or usual_folder(demo=False)
    if not stored_format(folder / LOG_FILE):
        raise InputError(f"{folder} holds no log")
    return run_window(lambda workstation: workstation.open_log(folder))
