"""Hot-rolled strip, drawn: its grain, and the three defects that have an outline."""

import numpy as np
from numpy.random import Generator

from inference.simulation.harmless import shade
from inference.simulation.textures import blurred, rough_noise, smooth_noise
from inference.types import Array, Box

DRAWN_DEFECTS = ("inclusion", "patches", "scratches")


def steel_surface(rng: Generator, shape: tuple[int, int], level: float) -> Array:
    """Grey, rolled down the picture."""
    surface = smooth_noise(rng, shape, 900, 70) * 0.035 + smooth_noise(rng, shape, 160, 7) * 0.012
    surface += smooth_noise(rng, shape, 3, 1.5) * 0.014
    return np.asarray(np.clip(level * (1 + surface), 0, 255), np.uint8)


def draw_defect(rng: Generator, picture: Array, label: str, x: float, y: float) -> Box:
    """In place, centred there."""
    sizes = {"inclusion": ((12, 22), (45, 110)), "patches": ((40, 70), (50, 100)), "scratches": ((12, 18), (110, 190))}
    width, height = (int(rng.uniform(*limits)) for limits in sizes[label])
    rows, columns = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    if label == "scratches":
        groove = columns + rows * rng.uniform(-0.3, 0.3)
        factors = (0.9 * np.exp(-((groove / 0.25) ** 2)) - 0.2 * np.exp(-(((groove - 0.5) / 0.2) ** 2))) * (1 - rows**8)
        factors *= 1 + 0.2 * smooth_noise(rng, (height, width), 14, 9)
    else:
        ragged = rough_noise(rng, (height, width), 14) if label == "patches" else smooth_noise(rng, rows.shape, 25, 4)
        inside = np.clip(3 * (1 - rows**2 - columns**2) * (1 + 0.35 * ragged), 0, 1)
        factors = -inside * (0.55 + 0.08 * ragged if label == "patches" else 0.36)
    shade(picture, 1 + blurred(factors.astype(np.float32), 0.9), x, y)
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2
