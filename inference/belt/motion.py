"""How far the flattened belt moved between two frames."""

from dataclasses import dataclass

import cv2
import numpy as np

from inference.types import Array

_COLUMNS = 64
_LANES: dict[str, Array | slice] = {"edges": np.r_[2:13, 51:62], "middle": np.s_[22:42], "whole": np.s_[2:62]}
_CLEAR_PEAK = 6.0
_EXPECTED_PEAK = 4.0
_LEAST_TEXTURE = 0.12


@dataclass(frozen=True)
class Grain:
    """The changes of brightness along the belt. Streaks and smooth light have none."""

    spectrum: Array
    rows: int
    strength: float
    """In grey levels, where it is typical rather than where it is strongest."""

    @classmethod
    def of(cls, flat_grey: Array) -> Grain:
        rows = len(flat_grey)
        lanes = cv2.resize(flat_grey.astype(np.float32), (_COLUMNS, rows), interpolation=cv2.INTER_AREA)
        changes = cv2.blur(lanes, (1, 2)) - cv2.blur(lanes, (1, 9))
        strength = _median(np.abs(changes[::5, ::3]))
        # Softly limited, so that one hard shadow cannot outvote the whole belt.
        changes /= np.abs(changes) + np.float32(3 * strength + 0.3)
        # Zero padding keeps the correlation from wrapping round.
        return cls(
            np.fft.rfft(np.ascontiguousarray(changes.T), cv2.getOptimalDFTSize(rows * 7 // 8) * 2), rows, strength
        )


class Shift:
    """The correlation of two frames at every shift down the flattened belt."""

    def __init__(self, before: Grain, after: Grain) -> None:
        self._before, self._after = before, after
        self._cross = after.spectrum * before.spectrum.conj()
        self._reach = int(0.7 * after.rows)

    def reaches(self, shift_px: float) -> bool:
        """Whether frames so far apart still share enough rubber."""
        return abs(shift_px) < self._reach - 1

    def moving_px(self, expected_px: float | None, lane: str = "whole") -> float | None:
        """The shift of whatever moves, or None where nothing clearly does."""
        likeness = self._likeness(lane)
        # Anything fixed in the picture correlates equally at opposite shifts, and so cancels here.
        moving = likeness - likeness[::-1]
        moving /= 1.48 * _median(np.abs(moving)) + 1e-9
        best = int(moving.argmax())
        if expected_px is not None and self.reaches(expected_px):
            slack = 3 + 0.15 * abs(expected_px)
            near = np.flatnonzero(np.abs(np.arange(len(moving)) - self._reach - expected_px) <= slack)
            likely = int(near[moving[near].argmax()])
            # The dips beside a peak turn into peaks at the opposite shift, where nothing matches.
            is_a_match = likeness[likely] > -0.5 * likeness[-1 - likely]
            # A patterned belt matches at several shifts, and the belt's inertia decides among them.
            if moving[likely] > max(_EXPECTED_PEAK, 0.6 * moving[best]) and (likely == best or is_a_match):
                return self._crest(likeness, moving, likely)
        return self._crest(likeness, moving, best) if moving[best] > _CLEAR_PEAK else None

    def creeping_px(self) -> float | None:
        """The small shift of a textured picture that is all but unchanged, else None."""
        if self._after.strength < _LEAST_TEXTURE:
            return None
        likeness = self._likeness("whole")
        best = int(likeness.argmax())
        energies = [np.square(np.abs(grain.spectrum[_LANES["whole"]])).sum() for grain in (self._before, self._after)]
        full = np.sqrt(energies[0] * energies[1]) / (self._cross.shape[1] - 1)
        return (
            _vertex(likeness, best) - self._reach
            if abs(best - self._reach) <= 3 and likeness[best] > 0.5 * full
            else None
        )

    def _likeness(self, lane: str) -> Array:
        circular = np.fft.irfft(self._cross[_LANES[lane]].sum(axis=0))
        return np.concatenate([circular[-self._reach :], circular[: self._reach + 1]])

    def _crest(self, likeness: Array, moving: Array, index: int) -> float:
        if abs(index - self._reach) > 8:
            return _vertex(moving, index) - self._reach
        # Near zero the mirrored peak bends this one, so the plain correlation is truer.
        near = self._reach - 9 + int(likeness[self._reach - 9 : self._reach + 10].argmax())
        return _vertex(likeness, near) - self._reach


def _median(values: Array) -> float:
    """numpy's own spends ten times as long on its checks."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def _vertex(values: Array, index: int) -> float:
    if not 0 < index < len(values) - 1:
        return float(index)
    before, peak, after = values[index - 1 : index + 2]
    return float(index + np.clip((after - before) / max(2 * (2 * peak - before - after), 1e-9), -0.5, 0.5))
