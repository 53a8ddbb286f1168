"""What the formats share: finding a label file's picture, checking its boxes, and edges as diagonals."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

import numpy as np

from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.pictures import PICTURE_SUFFIXES
from inference.types import DAMAGE_LABELS, FOREIGN_LABELS, SPLICE, STEEL_LABELS, Box
from inference.words import tr

Mark = tuple[str, Box]
EDGE_LABELS = ("left_edge", "right_edge")
_LONGEST_LABEL = 60


def _bare(label: str) -> str:
    return re.sub(r"[\s_-]", "", label)


_SPELLINGS = {_bare(label): label for label in (*DAMAGE_LABELS, SPLICE, *FOREIGN_LABELS, *STEEL_LABELS, *EDGE_LABELS)}
_SPELLINGS["impactdamage"] = "impact"


@dataclass
class LabelSet:
    pictures: list[BoxedPicture] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Each names a file and a cause. A picture with a bad label is left out whole, or it would teach a miss."""

    @contextmanager
    def reading(self, where: object) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.problems.append(str(error) if str(where) in str(error) else f"{where}: {error}")


class PictureIndex:
    """Finds pictures by name, whatever the letter case, the folder or the path that a label file gives."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files = [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES]
        self._by_stem = defaultdict(list)
        for file in self.files:
            self._by_stem[file.stem.lower()].append(file)

    def has(self, label_file: Path) -> bool:
        return label_file.stem.lower() in self._by_stem

    def find(self, label_file: Path, named: str | None = None) -> Path | None:
        path = PureWindowsPath(named or label_file.name)
        hints = {part.lower() for part in (*label_file.parts, *path.parts)}

        def nearness(file: Path) -> int:
            return sum(part.lower() in hints for part in file.parts)

        files = sorted(self._by_stem.get(path.stem.lower(), ()), key=nearness, reverse=True)
        if len(files) > 1 and nearness(files[0]) == nearness(files[1]):
            raise InputError(tr("it could belong to {files} or to {files2}").format(files=files[0], files2=files[1]))
        return files[0] if files else None


def class_name(text: object) -> str:
    """In lower case, and in Beltwatch's spelling if it is one of its classes."""
    name = "" if text is None else " ".join(str(text).lower().strip("\0").split())
    if not 0 < len(name) <= _LONGEST_LABEL:
        raise InputError(
            tr("a class needs a name of up to {longest_label} characters").format(longest_label=_LONGEST_LABEL)
        )
    return _SPELLINGS.get(_bare(name), name)


def number(text: object) -> float:
    try:
        if math.isfinite(value := float(str(text).strip().replace(",", "."))):
            return value
    except ValueError:
        pass
    raise InputError(tr('"{text}" is not a number').format(text=str(text)[:30]))


def labelled(file: Path, size: tuple[int, int], marks: Iterable[Mark], scene: str = "") -> BoxedPicture:
    boxes, labels, edges = [], [], {}
    for label, box in marks:
        corners = np.sort(np.reshape(box, (2, 2)), axis=0)
        (x0, y0), (x1, y1) = inside = np.clip(corners, 0, size)
        if y1 <= y0 or (x1 <= x0 and label not in EDGE_LABELS):
            raise InputError(tr("a box of {label} is empty, or lies outside the picture").format(label=label))
        if label in edges:
            raise InputError(tr("it has more than one {label}").format(label=label))
        if label in EDGE_LABELS:
            # The left edge runs from its box's top right corner, and the right edge from the top left.
            (x0, y0), (x1, y1) = corners
            edges[label] = [(x1, y0), (x0, y1)] if label == EDGE_LABELS[0] else [(x0, y0), (x1, y1)]
        else:
            boxes.append(inside.ravel())
            labels.append(label)
    if len(edges) == 1:
        raise InputError(tr("it has one edge of the belt, but not the other"))
    lines = np.array([edges[label] for label in EDGE_LABELS], np.float32) if edges else None
    return BoxedPicture(file, scene, np.array(boxes, np.float32).reshape(-1, 4), tuple(labels), lines)


def marks_of(item: BoxedPicture, exact_edges: bool = False) -> list[Mark]:
    """Unless the format keeps `exact_edges` beside the boxes, an edge that leans the wrong way cannot be written."""
    marks: list[Mark] = [
        (label, (x0, y0, x1, y1)) for label, (x0, y0, x1, y1) in zip(item.labels, item.boxes_xyxy.tolist(), strict=True)
    ]
    for label, outwards, line in zip(EDGE_LABELS, (-1, 1), () if item.lines is None else item.lines, strict=False):
        (top_x, top_y), (bottom_x, bottom_y) = line[np.argsort(line[:, 1])].tolist()
        if (bottom_x - top_x) * outwards < -2 and not exact_edges:
            raise InputError(tr("an edge leans inwards, which a box's diagonal cannot show; export it as COCO"))
        marks.append((label, (min(top_x, bottom_x), top_y, max(top_x, bottom_x), bottom_y)))
    return marks
