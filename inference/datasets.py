"""Labelled pictures on disk: COCO boxes and edge lines."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from inference.errors import InputError
from inference.pictures import picture_size, read_picture
from inference.types import Array, Box
from inference.words import tr


@dataclass(frozen=True, eq=False)
class BoxedPicture:
    file: Path
    scene: str
    boxes_xyxy: Array
    labels: tuple[str, ...]
    lines: Array | None = None
    """As in EdgedPicture."""
    whole: str | None = None
    """The class of the picture as a whole."""


@dataclass(frozen=True)
class EdgedPicture:
    file: Path
    scene: str
    lines: Array
    """Left then right edge, two (x, y) points each."""


def crops_of(item: BoxedPicture) -> list[tuple[Array, str]]:
    """Each box with its label, or the whole picture with its class."""
    picture = read_picture(item.file)
    if item.whole:
        return [(picture, item.whole)]
    boxes = np.column_stack([np.floor(item.boxes_xyxy[:, :2]), np.ceil(item.boxes_xyxy[:, 2:])]).astype(int)
    return [(picture[y0:y1, x0:x1].copy(), label) for (x0, y0, x1, y1), label in zip(boxes, item.labels, strict=True)]


def tiles_of(item: BoxedPicture, side_px: int = 64) -> list[tuple[Array, str]]:
    """Strip tiles with their verdicts: one on each box, and some that are clear of all boxes."""
    if item.whole:
        return crops_of(item)
    picture = read_picture(item.file)
    last = np.maximum(np.subtract(picture.shape[1::-1], side_px), 0)
    on_boxes = np.clip(item.boxes_xyxy.reshape(-1, 2, 2).mean(axis=1) - side_px / 2, 0, last)
    clear = [
        corner
        for corner in np.random.default_rng(0).uniform(0, 1, (12, 2)) * last
        if not ((corner < item.boxes_xyxy[:, 2:]) & (corner + side_px > item.boxes_xyxy[:, :2])).all(axis=1).any()
    ]
    return [
        (picture[int(y) : int(y) + side_px, int(x) : int(x) + side_px].copy(), verdict)
        for verdict, corners in (("defect", on_boxes), ("clean", clear))
        for x, y in corners
    ]


def clear_part(item: BoxedPicture) -> Box | None:
    """The wider side of the picture beside all its boxes, if that is a third of the picture or more."""
    width, height = picture_size(item.file)
    left, right = item.boxes_xyxy[:, 0].min(initial=width) - 12, item.boxes_xyxy[:, 2].max(initial=0) + 12
    x0, x1 = (0, float(left)) if left > width - right else (float(right), width)
    return (x0, 0, x1, height) if x1 - x0 >= width / 3 else None


def read_boxes(file: Path) -> list[BoxedPicture]:
    coco = _read_json(file)
    try:
        names = {category["id"]: category["name"] for category in coco["categories"]}
        marks = defaultdict(list)
        for mark in coco["annotations"]:
            marks[mark["image_id"]].append(mark)
        pictures = []
        for image in coco["images"]:
            boxes = np.array([mark["bbox"] for mark in marks[image["id"]]], np.float32).reshape(-1, 4)
            boxes[:, 2:] += boxes[:, :2]
            labels = tuple(names[mark["category_id"]] for mark in marks[image["id"]])
            scene = image.get("scene", image["file_name"])
            pictures.append(BoxedPicture(file.parent / image["file_name"], scene, boxes, labels))
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(tr("{file} is not a COCO box file: {cause!r}").format(file=file, cause=error)) from error
    return pictures


def read_edges(file: Path) -> list[EdgedPicture]:
    try:
        return [
            EdgedPicture(
                file.parent / item["file_name"],
                item["scene"],
                np.array([item["left"], item["right"]], np.float32).reshape(2, 2, 2),
            )
            for item in _read_json(file)
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(tr("{file} is not an edge label file: {cause!r}").format(file=file, cause=error)) from error


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(tr("{file} cannot be read: {cause}").format(file=file, cause=error.strerror)) from error
    except ValueError as error:
        raise InputError(tr("{file} is not JSON: {cause}").format(file=file, cause=error)) from error
