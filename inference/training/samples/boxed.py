"""A picture with boxes, and the geometry that moves both together."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import BoxedPicture
from inference.training.samples.materials import cached_picture
from inference.types import Array, Box


@dataclass
class Sample:
    picture: Array
    marks: list[tuple[str, Box]] = field(default_factory=list)

    def narrowed(self, width: int) -> Sample:
        left = (self.picture.shape[1] - width) // 2
        boxes = [np.subtract(box, (left, 0, left, 0)) for _, box in self.marks]
        return clipped(self.picture[:, left : left + width], [label for label, _ in self.marks], boxes)

    def is_free(self, box: Box) -> bool:
        return not any(
            box[0] < x1 and x0 < box[2] and box[1] < y1 and y0 < box[3] for _, (x0, y0, x1, y1) in self.marks
        )


def zoomed(rng: Generator, item: BoxedPicture, width: int, height: int, zoom: float, stretch: float = 0.12) -> Sample:
    """A cut near one of the boxes. At a zoom of 1 its longer side spans the picture's."""
    size = np.array([width, height])
    picture, shrink = cached_picture(item.file)
    boxes, extent = item.boxes_xyxy * shrink, np.array(picture.shape[1::-1])
    scale = size.max() / extent.max() * zoom * np.exp(rng.normal(0, stretch, 2))
    if scale.max() < 0.52:
        picture, boxes, extent, scale = cv2.resize(picture, None, fx=0.5, fy=0.5), boxes / 2, extent / 2, scale * 2
    slack = size - extent * scale
    offset = slack * rng.random(2)
    if len(boxes) and rng.random() < 0.8:
        target = boxes[rng.integers(len(boxes))].reshape(2, 2).mean(axis=0) * scale
        offset = np.clip(size * rng.uniform(0.25, 0.75, 2) - target, np.minimum(slack, 0), np.maximum(slack, 0))
    move = np.array([[scale[0], 0, offset[0]], [0, scale[1], offset[1]]])
    cut = cv2.warpAffine(
        picture, move, (width, height), borderValue=(picture[::16, ::16].mean() * rng.uniform(0.5, 1.2),) * 3
    )
    return clipped(cut, item.labels, boxes * np.tile(scale, 2) + np.tile(offset, 2))


def clipped(picture: Array, labels: Iterable[str], boxes: Iterable[Array]) -> Sample:
    sample = Sample(picture)
    for label, whole in zip(labels, boxes, strict=True):
        x0, y0, x1, y1 = np.clip(whole, 0, picture.shape[1::-1] * 2).tolist()
        if min(x1 - x0, y1 - y0) > 1.5 and (x1 - x0) * (y1 - y0) > 0.12 * np.prod(whole[2:] - whole[:2]):
            sample.marks.append((label, (x0, y0, x1, y1)))
    return sample


def turned(rng: Generator, sample: Sample, chance_sideways: float = 0.5) -> Sample:
    """One of the eight flips and quarter turns."""
    picture, marks = sample.picture, sample.marks
    if rng.random() < chance_sideways:
        picture, marks = cv2.transpose(picture), [(label, (y0, x0, y1, x1)) for label, (x0, y0, x1, y1) in marks]
    height, width = picture.shape[:2]
    if rng.random() < 0.5:
        picture, marks = (
            cv2.flip(picture, 1),
            [(label, (width - x1, y0, width - x0, y1)) for label, (x0, y0, x1, y1) in marks],
        )
    if rng.random() < 0.5:
        picture, marks = (
            cv2.flip(picture, 0),
            [(label, (x0, height - y1, x1, height - y0)) for label, (x0, y0, x1, y1) in marks],
        )
    return Sample(picture, marks)
