"""COCO: one JSON file for all pictures. Beltwatch adds a picture's `scene`, `edges` and `class`."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from app.files import read_text
from app.teaching.formats.common import EDGE_LABELS, LabelSet, PictureIndex, class_name, labelled, marks_of, number
from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.pictures import picture_size
from inference.progress import with_progress
from inference.words import tr

_LARGEST_MB = 200


def read_coco(files: Iterable[Path], index: PictureIndex) -> LabelSet:
    found = LabelSet()
    for file in files:
        with found.reading(file):
            try:
                coco = json.loads(
                    read_text(file, _LARGEST_MB),
                    object_hook=lambda part: {key.lower(): value for key, value in part.items()},
                )
                names = {str(category["id"]): class_name(category["name"]) for category in coco["categories"]}
                marks, images = (
                    defaultdict(list),
                    [(str(image["id"]), str(image["file_name"]), image) for image in coco["images"]],
                )
                for mark in coco["annotations"]:
                    marks[str(mark["image_id"])].append(mark)
            except (ValueError, RecursionError) as error:
                raise InputError(tr("it is not valid JSON: {cause}").format(cause=error)) from error
            except (KeyError, TypeError) as error:
                raise InputError(tr("it is not a COCO file: {cause!r}").format(cause=error)) from error
            for image_id, name, image in with_progress(images):
                with found.reading(f"{file}, {name}"):
                    found.pictures.append(_picture(index.find(file, name), image, marks[image_id], names))
    return found


def _picture(
    file: Path | None, image: dict[str, Any], marks: list[dict[str, Any]], names: dict[str, str]
) -> BoxedPicture:
    if file is None:
        raise InputError(tr("its picture is missing"))
    boxes, size = [], picture_size(file)
    try:
        for mark in marks:
            x, y, width, height = map(number, mark["bbox"])
            if (label := names[str(mark["category_id"])]) not in EDGE_LABELS or "edges" not in image:
                boxes.append((label, (x, y, x + width, y + height)))
        item = labelled(file, size, boxes, str(image.get("scene", "")))
        lines = np.array(image["edges"], np.float32).reshape(2, 2, 2) if "edges" in image else item.lines
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(tr("a label is incomplete: {cause!r}").format(cause=error)) from error
    return replace(item, lines=lines, whole=class_name(image["class"]) if "class" in image else None)


def coco_file(entries: Iterable[tuple[str, tuple[int, int], BoxedPicture]]) -> bytes:
    """From each picture's name, size and labels."""
    images: list[dict[str, object]] = []
    annotations: list[dict[str, object]] = []
    categories: dict[str, int] = {}
    for image_id, (name, (width, height), item) in enumerate(entries, 1):
        extras = {
            "scene": item.scene,
            "class": item.whole,
            "edges": item.lines is not None and item.lines.astype(float).round(1).tolist(),
        }
        images.append(
            {"id": image_id, "file_name": name, "width": width, "height": height}
            | {key: value for key, value in extras.items() if value}
        )
        for label, (x0, y0, x1, y1) in marks_of(item, exact_edges=True):
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image_id,
                    "category_id": categories.setdefault(label, len(categories) + 1),
                    "bbox": [round(value, 2) for value in (x0, y0, x1 - x0, y1 - y0)],
                    "area": round((x1 - x0) * (y1 - y0), 2),
                    "iscrowd": 0,
                }
            )
    listed = [{"id": category_id, "name": name} for name, category_id in categories.items()]
    return json.dumps({"images": images, "annotations": annotations, "categories": listed}).encode()
