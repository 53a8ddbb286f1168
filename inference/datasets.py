"""Labelled pictures on disk: COCO boxes and edge lines."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from inference.errors import InputError
from inference.types import Array


@dataclass(frozen=True)
class BoxedPicture:
    file: Path
    scene: str
    boxes_xyxy: Array
    labels: tuple[str, ...]


@dataclass(frozen=True)
class EdgedPicture:
    file: Path
    scene: str
    lines: Array
    """Left then right edge, two (x, y) points each."""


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
        raise InputError(f"{file} is not a COCO box file: {error!r}") from error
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
        raise InputError(f"{file} is not an edge label file: {error!r}") from error


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"{file} is not JSON: {error}") from error
