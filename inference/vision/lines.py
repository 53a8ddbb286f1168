"""Straight lines through noisy points, and their refinement on the full picture."""

import cv2
import numpy as np

from inference.pictures import to_grey
from inference.types import Array, Line

# Fixed trial pairs keep the fit the same from run to run.
_TRIALS = np.random.default_rng(0).random((2, 96))
_BAND_ROWS = 72
_BAND_SHARES, _BAND_INDICES = np.linspace(0, 1, _BAND_ROWS), np.arange(_BAND_ROWS)[:, None]


def fit_line(x: Array, y: Array, weights: Array, tolerance: float) -> tuple[Line, Array] | None:
    """The upright line with the most weight within the tolerance, and which points lie on it."""
    if len(x) < 4:
        return None
    cumulative = np.cumsum(weights)
    first, second = np.searchsorted(cumulative, _TRIALS * cumulative[-1])
    usable = np.abs(y[second] - y[first]) > np.maximum(2 * tolerance, 0.15 * np.abs(x[second] - x[first]))
    if not usable.any():
        return None
    first, second = first[usable], second[usable]
    leans = ((x[second] - x[first]) / (y[second] - y[first]))[:, None]
    misses = (x - x[first, None] - leans * (y - y[first, None])) / (tolerance * np.hypot(1, leans))
    closeness = np.maximum(1 - misses**2, 0)
    return _polished(x, y, weights, closeness[np.argmax(closeness @ weights)], tolerance)


def _polished(x: Array, y: Array, weights: Array, best: Array, tolerance: float) -> tuple[Line, Array] | None:
    """`best` is each point's closeness to a first guess."""
    for _ in range(2):
        shares = weights * best / (weights @ best)
        mean_x, mean_y = shares @ x, shares @ y
        lean = shares @ ((x - mean_x) * (y - mean_y)) / (shares @ (y - mean_y) ** 2 + 1e-9)
        best = np.maximum(1 - ((x - mean_x - lean * (y - mean_y)) / (tolerance * np.hypot(1, lean))) ** 2, 0)
        if np.count_nonzero(best) < 3:
            return None
    rows = y[best > 0]
    top, bottom = float(rows.min()), float(rows.max())
    if bottom - top < tolerance:
        return None
    return Line(
        (float(mean_x + lean * (top - mean_y)), top), (float(mean_x + lean * (bottom - mean_y)), bottom)
    ), best > 0


def band_along(picture: Array, line: Line, rows: Array, offsets: Array) -> Array:
    """Grey values at those sideways offsets from the line, one row of them for each picture row."""
    # Lines count from pixel corners, remap from pixel centres.
    x = (line.x_at(rows)[:, None] + offsets - 0.5).astype(np.float32)
    y = np.repeat(rows.astype(np.float32)[:, None] - 0.5, x.shape[1], axis=1)
    return to_grey(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)).astype(np.float32)


def refine_line(picture: Array, line: Line, reach_px: float) -> Line | None:
    """The sharp, straight step in brightness near the line, to a fraction of a pixel; None if there is none."""
    step_px = max(1.0, picture.shape[1] / 1280)
    reach = int(reach_px / step_px) + 3
    offsets = np.arange(-reach, reach + 1) * step_px
    rows = line.top[1] + (line.bottom[1] - line.top[1]) * _BAND_SHARES
    band = cv2.GaussianBlur(band_along(picture, line, rows, offsets), (5, 1), 1.0)
    steps = np.abs(band[:, 2:] - band[:, :-2])
    nearness = np.exp(-0.5 * (offsets[2:-2] / (0.7 * reach * step_px)) ** 2)
    peaks = np.argmax(steps[:, 1:-1] * nearness, axis=1) + 1
    before, peak, after = steps[_BAND_INDICES, peaks[:, None] + np.arange(-1, 2)].T
    fraction = ((after - before) / np.maximum(2 * (2 * peak - before - after), 1e-3)).clip(-1, 1)
    x = line.x_at(rows) + offsets[peaks + 1] + fraction * step_px
    inside = (x > 2) & (x < picture.shape[1] - 2)
    clear = inside & (peak > 2)
    x, y, weights, tolerance = x[clear], rows[clear], np.sqrt(np.minimum(peak[clear], 30)), 1.3 * step_px
    # From one frame to the next an edge mostly just shifts, and then there is nothing to search for.
    shifts = np.sort(misses := x - line.x_at(y))
    closeness = np.maximum(1 - ((misses - shifts[len(y) // 2]) / tolerance) ** 2, 0) if len(y) > 12 else misses * 0
    is_shifted = np.count_nonzero(closeness) > 0.7 * len(y)
    fitted = _polished(x, y, weights, closeness, tolerance) if is_shifted else fit_line(x, y, weights, tolerance)
    if fitted is None or fitted[1].sum() < max(12, 0.45 * inside.sum()):
        return None
    found = fitted[0]
    if found.bottom[1] - found.top[1] < 0.6 * np.ptp(rows[inside]):
        return None
    return found.between(line.top[1], line.bottom[1])
