"""How a load that fills the picture slides through it, in whatever direction."""

import cv2
import numpy as np

from inference.pictures import resized, to_grey
from inference.types import Array, Frame, Motion

_SIZE = 128
_CLEAR_PEAK = 9.0
_COASTING_S = 0.5


class Drift:
    def __init__(self) -> None:
        self.offset_px = np.zeros(2)
        """All movement so far, right and down."""
        self.velocity_px = np.zeros(2)
        self.motion = Motion.UNKNOWN
        self._spectrum: Array | None = None
        self._time_s = self._measured_s = 0.0

    def update(self, frame: Frame) -> None:
        grey = to_grey(resized(frame.picture, _SIZE, _SIZE)).astype(np.float32)
        detail = grey - cv2.blur(grey, (5, 5))
        detail /= cv2.blur(np.abs(detail), (9, 9)) + 1
        before, self._spectrum = self._spectrum, np.fft.rfft2(detail, (2 * _SIZE,) * 2)
        elapsed_s, self._time_s = frame.time_s - self._time_s, frame.time_s
        step = None
        if before is not None and frame.follows and elapsed_s > 0:
            step = _shift(np.fft.fftshift(np.fft.irfft2(self._spectrum * before.conj()))[1:, 1:])
        if step is not None and not (self.motion is Motion.RUNNING and self._is_repeat(step, elapsed_s)):
            step = step * np.divide(frame.picture.shape[1::-1], _SIZE)
            self.velocity_px += (step / elapsed_s - self.velocity_px) * (0.3 if self.motion is Motion.RUNNING else 1)
            self.motion, self._measured_s = Motion.RUNNING if step.any() else Motion.STOPPED, frame.time_s
        elif not 0 <= frame.time_s - self._measured_s <= _COASTING_S:
            self.velocity_px, self.motion = np.zeros(2), Motion.UNKNOWN
        self.offset_px = self.offset_px + (self.velocity_px * elapsed_s if step is None else step)

    def _is_repeat(self, step: Array, elapsed_s: float) -> bool:
        return not step.any() and self._time_s - self._measured_s < max(0.2, 2 * elapsed_s)


def _shift(likeness: Array) -> Array | None:
    """Whatever is fixed in the picture correlates equally at opposite shifts, and so cancels."""
    moving, centre = likeness - likeness[::-1, ::-1], _SIZE - 1
    _, peak, _, (x, y) = cv2.minMaxLoc(moving[1:-1, 1:-1])
    noise = float(likeness[centre - 40 : centre + 40 : 3, centre + 8 : centre + 48 : 3].std()) + 1e-6
    if peak > max(_CLEAR_PEAK * noise, 0.1 * likeness[centre, centre]):
        weights = np.maximum(likeness[y : y + 3, x : x + 3], 0) + 1e-6
        within = np.array([weights.sum(axis=0), weights.sum(axis=1)]) @ (0, 1, 2) / weights.sum()
        return np.asarray(np.add(within, (x, y)) - centre)
    return np.zeros(2) if likeness[centre, centre] > 4 * _CLEAR_PEAK * noise else None
