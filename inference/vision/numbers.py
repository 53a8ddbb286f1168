"""Finds belt numbers on the flattened belt: saliency proposes, and the digit network decides."""

from collections import Counter

import cv2
import numpy as np

from inference.pictures import turned
from inference.types import Array, Detection
from inference.vision.digits import DigitReader

STRIP_SHARE = 0.34
"""Numbers are looked for this far in from each edge."""
_MOST_PROPOSALS = 4
_SALIENT = 3.2
_SURE = 0.6
_TURNS_DEG = (0, 180, 90, 270)
_VOTES_TO_SETTLE = 6


def levelled(grey: Array) -> Array:
    """Brightness relative to the rubber before and after, which removes streaks and uneven light."""
    grey = grey.astype(np.float32) + 6
    coarse = cv2.resize(grey, (grey.shape[1], max(5, len(grey) // 16)), interpolation=cv2.INTER_AREA)
    padded = np.pad(coarse, ((3, 3), (0, 0)), mode="reflect")
    usual = np.sort(np.lib.stride_tricks.sliding_window_view(padded, 7, axis=0), axis=2)[..., 3]
    return np.asarray(grey / cv2.resize(usual, grey.shape[::-1]) - 1)


def saliency(strip: Array) -> Array:
    """Spectral residual of a levelled strip, scaled so that plain rubber is near 1."""
    spectrum = np.fft.fft2(cv2.GaussianBlur(strip, (3, 3), 0.7))
    amplitude = np.abs(spectrum)
    # The floor keeps the whitening from lifting sensor noise to the level of the marks.
    log_amplitude = np.log(amplitude + 2 * amplitude.mean() + 1e-6)
    local_mean = cv2.blur(log_amplitude, (3, 3))
    salient = cv2.GaussianBlur(np.square(np.abs(np.fft.ifft2(spectrum * np.exp(-local_mean)))), (0, 0), 1.5)
    return np.asarray(salient / (np.median(salient[::3, ::3]) + 1e-12))


def strip_columns(width: int) -> list[slice]:
    """The outermost columns are left out, since the edge itself stands out there."""
    rim, reach = round(width * 0.016), round(width * STRIP_SHARE)
    return [slice(rim, reach), slice(width - reach, width - rim)]


def proposals(level: Array) -> list[tuple[int, int, int, int]]:
    """Boxes that may hold a number, on a levelled belt about 256 px wide; the most salient first."""
    found = []
    for columns in strip_columns(level.shape[1]):
        half = cv2.resize(level[:, columns], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        salient = saliency(half)
        count, blobs, stats, _ = cv2.connectedComponentsWithStats((salient > _SALIENT).astype(np.uint8))
        for blob in range(1, count):
            x, y, width, height, area = stats[blob]
            if area < 20:
                continue
            window = np.s_[y : y + height, x : x + width]
            inside = salient[window] * (blobs[window] == blob)
            # A strong mark has a wide halo, so its own strength sets its outline.
            dx, dy, width, height = cv2.boundingRect((inside > max(_SALIENT, 0.2 * inside.max())).astype(np.uint8))
            if min(width, height) >= 4 and height <= 44:
                left, top = columns.start + 2 * (x + dx), 2 * (y + dy)
                found.append((inside.sum(), (int(left), int(top), int(left + 2 * width), int(top + 2 * height))))
    return [box for _, box in sorted(found, reverse=True)[:_MOST_PROPOSALS]]


class NumberFinder:
    def __init__(self, reader: DigitReader, turn_deg: int | None) -> None:
        """`turn_deg` is how far the numbers are turned clockwise; None learns it from the numbers."""
        self._reader = reader
        self._turn_deg = turn_deg
        self._votes: Counter[int] = Counter()

    def find(self, flat_grey: Array, fine_grey: Array) -> list[Detection]:
        """Numbers on the flattened belt, read from its copy at twice the size."""
        found = []
        for x0, y0, x1, y1 in proposals(levelled(flat_grey)):
            if y0 < 3 or y1 > len(flat_grey) - 3:
                continue  # a number cut short reads as another number
            margin = 2 + min(x1 - x0, y1 - y0) // 4
            crop = fine_grey[max(0, 2 * y0 - margin) : 2 * y1 + margin, max(0, 2 * x0 - margin) : 2 * x1 + margin]
            if reading := self._read(crop):
                found.append(Detection(*reading, (x0, y0, x1, y1)))
        return found

    def _read(self, crop: Array) -> tuple[str, float] | None:
        readings = {}
        for turn_deg in _TURNS_DEG if self._turn_deg is None else (self._turn_deg,):
            reading = self._reader.read(turned(crop, -turn_deg % 360), _SURE)
            if reading.text:
                readings[turn_deg] = reading.text, reading.score
        if self._turn_deg is not None or not readings:
            return next(iter(readings.values()), None)
        # The network refuses turned numbers, except those like 6, 8 and 10 that are numbers either way up.
        (first_deg, (text, score)), *others = readings.items()
        if not others and score > 0.9 and (len(text) > 1 or text in "23457"):
            self._votes[first_deg] += 1
            if self._votes[first_deg] >= _VOTES_TO_SETTLE and self._votes[first_deg] > 0.8 * self._votes.total():
                self._turn_deg = first_deg
        leading_deg = max(_TURNS_DEG, key=lambda turn_deg: self._votes[turn_deg])
        return readings.get(leading_deg)
