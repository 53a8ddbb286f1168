"""Marks that are not damage: numbers, water, dust, scratches and things lying on the belt."""

import cv2
import numpy as np
from numpy.random import Generator

from inference.simulation.textures import blurred, log_uniform, relief, rough_noise, shifted
from inference.types import Array


def shade(picture: Array, factors: Array, x: float, y: float) -> None:
    """Multiplies the picture, in place, by a patch of factors centred there."""
    left, top = round(x - factors.shape[1] / 2), round(y - factors.shape[0] / 2)
    factors = factors[max(0, -top) : max(0, len(picture) - top), max(0, -left) : max(0, picture.shape[1] - left)]
    if factors.size:
        top, left = max(0, top), max(0, left)
        window = picture[top : top + factors.shape[0], left : left + factors.shape[1]]
        window[:] = np.clip(window * (factors if factors.ndim == window.ndim else factors[..., None]), 0, 255)


def branded(ink: Array, width: int, height: int, contrast: float, depth: float = 0.15) -> Array:
    """Brightness factors of ink pressed into rubber; a negative contrast is darker."""
    ink = blurred(np.pad(cv2.resize(ink, (max(2, width), max(2, height)), interpolation=cv2.INTER_AREA), 3), 0.6)
    return np.asarray(1 + ink * contrast + relief(ink, 1.0) * depth)


def stain(rng: Generator, width: int, height: int) -> Array:
    """Water or dust: flat, with no lip and no shadow."""
    rows, columns = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
    wet = 1.1 - 2.6 * (rows**2 + columns**2) + rough_noise(rng, (height, width), 2 + min(width, height) / 3) * 0.45
    strength = rng.choice([rng.uniform(-0.42, -0.1), rng.uniform(0.1, 0.5)])
    return np.asarray(1 + strength * blurred(np.clip(wet * log_uniform(rng, 0.6, 5), 0, 1).astype(np.float32), 0.9))


def draw_streak(rng: Generator, picture: Array) -> None:
    """A scraper's trace or a run of water: straight and even, down the whole belt or fading out."""
    height, width = picture.shape[:2]
    half = log_uniform(rng, 0.6, 7)
    profile = np.exp(-((np.arange(-int(3 * half) - 1, int(3 * half) + 2) / half) ** 2))
    length = int(height * rng.uniform(0.3, 3))
    fade = np.hanning(length) ** 0.5 * (1 + 0.2 * rough_noise(rng, (length, 1), 40)[:, 0])
    shade(picture, 1 + np.outer(fade, profile) * rng.uniform(-0.42, 0.6), rng.uniform(0, width), rng.uniform(0, height))


def draw_rod(rng: Generator, picture: Array, x: float, y: float, length: float) -> None:
    """A bar, bolt or hose: even in girth, with a shine along it and a shadow beside it."""
    side, girth = int(length) + 30, int(log_uniform(rng, 2, 10))
    along = np.linspace(-0.5, 0.5, 12)
    path = (
        (along + 1j * along**2 * rng.normal(0, 0.25) * (rng.random() < 0.4))
        * length
        * np.exp(1j * rng.uniform(0, np.pi))
    )
    ink = np.zeros((side, side), np.uint8)
    points = ((np.stack([path.real, path.imag], axis=1) + side / 2) * 16).astype(np.int32)
    cv2.polylines(ink, [points], False, 255, girth, cv2.LINE_AA, 4)
    body, light_rad = ink.astype(np.float32) / 255, rng.uniform(0, 6.3)
    shadow = blurred(shifted(body, girth * 0.7 * np.cos(light_rad), girth * 0.7 * np.sin(light_rad)), girth / 3)
    metal = log_uniform(rng, 0.45, 2.2) * (1 + relief(blurred(body, girth / 3), light_rad) * girth * 0.35)
    shade(picture, body * metal + (1 - body) * (1 - shadow * rng.uniform(0.15, 0.6)), x, y)


def draw_spillage(rng: Generator, picture: Array, count: int) -> None:
    """Crumbs of ore that stand on the belt."""
    crumbs = np.zeros(picture.shape[:2], np.float32)
    for centre in rng.uniform(0, picture.shape[1::-1], (count, 2)):
        corners = centre + rng.normal(0, log_uniform(rng, 0.6, 4), (7, 2))
        cv2.fillConvexPoly(crumbs, cv2.convexHull(corners.astype(np.int32)), rng.uniform(0.5, 1))
    factors = 1 + crumbs * rng.uniform(0.1, 0.9) - shifted(crumbs, *rng.normal(0, 1.5, 2)) * (crumbs == 0) * 0.4
    shade(picture, blurred(factors, 0.6), picture.shape[1] / 2, picture.shape[0] / 2)
