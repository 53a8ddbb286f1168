"""Finds damage: a fast network proposes, and a large one gives a second opinion on the few candidates."""

import math
from dataclasses import replace

import cv2
import numpy as np

from inference.pictures import resized
from inference.types import SPLICE, Array, Box, Detection
from inference.vision.detector import Detector, merged, overlaps, with_lesser_classes
from inference.vision.runtime import Model, sigmoid

WHOLE_PX = 256
_MOST_OPINIONS = 8
_WORTH_AN_OPINION = 0.07
_UNASKED = 0.03
_WORTH_A_CAREFUL_LOOK = 0.12
_SMALL, _LARGE = 0.1, 0.3
_SAME_DAMAGE = 0.45
_AGREEMENT_POWER = 0.1


def opinion_crop(picture: Array, box_xyxy: Box, side_px: int) -> Array:
    """The box with some rubber round it, as a square."""
    corners = np.reshape(box_xyxy, (2, 2))
    size = corners[1] - corners[0]
    size = np.maximum(1.6 * size, max(0.55 * size.max(), 0.12 * math.sqrt(picture.shape[0] * picture.shape[1])))
    to_picture = np.column_stack([np.diag(size / (2 * side_px)), corners.mean(axis=0) - size / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(picture, to_picture, (2 * side_px,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(large, (side_px, side_px))


class DamageFinder:
    """A damage's score is the geometric mean of the two networks' scores, lowered a little if it is small."""

    def __init__(self, detector: Detector, opinion: Model) -> None:
        self.detector, self.opinion = detector, opinion
        self.threshold = opinion.card.threshold

    def propose(self, flat: Array) -> list[Detection]:
        """The fast network's candidates on a flattened belt, best first. The looks of a pass stand in for mirroring."""
        return [found for found, _ in self.detector.find(flat, scale=1, careful=False)]

    def judged(self, picture: Array, found: Detection, zoom: int = 1) -> Detection:
        """With its final score. The picture is `zoom` times the size of the one it was found in."""
        if found.label == SPLICE:
            return found
        x0, y0, x1, y1 = (zoom * value for value in found.box_xyxy)
        crop = opinion_crop(picture, (x0, y0, x1, y1), self.opinion.card.input_size[0])
        chance = float(sigmoid(self.opinion.run(crop).flat[-1]))
        return _scored(found, max(chance, self.detector.model.card.opinion_floor), zoom * _size(found, picture))

    def find(self, picture: Array, min_score: float | None = None) -> list[Detection]:
        """Best first. Below the usual threshold, a box is also listed under its less likely classes."""
        least, detector = self.threshold if min_score is None else min_score, self.detector
        candidates = [
            (self.judged(picture, found), classes)
            if rank < _MOST_OPINIONS and found.score >= _WORTH_AN_OPINION
            else (_scored(found, _UNASKED, _size(found, picture)), classes)
            for rank, (found, classes) in enumerate(
                detector.boxes(self._maps(picture), picture, min(least, _WORTH_AN_OPINION))
            )
            if _size(found, picture) > 0.7 * _SMALL
        ]
        # Their crops are too coarse for an opinion.
        candidates += [
            (_scored(found, 0.8 * found.score, _SMALL), classes) for found, classes in self._small(picture, least)
        ]
        boxes, detections = np.zeros((0, 4)), []
        for found, classes in sorted(candidates, key=lambda candidate: -candidate[0].score):
            if overlaps(found.box_xyxy, boxes).max(initial=0) < _SAME_DAMAGE:
                boxes = np.vstack([boxes, found.box_xyxy])
                detections += with_lesser_classes(found, classes) if least < self.threshold else [found]
        return sorted((found for found in detections if found.score >= least), key=lambda found: -found.score)

    def _small(self, picture: Array, least: float) -> list[tuple[Detection, dict[str, float]]]:
        """A belt fills only part of a picture, so punctures need a closer look, and a careful one if any shows."""

        def small_in(maps: Array) -> list[tuple[Detection, dict[str, float]]]:
            boxes = self.detector.boxes(maps, picture, min(least, _WORTH_A_CAREFUL_LOOK))
            return [(found, classes) for found, classes in boxes if _size(found, picture) < _SMALL]

        scale = 2 * self.detector.fitting_scale(picture)
        small = small_in(first := self.detector.maps(picture, scale))
        if any(found.score > _WORTH_A_CAREFUL_LOOK for found, _ in small):
            return small_in(self.detector.with_more_looks(first, picture, scale))
        return small

    def _maps(self, picture: Array) -> Array:
        """Both networks' view of the whole picture, unless the fast one was taught what the large one never saw."""
        maps, card = self.detector.maps(picture, careful=True), self.detector.model.card
        if card.opinion_floor or (card.labels, card.side_margin_px) != (
            self.opinion.card.labels,
            self.opinion.card.side_margin_px,
        ):
            return maps
        second = self.opinion.run(resized(picture, WHOLE_PX, WHOLE_PX))[:-1]
        return merged([maps, self.detector.stretched(second, maps.shape)], _AGREEMENT_POWER)


def _size(found: Detection, picture: Array) -> float:
    """Its longer side, as a share of the picture's."""
    x0, y0, x1, y1 = found.box_xyxy
    return max(x1 - x0, y1 - y0) / math.sqrt(picture.shape[0] * picture.shape[1])


def _scored(found: Detection, opinion: float, size: float) -> Detection:
    """Sound belts are full of small marks, so those need more evidence."""
    return replace(found, score=math.sqrt(found.score * opinion) * min(1, max(size, _SMALL) / _LARGE) ** 0.3)
