"""Foreign objects drawn on ore: bars and hoses, timber, bucket teeth, I-beams, plates and rags."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from inference.simulation.textures import blurred, log_uniform, relief, rough_noise, shifted, smooth_noise
from inference.types import Array, Box

# For each shape: the class that it is reported as.
DEBRIS_LABELS = {"rod": "rod", "wood": "wood", "tooth": "other", "beam": "other", "plate": "other", "rag": "other"}


@dataclass(frozen=True)
class Debris:
    shape: str
    x: float
    y: float
    length_px: float
    angle_rad: float


def draw_debris(rng: Generator, picture: Array, debris: Debris, buried: float = 0.0) -> Box | None:
    """Lays the object on the picture, in place, with that share of it under ore. Returns what shows of it."""
    length = max(16, int(debris.length_px))
    heights, shades = _SHAPES[debris.shape](rng, length)
    side = int(1.2 * np.hypot(*heights.shape)) + 16
    turn = cv2.getRotationMatrix2D((heights.shape[1] / 2, len(heights) / 2), -np.degrees(debris.angle_rad), 1)
    turn[:, 2] += (side - np.array(heights.shape[::-1])) / 2
    body, heights, shades = (
        cv2.warpAffine(part.astype(np.float32), turn, (side, side)) for part in (heights > 0, heights, shades)
    )
    if buried:
        body = body * np.clip(4 * (rough_noise(rng, body.shape, 4 + length / 9, 2) + 1.9 - 4 * buried), 0, 1)
    light_rad = rng.uniform(0, 2 * np.pi)
    surface = shades * (1 + np.clip(relief(blurred(heights, 0.7), light_rad) * 0.45, -0.6, 0.7))
    surface *= 1 + rough_noise(rng, body.shape, 9) * rng.uniform(0.02, 0.09)
    lift = rng.uniform(1, 2 + length / 40)
    shadow = blurred(shifted(body, lift * np.cos(light_rad), lift * np.sin(light_rad)), lift) * rng.uniform(0.3, 0.75)

    left, top = round(debris.x - side / 2), round(debris.y - side / 2)
    part = np.s_[max(0, -top) : max(0, len(picture) - top), max(0, -left) : max(0, picture.shape[1] - left)]
    body, surface, shadow, left, top = body[part], surface[part], shadow[part], max(0, left), max(0, top)
    if np.count_nonzero(body > 0.5) < 30:
        return None
    window = picture[top : top + len(body), left : left + body.shape[1]]
    warmth = rng.uniform(0, 0.22 if debris.shape == "wood" else 0.07)
    colour = blurred(window[::4, ::4], 5).mean(axis=(0, 1)) * (1 - warmth, 1, 1 + 0.6 * warmth)
    under = window * ((1 - shadow) * (1 - body))[..., None]
    window[:] = np.clip(under + (surface * body)[..., None] * colour, 0, 255)
    x, y, width, height = cv2.boundingRect((body > 0.5).astype(np.uint8))
    return left + x, top + y, left + x + width, top + y + height


def _rounded(mask: Array, radius: float) -> Array:
    depth = np.minimum(cv2.distanceTransform(np.pad(mask, 1), cv2.DIST_L2, 3)[1:-1, 1:-1], radius)
    return np.asarray(np.sqrt(depth * (2 * radius - depth)))


def _outline(corners: Array) -> Array:
    corners = corners - corners.min(axis=0) + 2
    mask = np.zeros(corners.max(axis=0).astype(int)[::-1] + 3, np.uint8)
    return cv2.fillPoly(mask, [corners.astype(np.int32)], 1)


def _rod(rng: Generator, length: int) -> tuple[Array, Array]:
    girth, bend = int(rng.integers(3, 9)), rng.choice([0, 0.1, 0.35, 0.35])
    steps = np.exp(1j * np.cumsum(smooth_noise(rng, (1, 24), 1, 9)[0] * bend * 0.6)) * length / 24
    path = np.cumsum(steps).view(steps.real.dtype).reshape(-1, 2)
    path = (path - path.min(axis=0) + girth + 2).astype(np.int32)
    mask = np.zeros(path.max(axis=0)[::-1] + girth + 3, np.uint8)
    cv2.polylines(mask, [path], False, 1, girth)
    ribs = 1 + 0.12 * np.sin(np.arange(mask.shape[1]) * 1.5) * (rng.random() < 0.3)
    return _rounded(mask, girth / 2), np.ones(mask.shape) * ribs * log_uniform(rng, 0.65, 1.45)


def _wood(rng: Generator, length: int) -> tuple[Array, Array]:
    breadth = max(6, length / rng.uniform(3.5, 9))
    across = np.linspace(0, breadth, 5)
    ends = [np.stack([at + rng.normal(0, 0.04 * length, 5), across * rng.uniform(0.6, 1)], 1) for at in (0, length)]
    mask = _outline(np.concatenate([ends[0], ends[1][::-1]]))
    return _rounded(mask, 2), (1 + smooth_noise(rng, mask.shape, 1.8, length / 2) * 0.16) * rng.uniform(1.0, 1.7)


def _tooth(rng: Generator, length: int) -> tuple[Array, Array]:
    """A cast wedge with a ridge, a socket at its heel and a hole for the pin."""
    half, tip = rng.uniform(0.19, 0.27), rng.uniform(0.04, 0.14)
    side = np.array([(0, 0.85 * half), (0.06, half), (0.36, half), (0.55, 0.72 * half), (0.97, tip), (1, 0.6 * tip)])
    mask = _outline(np.concatenate([side, side[::-1] * (1, -1)]) * length)
    along, middle = np.linspace(0, 1, mask.shape[1]), len(mask) // 2
    heights = _rounded(mask, 3) + _rounded(mask, half * length) * (1.1 - along) * 0.8
    shades = np.ones(mask.shape, np.float32) * (0.7 + along**2 * rng.uniform(0.3, 1.1)).astype(np.float32)
    socket = int(0.55 * half * length)
    cv2.rectangle(shades, (0, middle - socket), (int(length * rng.uniform(0.08, 0.16)), middle + socket), 0.25, -1)
    cv2.circle(shades, (int(0.27 * length), middle), max(2, int(0.045 * length)), 0.2, -1)
    return heights, shades * log_uniform(rng, 0.7, 1.3)


def _beam(rng: Generator, length: int) -> tuple[Array, Array]:
    """On its side: two flanges stand up, with the web in shade between them."""
    breadth = max(10, int(length / rng.uniform(3, 8)))
    flange = max(2, breadth // 8)
    heights, shades = np.ones((breadth, length)), np.tile(np.linspace(0.5, 0.95, breadth)[:, None], length)
    for rows in np.s_[:flange], np.s_[-int(flange * rng.uniform(1, 3)) :]:
        heights[rows], shades[rows] = 4, rng.uniform(1.1, 1.5)
    return np.pad(heights, 2), np.pad(shades, 2, "edge") * log_uniform(rng, 0.7, 1.3)


def _plate(rng: Generator, length: int) -> tuple[Array, Array]:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (1, rng.uniform(0.5, 1)) + rng.normal(0, 0.03, (4, 2))
    mask = _outline(corners * length)
    shades = np.full(mask.shape, log_uniform(rng, 0.75, 1.4), np.float32)
    for share in rng.uniform(0.2, 0.8, rng.integers(0, 4)):
        cv2.circle(shades, (int(share * mask.shape[1]), len(mask) // 2), max(2, length // 25), 0.3, -1)
    return _rounded(mask, 1.5), shades


def _rag(rng: Generator, length: int) -> tuple[Array, Array]:
    """Crumpled cloth, or the frayed white of a sack."""
    shape = int(length * rng.uniform(0.45, 0.9)), length
    rows, columns = np.meshgrid(np.linspace(-1, 1, shape[0]), np.linspace(-1, 1, length), indexing="ij")
    frayed = rng.random() < 0.5
    threads = smooth_noise(rng, shape, 1.6, 12) * 0.2 * frayed
    mask = (1 - 1.7 * (rows**2 + columns**2) + 0.33 * rough_noise(rng, shape, length / 4) + threads > 0).astype(
        np.uint8
    )
    folds = np.abs(smooth_noise(rng, shape, length / 11, length / 2.2))
    shades = rng.uniform(1.7, 2.6) * (1 + threads) if frayed else rng.uniform(0.7, 1.3) * (1 + threads)
    return mask * (1 + folds * length / 14), shades * (0.55 + 0.45 * np.minimum(3 * folds, 1))


_SHAPES = {"rod": _rod, "wood": _wood, "tooth": _tooth, "beam": _beam, "plate": _plate, "rag": _rag}
