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
    sample_rows, sample = grey[::4], grey[::4, ::4]
    belt = sample[beside_belt(sample.shape, edges, picture.shape, -0.05) == 0] if edges else sample
    belt = belt if belt.size else sample
    mm_per_px = width_mm / edges.width_at(edges.rows[1]) if edges and width_mm else None
    return Quality(
        softness_px(sample_rows),
        float(np.median(belt)),
        float((belt >= 252).mean()),
        float((belt <= 6).mean()),
        mm_per_px,
    )


def softness_px(rows: Array) -> float | None:
    """Along grey rows. A step of width s is sqrt(s² + b²) / s times as steep as its copy blurred by b."""
    sharp, soft = (
        np.abs(cv2.sepFilter2D(rows, cv2.CV_32F, _slope_kernel(blur), np.full(1, 4.0))) for blur in (1.0, 2.5)
    )
    steepest = np.partition(soft[:, ::4], -1 - soft[:, ::4].size // 33, axis=None)[-1 - soft[:, ::4].size // 33]
    crests = (soft >= max(4.0, steepest)) & (soft == cv2.dilate(soft, np.ones((1, 5), np.uint8)))
    if crests.sum() < 20:
        return None
    ratio = max(1.001, float(np.median(sharp[crests] / soft[crests]))) ** 2
    return float(np.sqrt(np.clip((2.5**2 - ratio) / (ratio - 1) - 0.33, 0.1, 400)))


def _slope_kernel(blur: float) -> Array:
    return np.convolve(cv2.getGaussianKernel(6 * round(blur + 0.4) + 1, blur).ravel(), (-1, 0, 1))
