"""An old model and a new one on a site's validation pictures, and the files of a training run."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ValidationError

from inference.datasets import BoxedPicture, crops_of, tiles_of
from inference.errors import InputError
from inference.pictures import read_picture
from inference.types import SPLICE, Array, Detection, Edges, FrameResult, Line
from inference.vision.detector import overlaps
from inference.vision.models import Models
from inference.vision.steel import VERDICTS
from inference.words import tr

CHECKPOINT_FILE, PROGRESS_FILE, COMPARISON_FILE = "checkpoint.pt", "progress.jsonl", "comparison.json"
_SAME_THING = 0.3
_EDGE_MISS_PERCENT = 1.0


class Seen(BaseModel):
    """What is on a picture, by its labels or by a model."""

    boxes: tuple[Detection, ...] = ()
    edges: Edges | None = None
    errors: int = 0

    @classmethod
    def labelled(cls, item: BoxedPicture) -> Seen:
        boxes = (
            Detection(label, 1, tuple(box)) for label, box in zip(item.labels, item.boxes_xyxy.tolist(), strict=True)
        )
        lines = (
            []
            if item.lines is None
            else [Line.through(tuple(first), tuple(second)) for first, second in item.lines.tolist()]
        )
        return cls(boxes=tuple(boxes), edges=Edges(lines[0], lines[1]) if lines else None)

    @property
    def result(self) -> FrameResult:
        return FrameResult(self.edges, detections=self.boxes)


class Compared(BaseModel):
    file: Path
    truth: Seen
    old: Seen
    new: Seen


class Comparison(BaseModel):
    pictures: list[Compared]

    @classmethod
    def of(cls, name: str, old: Models, new: Models, items: Sequence[BoxedPicture]) -> Comparison:
        """The pictures on which they differ most come first."""
        pictures = [
            Compared(
                file=item.file.resolve(),
                truth=Seen.labelled(item),
                old=judge(name, old, item),
                new=judge(name, new, item),
            )
            for item in items
        ]
        return cls(pictures=sorted(pictures, key=lambda picture: -abs(picture.new.errors - picture.old.errors)))

    @classmethod
    def read(cls, bundle: Path) -> Comparison | None:
        file = bundle / COMPARISON_FILE
        try:
            return cls.model_validate_json(file.read_bytes()) if file.exists() else None
        except ValidationError as error:
            raise InputError(tr("{file} is damaged").format(file=file)) from error

    @property
    def old_errors(self) -> int:
        return sum(picture.old.errors for picture in self.pictures)

    @property
    def new_errors(self) -> int:
        return sum(picture.new.errors for picture in self.pictures)

    @property
    def is_worse(self) -> bool:
        return self.new_errors > self.old_errors


def judge(name: str, models: Models, item: BoxedPicture) -> Seen:
    """An error is a missed or a false box, edges that are out, a misread number or a wrong verdict."""
    picture = read_picture(item.file)
    height, width = picture.shape[:2]
    if name == "edges":
        edges = models.edges.find(picture)
        right = (
            edges is None if item.lines is None else edge_miss_percent(edges, item.lines, width) <= _EDGE_MISS_PERCENT
        )
        return Seen(edges=edges, errors=not right)
    if name == "strip":
        wrong = sum(
            (models.strip.chances(tile).max() >= models.strip.threshold) != VERDICTS.index(verdict)
            for tile, verdict in tiles_of(item)
        )
        verdict = VERDICTS[bool(models.strip.chances(picture).max() >= models.strip.threshold)]
        return Seen(boxes=(Detection(verdict, 1, (0, 0, width, height)),), errors=int(wrong))
    if name == "digits":
        readings = [(models.digits.read(crop).text or "?", text) for crop, text in crops_of(item)]
        places = item.boxes_xyxy.tolist() or [(0, 0, width, height)]
        boxes = (Detection(read, 1, tuple(box)) for (read, _), box in zip(readings, places, strict=False))
        return Seen(boxes=tuple(boxes), errors=sum(read != text for read, text in readings))
    found = [seen for seen in models.find_boxes(name, picture) if seen.label != SPLICE or SPLICE in item.labels]
    unfound, false = item.boxes_xyxy, 0
    for seen in found:
        fits = overlaps(seen.box_xyxy, unfound)
        if fits.max(initial=0) >= _SAME_THING:
            unfound = np.delete(unfound, fits.argmax(), axis=0)
        else:
            false += 1
    return Seen(boxes=tuple(found), errors=len(unfound) + false)


def edge_miss_percent(edges: Edges | None, lines: Array, picture_width: int) -> float:
    """Sideways, at the labelled ends of both edges."""
    if edges is None:
        return 100.0
    sideways = [
        line.x_at(truth[:, 1]) - truth[:, 0] for line, truth in zip((edges.left, edges.right), lines, strict=True)
    ]
    return 100 * float(np.abs(sideways).mean()) / picture_width
