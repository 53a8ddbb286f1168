"""A line-scan camera's frames of one coil after another."""

import numpy as np

from inference.pictures import to_colour
from inference.simulation.steel import DRAWN_DEFECTS, draw_defect, steel_surface
from inference.types import Array, Box

MM_PER_PX, FRAMES_PER_S = 1.0, 4
_STEEL_FRAMES, _GAP_FRAMES = 110, 10


class StripLine:
    def __init__(self, width_px: int = 1024, rows: int = 512) -> None:
        self._shape = rows, width_px

    def picture(self, time_s: float) -> Array:
        return self.frame(round(time_s * FRAMES_PER_S))[0]

    def frame(self, index: int) -> tuple[Array, list[tuple[str, Box]]]:
        """With its true defects."""
        rng, (rows, width) = np.random.default_rng(index), self._shape
        if index % (_STEEL_FRAMES + _GAP_FRAMES) >= _STEEL_FRAMES:
            return to_colour(rng.integers(4, 9, self._shape, np.uint8)), []
        picture = steel_surface(rng, self._shape, 128)
        labels = [str(rng.choice(DRAWN_DEFECTS))] * (index % 5 == 1)
        truth = [
            (label, draw_defect(rng, picture, label, rng.uniform(60, width - 60), rng.uniform(100, rows - 100)))
            for label in labels
        ]
        return to_colour(picture), truth
