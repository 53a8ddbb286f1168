"""Strip steel: a verdict for each tile, and named boxes, on pictures of any width."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from inference.pictures import resized, to_grey
from inference.types import Array, Detection
from inference.vision.detector import Detector
from inference.vision.runtime import Model, sigmoid

TILE_PX = 64
VERDICTS = ("clean", "defect")
_TILES_AT_ONCE = 64
_TRAINED_PX = 200
"""The side of the training pictures, whose pixels are taken to be the camera's."""
_WINDOW_PX, _WINDOW_OVERLAP_PX = 300, 24


class TileJudge:
    def __init__(self, model: Model) -> None:
        self.model, self.threshold = model, model.card.threshold

    def chances(self, picture: Array) -> Array:
        """Of a defect in each tile of an even grid."""
        rows, columns = (max(1, round(side / TILE_PX)) for side in picture.shape[:2])
        grey = resized(to_grey(picture), columns * TILE_PX, rows * TILE_PX)
        stack = grey.reshape(rows, TILE_PX, columns, TILE_PX).swapaxes(1, 2).reshape(-1, TILE_PX)
        # Stacks of one height need one compiled network, whatever the frame's size.
        height = TILE_PX * (_TILES_AT_ONCE if rows * columns > 1 else 1)
        stack = cv2.copyMakeBorder(stack, 0, -len(stack) % height, 0, 0, cv2.BORDER_CONSTANT)
        odds = np.concatenate([self.model.run(part).ravel() for part in np.split(stack, len(stack) // height)])
        return sigmoid(odds[: rows * columns]).reshape(rows, columns)


def find_steel_defects(detector: Detector, picture: Array, min_score: float | None = None) -> list[Detection]:
    """Best first. A large picture is searched in windows, so a long defect may come in pieces."""
    found = []
    for (top, height), (left, width) in product(*map(windows, picture.shape[:2])):
        window = picture[top : top + height, left : left + width]
        for seen in detector.detect(window, min_score, detector.model.card.input_size[0] / _TRAINED_PX):
            x0, y0, x1, y1 = seen.box_xyxy
            found.append(replace(seen, box_xyxy=(x0 + left, y0 + top, x1 + left, y1 + top)))
    return sorted(found, key=lambda seen: -seen.score)


def windows(side_px: int) -> list[tuple[int, int]]:
    """Starts and sizes."""
    if side_px <= _WINDOW_PX:
        return [(0, side_px)]
    count = -((_WINDOW_OVERLAP_PX - side_px) // (_WINDOW_PX - _WINDOW_OVERLAP_PX))
    size = -(-(side_px + (count - 1) * _WINDOW_OVERLAP_PX) // count)
    return [(round(start), size) for start in np.linspace(0, side_px - size, count)]
