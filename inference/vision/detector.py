"""Boxes from a CenterNet's maps."""

import cv2
import numpy as np

from inference.pictures import resized
from inference.types import Array, Box, Detection
from inference.vision.runtime import Model, sigmoid, softmax

STRIDE = 8
SIDE_UNIT_PX = 16
_MOST_BOXES = 40
_VOTING_SHARE = 0.25
_SAME_BOX_OVERLAP, _PART_OVERLAP = 0.45, 0.2
_PART_SHARE = 0.8
_WORTH_MORE_LOOKS = 0.6
"""Of the threshold."""
_VIEWS = (((1,), 0.8), ((0,), 1.2), ((0, 1), 1.0))
"""The flipped axes and the zoom of each further look."""
_SIDES_WHEN_FLIPPED = {(1,): [3, 2, 1, 4], (0,): [1, 4, 3, 2], (0, 1): [3, 4, 1, 2]}
"""Which maps then hold the left, top, right and bottom sides."""


def overlaps(box: Box | Array, others: Array) -> Array:
    """Intersection over union."""
    corners = np.asarray(box)
    shared = np.prod(
        np.maximum(np.minimum(corners[2:], others[:, 2:]) - np.maximum(corners[:2], others[:, :2]), 0), axis=1
    )
    areas = np.prod(others[:, 2:] - others[:, :2], axis=1) + np.prod(corners[2:] - corners[:2])
    return np.asarray(shared / (areas - shared + 1e-9))


class Detector:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.threshold = model.card.threshold

    def fitting_scale(self, picture: Array) -> float:
        """What brings the picture to the model's area."""
        return float(np.sqrt(np.prod(self.model.card.input_size) / np.prod(picture.shape[:2])))

    def maps(self, picture: Array, scale: float | None = None, careful: bool = False) -> Array:
        scale = scale or self.fitting_scale(picture)
        maps = self.model.run(_scaled(picture, scale))
        return self.with_more_looks(maps, picture, scale) if careful else maps

    def with_more_looks(self, first: Array, picture: Array, scale: float) -> Array:
        """Where anything stirs in the first maps, mirror images of other sizes are looked at, and all are averaged."""
        if sigmoid(first[0].max()) < _WORTH_MORE_LOOKS * self.threshold:
            return first
        views = [first]
        for axes, zoom in _VIEWS:
            maps = np.flip(self.model.run(np.flip(_scaled(picture, scale * zoom), axes)), np.add(axes, 1).tolist())
            views.append(self.stretched(maps[[0, *_SIDES_WHEN_FLIPPED[axes], *range(5, len(maps))]], views[0].shape))
        return merged(views, 1)

    def stretched(self, maps: Array, shape: tuple[int, ...]) -> Array:
        """As if the picture had been of the size that gives maps of that shape."""
        margin, stretch = self.model.card.side_margin_px / SIDE_UNIT_PX, np.divide(shape[:0:-1], maps.shape[:0:-1])
        sides = (np.exp(np.minimum(maps[1:5], 5)) - margin) * np.tile(stretch, 2)[:, None, None]
        maps[1:5] = np.log(np.maximum(sides + margin, 1e-2))
        return np.array([cv2.resize(part, shape[:0:-1]) for part in maps])

    def find(
        self, picture: Array, min_score: float | None = None, scale: float | None = None, careful: bool = True
    ) -> list[tuple[Detection, dict[str, float]]]:
        """Best first: each box under its likeliest class, with the chances of all classes."""
        return self.boxes(self.maps(picture, scale, careful), picture, min_score)

    def boxes(self, maps: Array, picture: Array, min_score: float | None) -> list[tuple[Detection, dict[str, float]]]:
        card, least = self.model.card, self.threshold if min_score is None else min_score
        return [
            (
                Detection(card.labels[classes.argmax()], score, box),
                dict(zip(card.labels, classes.tolist(), strict=True)),
            )
            for score, box, classes in decode(maps, picture.shape, least, card.side_margin_px)
        ]

    def detect(self, picture: Array, min_score: float | None = None, scale: float | None = None) -> list[Detection]:
        """Best first. Below the usual threshold, a box is also listed under its less likely classes."""
        found = self.find(picture, min_score, scale)
        if min_score is None or min_score >= self.threshold:
            return [seen for seen, _ in found]
        listed = [other for seen in found for other in with_lesser_classes(*seen) if other.score >= min_score]
        return sorted(listed, key=lambda seen: -seen.score)


def merged(views: list[Array], power: float) -> Array:
    """Sides and classes count by their view's heat. A `power` near 0 keeps only the heat that all views share."""
    heats = sigmoid(np.array(views)[:, :1]).clip(1e-6, 1 - 1e-6)
    maps: Array = np.multiply(views, heats).sum(axis=0) / heats.sum(axis=0)
    heat = (heats**power).mean(axis=0) ** (1 / power)
    maps[0] = np.log(heat / np.maximum(1 - heat, 1e-6))
    return maps


def _scaled(picture: Array, scale: float) -> Array:
    columns, rows = (min(max(round(side * scale / 32), 1), 64) * 32 for side in picture.shape[1::-1])
    return picture if (rows, columns) == picture.shape[:2] else resized(picture, columns, rows)


def with_lesser_classes(found: Detection, classes: dict[str, float]) -> list[Detection]:
    return [
        Detection(label, found.score * chance / classes[found.label], found.box_xyxy)
        for label, chance in classes.items()
    ]


def decode(maps: Array, shape: tuple[int, ...], min_score: float, margin_px: float) -> list[tuple[float, Box, Array]]:
    """Best first: each box's score, its place in the picture, and its classes' chances.

    Every warm cell may give a box, not only the peaks, because neighbouring defects share one hill of heat.
    """
    heat = sigmoid(maps[0])
    if heat.max() < min_score:
        return []
    rows, columns = np.nonzero(heat >= _VOTING_SHARE * max(min_score, 0.03))
    chances = heat[rows, columns]
    centres = np.stack([columns, rows, columns, rows], axis=1) + 0.5
    sides = np.exp(np.minimum(maps[1:5, rows, columns].T, 5)) * SIDE_UNIT_PX - margin_px
    boxes = centres + sides / STRIDE * (-1, -1, 1, 1)
    extent = np.array([shape[1], shape[0]] * 2)
    boxes = np.clip(boxes / (heat.shape[::-1] * 2), 0, 1) * extent
    classes = softmax(maps[5:, rows, columns])
    is_peak = (cv2.dilate(heat, np.ones((3, 3), np.uint8)) == heat)[rows, columns]
    scores = chances * (boxes[:, 2:] > boxes[:, :2] + 1e-3).all(axis=1)
    found: list[tuple[float, Box, Array]] = []
    while len(found) < _MOST_BOXES and scores.max(initial=0) >= max(min_score, 1e-6):
        best = scores.argmax()
        # Every cell that sees the same box has a vote on its sides and its class.
        votes = chances**2 * (overlaps(boxes[best], boxes) > 0.5) * (chances >= _VOTING_SHARE * chances[best])
        votes /= votes.sum()
        x0, y0, x1, y1 = (votes @ boxes).tolist()
        found.append((float(scores[best]), (x0, y0, x1, y1), classes @ votes))
        overlap = overlaps((x0, y0, x1, y1), boxes)
        # A slope of the same hill more often sees a part of this object than another one.
        scores = np.where(~is_peak & (overlap > _PART_OVERLAP), np.minimum(scores, _PART_SHARE * chances), scores)
        scores[overlap > _SAME_BOX_OVERLAP] = scores[best] = 0
    return found
