"""beltwatch restore"""

import logging
from argparse import Namespace

from app.station.job import usual_folder
from app.storage.backup import restore

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    folder = options.data or usual_folder(demo=False)
    restore(options.file, folder)
    _log.warning("%s is restored; any log that was there lies in its replaced-* folder", folder)
    return 0
