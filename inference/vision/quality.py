"""Whether a picture is good enough to inspect a belt with."""

from dataclasses import dataclass

import cv2
import numpy as np

from inference.pictures import to_grey
from inference.types import Array, Edges
from inference.vision.structure import beside_belt


@dataclass(frozen=True)
class Quality:
    softness_px: float | None
    """How wide the sharpest steps in the picture are; None where it has no steps."""
    brightness: float
    """The belt's, from 0 to 255."""
    white_share: float
    black_share: float
    mm_per_px: float | None
    """Across the near end of the belt."""


def measure_quality(picture: Array, edges: Edges | None, width_mm: float | None) -> Quality:
    grey = to_grey(picture)
    sample = grey[::4, ::4]
    belt = sample[beside_belt(sample.shape, edges, 0.25, -0.05) == 0] if edges else sample
    belt = belt if belt.size else sample
    mm_per_px = width_mm / edges.width_at(edges.rows[1]) if edges and width_mm else None
    return Quality(
        _softness_px(grey), float(np.median(belt)), float((belt >= 252).mean()), float((belt <= 6).mean()), mm_per_px
    )


def _softness_px(grey: Array) -> float | None:
    """A step of width s is steeper than its copy blurred by b by sqrt(s² + b²) / s, whatever its contrast."""
    steepness = [
        np.abs(cv2.Sobel(cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur), cv2.CV_32F, 1, 0))[::4]
        for blur in (1.0, 2.5)
    ]
    crests = (steepness[1] >= max(12.0, np.quantile(steepness[1][:, ::4], 0.97))) & (
        steepness[1] == cv2.dilate(steepness[1], np.ones((1, 5), np.uint8))
    )
    if crests.sum() < 20:
        return None
    ratio = max(1.001, float(np.median(steepness[0][crests] / steepness[1][crests]))) ** 2
    return float(np.sqrt(np.clip((2.5**2 - ratio) / (ratio - 1) - 0.33, 0.1, 400)))
