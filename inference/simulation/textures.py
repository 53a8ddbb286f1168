"""Seeded surfaces: noise, rubber and ore. Brightness factors have a mean near 1."""

import cv2
import numpy as np
from numpy.random import Generator

from inference.types import Array


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def smooth_noise(rng: Generator, shape: tuple[int, ...], cell_y: float, cell_x: float) -> Array:
    """Noise of about unit spread whose features measure the given pixels down and across."""
    height, width = shape[:2]
    grid = rng.standard_normal((int(height / cell_y) + 2, int(width / cell_x) + 2), dtype=np.float32)
    return cv2.resize(grid, (width, height), interpolation=cv2.INTER_CUBIC)


def rough_noise(rng: Generator, shape: tuple[int, ...], cell: float, octaves: int = 3) -> Array:
    """Noise with detail at several sizes, as torn or stained outlines have."""
    total = smooth_noise(rng, shape, cell, cell)
    for octave in range(1, octaves):
        size = max(1.3, cell / 2.5**octave)
        total += smooth_noise(rng, shape, size, size) * 0.5**octave
    return total


def blurred(picture: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def shifted(picture: Array, right: float, down: float) -> Array:
    move = np.array([[1, 0, right], [0, 1, down]], np.float32)
    return cv2.warpAffine(picture, move, (picture.shape[1], picture.shape[0]))


def relief(heights: Array, light_rad: float) -> Array:
    """How much each slope faces a lamp in that direction."""
    across, down = cv2.Sobel(heights, cv2.CV_32F, 1, 0), cv2.Sobel(heights, cv2.CV_32F, 0, 1)
    return cv2.addWeighted(across, float(np.cos(light_rad)) / 4, down, float(np.sin(light_rad)) / 4, 0)


def rubber(rng: Generator, shape: tuple[int, int], streaks: float = 1.0, grain: float = 1.0) -> Array:
    """Belt cover running down the picture: lanes of wear, streaks, dust and grain."""
    height, width = shape
    surface = smooth_noise(rng, shape, 4 * height, width / 7) * (0.09 * streaks)
    surface += smooth_noise(rng, shape, 1.5 * width, width / 45) * (0.05 * streaks)
    surface += smooth_noise(rng, shape, width / 3, 2) * (0.03 * streaks)
    surface += smooth_noise(rng, shape, width / 9, width / 16) * (0.02 * grain)
    surface += smooth_noise(rng, shape, 4, 2.5) * (0.025 * grain)
    return surface + 1


def ore(rng: Generator, shape: tuple[int, ...], lump_px: float) -> Array:
    """A bed of broken rock."""
    lumps = np.abs(rough_noise(rng, shape, lump_px, 2))
    bed: Array = 0.65 + 0.35 * np.minimum(lumps, 1.3) + relief(lumps, rng.uniform(0, 6.3)) * lump_px * 0.09
    return np.clip(bed, 0.15, 2)


def rock_bed(rng: Generator, shape: tuple[int, int], lump_px: float) -> Array:
    """Fines with angular lumps lying on them, each with its shadow."""
    bed = np.full(shape, 0.8, np.float32)
    count = int(shape[0] * shape[1] / lump_px**2 * rng.uniform(2, 4))
    for size in np.sort(lump_px * np.exp(rng.normal(-1.25, 0.55, count))):
        corners = rng.uniform(0, shape[::-1]) + np.clip(rng.normal(0, 0.6, (9, 2)), -1, 1) * size
        level = rng.uniform(0.8, 1.1) + 0.15 * min(2, size / lump_px)
        for shift, part, shade in (0.9 + size / 7, 9, 0.5), (0, 9, level), (0, 5, level * rng.uniform(0.85, 1.2)):
            hull = cv2.convexHull(((corners[:part] + shift) * 8).astype(np.int32))
            cv2.fillConvexPoly(bed, hull, shade, cv2.LINE_8, 3)
    return np.asarray(
        blurred(bed, 0.7) * (0.66 + 0.4 * ore(rng, shape, 4)) * (1 + 0.05 * rough_noise(rng, shape, 40, 2))
    )
