"""beltwatch doctor"""

import logging
from argparse import Namespace

from app.checkup import checks, support_bundle
from app.files import write_whole
from app.station.job import last_sites, usual_folder

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    sites, lines = options.site or last_sites(), []
    for good, text in checks(sites, options.data or usual_folder(demo=False)):
        lines.append(f"{'ok  ' if good else 'FAIL'}  {text}")
        print(lines[-1], flush=True)
    write_whole(options.out, support_bundle(lines, sites))
    _log.warning("the support bundle is %s; it holds no passwords and no pictures", options.out)
    return int(any(line.startswith("FAIL") for line in lines))
