"""What light, lenses and recorders do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from inference.pictures import to_colour, to_grey
from inference.simulation.textures import blurred, log_uniform, smooth_noise
from inference.types import Array

_GRAIN = np.random.default_rng(0).standard_normal((768, 768), dtype=np.float32)


def lit(picture: Array, factors: Array) -> Array:
    return cv2.multiply(picture, to_colour(factors) if picture.ndim == 3 else factors, dtype=cv2.CV_8U)


def mixed(under: Array, over: Array, alpha: Array) -> Array:
    alpha = alpha.astype(np.float32, copy=False)
    return cv2.blendLinear(over, under, alpha, 1 - alpha)


def cast_shadows(rng: Generator, picture: Array) -> Array:
    """Bars of shade from railings, or a patch of sun."""
    height, width = picture.shape[:2]
    shade = np.zeros((height, width), np.float32)
    if rng.random() < 0.5:
        cv2.fillPoly(shade, [(rng.uniform(-0.3, 1.3, (4, 2)) * (width, height)).astype(np.int32)], 1.0)
    else:
        ends = np.array([[-width, rng.uniform(0, height)], [2 * width, rng.uniform(0, height)]])
        ends = ends[:, ::-1] if rng.random() < 0.35 else ends
        step, thickness = rng.normal(0, width / 6, 2), int(log_uniform(rng, 3, 30))
        for bar in range(rng.integers(1, 6)):
            cv2.polylines(shade, [(ends + bar * step).astype(np.int32)], False, 1.0, thickness)
    return lit(picture, 1 + blurred(shade, log_uniform(rng, 0.7, 4)) * rng.uniform(-0.6, 0.5))


def stamp_text(rng: Generator, picture: Array) -> None:
    """A recorder's clock or name."""
    height, width = picture.shape[:2]
    day, hour, minute = rng.integers(10, 29, 3)
    text = f"2024-03-{day} {hour}:{minute}:{day}" if rng.random() < 0.6 else f"CAM {day} Belt"
    corner = int(rng.uniform(0, 0.7) * width), int(rng.choice([0.07, 0.95]) * height + rng.normal(0, 4))
    cv2.putText(
        picture, text, corner, 0, rng.uniform(0.25, 0.5), (int(rng.choice([10, 245, 245])),) * 3, 1, cv2.LINE_AA
    )


def add_grain(rng: Generator, picture: Array, sigma: float) -> Array:
    top, left = rng.integers(0, 256, 2)
    grain = _GRAIN[top : top + picture.shape[0], left : left + picture.shape[1]] * sigma
    return cv2.add(picture, to_colour(grain) if picture.ndim == 3 else grain, dtype=cv2.CV_8U)


def compressed(picture: Array, quality: int) -> Array:
    content = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(content, cv2.IMREAD_UNCHANGED))


def exposed(rng: Generator, picture: Array) -> Array:
    """The same camera on another day."""
    levels = np.linspace(0, 1, 256) ** log_uniform(rng, 0.8, 1.25) * log_uniform(rng, 0.75, 1.3)
    picture = cv2.LUT(picture, np.clip(255 * levels + rng.normal(0, 8), 0, 255).astype(np.uint8))
    return add_grain(rng, picture, rng.uniform(0.5, 2.5)) if rng.random() < 0.15 else picture


def photographed(rng: Generator, picture: Array) -> Array:
    """The colour picture as some other camera, in some other light, would have taken it."""
    height, width = picture.shape[:2]
    if rng.random() < 0.25:
        picture = cast_shadows(rng, picture)
    if rng.random() < 0.6:
        field = smooth_noise(rng, (height // 8, width // 8), height / 20, width / 20) * rng.uniform(0.1, 0.45)
        picture = lit(picture, cv2.resize(np.exp(field), (width, height)))
    if rng.random() < 0.15:
        glare = np.zeros((height // 8, width // 8), np.float32)
        cv2.circle(glare, rng.integers(0, min(glare.shape), 2).tolist(), int(rng.integers(1, 4)), 300.0, -1)
        glare = cv2.resize(0.6 * blurred(glare, 0.7) + 1.5 * blurred(glare, 4), (width, height))
        picture = cv2.add(picture, to_colour(glare), dtype=cv2.CV_8U)
    if rng.random() < 0.2:
        picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
    gain, haze = log_uniform(rng, 0.55, 1.5), max(0.0, rng.normal(0, 0.1))
    levels = np.linspace(0, 1, 256)[:, None] ** log_uniform(rng, 0.65, 1.5) * gain * rng.normal(1, 0.06, 3)
    picture = cv2.LUT(picture, np.clip(255 * (levels * (1 - haze) + haze * 0.6), 0, 255).astype(np.uint8)[None])
    if rng.random() < 0.35:
        picture = to_colour(to_grey(picture))
    if rng.random() < 0.35:
        picture = blurred(picture, rng.uniform(0.4, 1.1))
    if rng.random() < 0.25:
        stamp_text(rng, picture)
    if rng.random() < 0.5:
        picture = add_grain(rng, picture, log_uniform(rng, 0.7, 6))
    return compressed(picture, int(rng.integers(35, 95))) if rng.random() < 0.3 else picture
