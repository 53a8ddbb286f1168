"""beltwatch backup"""

import logging
from argparse import Namespace

from app.files import file_name_for
from app.site import SiteFile
from app.station.job import last_sites, usual_folder
from app.storage.backup import back_up

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    parts: dict[str, bytes] = {}
    for path in options.site or ([] if options.data else last_sites()):
        site_file = SiteFile.load(path)
        parts |= {f"{file_name_for(site_file.name)}/{name}": content for name, content in site_file.exported().items()}
    count = back_up(options.data or usual_folder(demo=False), options.file, parts)
    _log.warning(
        "%s holds the log and %d pictures%s",
        options.file,
        count,
        ", and the sites without their passwords" * bool(parts),
    )
    return 0
