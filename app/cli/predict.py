"""beltwatch predict"""

import json
import logging
from argparse import Namespace
from typing import Any

from app.cli.results import detection_fields, edge_fields, in_input_pixels
from app.files import write_whole
from app.site import SiteFile
from inference.drawing import draw_result
from inference.errors import InputError
from inference.pictures import encode_picture, masked, picture_files, read_picture, turned
from inference.progress import with_progress
from inference.types import Detection, FrameResult
from inference.vision.models import Models
from inference.vision.runtime import Compute
from inference.vision.steel import VERDICTS
from inference.vision.taught import TaughtFinder

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    site_file = SiteFile.load(options.site) if options.site else SiteFile()
    if missing := next((path for path in options.paths if not path.exists()), None):
        raise InputError(f"{missing} does not exist")
    files = [file for path in options.paths for file in (picture_files(path) if path.is_dir() else [path])]
    models, camera, status = (
        Models(Compute.shared_by(1, site_file.site.gpu), **site_file.model_folders()),
        site_file.site.camera,
        0,
    )
    edge_finder = TaughtFinder(models.edges, site_file.site.taught, site_file.site_pictures.taught)
    for file in with_progress(files):
        try:
            picture = read_picture(file)
        except InputError as error:
            _log.error("%s", error)
            status = 2
            continue
        fields: dict[str, Any]
        if options.model == "digits":
            reading = models.digits.read(picture, options.min_score)
            result = FrameResult(
                detections=(Detection(reading.text or "?", 1, (0, 0, picture.shape[1], len(picture))),)
            )
            fields = {"text": reading.text, "score": round(reading.score, 4)}
        elif options.model == "strip":
            chance = float(models.strip.chances(picture).max())
            defect = chance >= (models.strip.threshold if options.min_score is None else options.min_score)
            fields = {"verdict": VERDICTS[defect], "score": round(chance if defect else 1 - chance, 4)}
            result = FrameResult(detections=(Detection(fields["verdict"], 1, (0, 0, picture.shape[1], len(picture))),))
        else:
            upright = masked(turned(picture, camera.turn_deg), camera.masks)
            if options.model == "edges":
                result = in_input_pixels(FrameResult(edge_finder.find(upright)), upright.shape, camera.turn_deg)
                fields = edge_fields(result)
            else:
                result = FrameResult(detections=tuple(models.find_boxes(options.model, upright, options.min_score)))
                result = in_input_pixels(result, upright.shape, camera.turn_deg)
                fields = {"detections": [detection_fields(found) for found in result.detections]}
        print(json.dumps({"file": str(file), **fields}))
        if options.draw:
            write_whole(options.draw / f"{file.stem}-{options.model}.jpg", encode_picture(draw_result(picture, result)))
    return status
