"""Boxes from a CenterNet's maps."""

import cv2
import numpy as np

from inference.pictures import resized
from inference.types import Array, Box, Detection
from inference.vision.runtime import Model, sigmoid, softmax

STRIDE = 8
SIDE_UNIT_PX = 16
_MOST_PEAKS = 60
_VOTING_SHARE = 0.4
_SAME_BOX_OVERLAP = 0.4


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

    def maps(self, picture: Array, scale: float | None = None) -> Array:
        (height, width), scale = picture.shape[:2], scale or self.fitting_scale(picture)
        columns, rows = (int(np.clip(round(side * scale / 32), 1, 64)) * 32 for side in (width, height))
        return self.model.run(resized(picture, columns, rows))

    def find(
        self, picture: Array, min_score: float | None = None, scale: float | None = None
    ) -> list[tuple[Detection, dict[str, float]]]:
        """Best first: each box under its likeliest class, with the chances of all classes."""
        labels, least = self.model.card.labels, self.threshold if min_score is None else min_score
        return [
            (Detection(labels[classes.argmax()], score, box), dict(zip(labels, classes.tolist(), strict=True)))
            for score, box, classes in decode(
                self.maps(picture, scale), picture.shape, least, self.model.card.side_margin_px
            )
        ]

    def detect(self, picture: Array, min_score: float | None = None, scale: float | None = None) -> list[Detection]:
        """Best first. Below the usual threshold, a box is also listed under its less likely classes."""
        found = self.find(picture, min_score, scale)
        if min_score is None or min_score >= self.threshold:
            return [seen for seen, _ in found]
        listed = [other for seen in found for other in with_lesser_classes(*seen) if other.score >= min_score]
        return sorted(listed, key=lambda seen: -seen.score)


def with_lesser_classes(found: Detection, classes: dict[str, float]) -> list[Detection]:
    return [
        Detection(label, found.score * chance / classes[found.label], found.box_xyxy)
        for label, chance in classes.items()
    ]


def decode(maps: Array, shape: tuple[int, ...], min_score: float, margin_px: float) -> list[tuple[float, Box, Array]]:
    """For each peak of the heat map: its score, its box in the picture, and its classes' chances."""
    heat = sigmoid(maps[0])
    if heat.max() < min_score:
        return []
    rows, columns = np.nonzero(heat >= _VOTING_SHARE * max(min_score, 0.005))
    chances = heat[rows, columns]
    centres = np.stack([columns, rows, columns, rows], axis=1) + 0.5
    sides = np.exp(np.minimum(maps[1:5, rows, columns].T, 5)) * SIDE_UNIT_PX - margin_px
    boxes = centres + sides / STRIDE * (-1, -1, 1, 1)
    extent = np.array([shape[1], shape[0]] * 2)
    boxes = np.clip(boxes / (heat.shape[::-1] * 2), 0, 1) * extent
    classes = softmax(maps[5:, rows, columns])
    is_peak = (cv2.dilate(heat, np.ones((3, 3), np.uint8)) == heat)[rows, columns] & (chances >= min_score)
    taken, found = np.zeros(len(boxes), bool), []
    for peak in sorted(np.flatnonzero(is_peak), key=lambda index: -chances[index])[:_MOST_PEAKS]:
        if taken[peak]:
            continue
        overlap = overlaps(boxes[peak], boxes)
        taken |= overlap > _SAME_BOX_OVERLAP
        # Every cell that sees the same box has a vote on its sides and its class.
        votes = chances**2 * (overlap > 0.5) * (chances >= _VOTING_SHARE * chances[peak])
        if not votes.any():
            continue  # a box with no area
        votes /= votes.sum()
        x0, y0, x1, y1 = (votes @ boxes).tolist()
        found.append((float(chances[peak]), (x0, y0, x1, y1), classes @ votes))
    return found
