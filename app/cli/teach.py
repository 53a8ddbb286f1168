"""beltwatch teach"""

import math
from argparse import Namespace

from app.site import SiteFile
from app.station.setup import with_lesson
from inference.errors import InputError
from inference.pictures import read_picture, turned, turned_point
from inference.types import Edges, Line


def main(options: Namespace) -> int:
    site_file = SiteFile.load(options.site) if options.site.exists() else SiteFile(path=options.site)
    picture, turn_deg = read_picture(options.picture), site_file.site.camera.turn_deg
    lines = []
    for side in ("left", "right"):
        try:
            x0, y0, x1, y1 = map(float, getattr(options, side).split(","))
            if not math.isfinite(x0 + y0 + x1 + y1):
                raise ValueError
        except ValueError:
            raise InputError(f"--{side} needs four numbers: X,Y,X,Y") from None
        lines.append(Line.through(*(turned_point(point, picture.shape, turn_deg) for point in ((x0, y0), (x1, y1)))))
    with_lesson(site_file, turned(picture, turn_deg), Edges(lines[0], lines[1])).save()
    return 0
