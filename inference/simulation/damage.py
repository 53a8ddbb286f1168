"""Drawn belt damage: an outline, a depth, and what shows through it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from inference.pictures import to_colour
from inference.simulation.textures import blurred, log_uniform, relief, rough_noise, shifted, smooth_noise
from inference.types import Array, Box


@dataclass(frozen=True)
class Wound:
    """Where a damage lies in the picture: its middle, its size, and its angle from the rows."""

    label: str
    x: float
    y: float
    length_px: float
    breadth_px: float
    angle_rad: float


def draw_damage(rng: Generator, picture: Array, wound: Wound, beyond: Array | None = None) -> Box | None:
    """Cuts the wound into a colour picture and returns its box, or None if it misses the picture.

    `beyond` is a picture of the same size that may show through; without it, openings are dark.
    """
    outlines = _outlines(rng, wound)
    points, margin = np.concatenate(outlines), 6 + 0.6 * min(wound.breadth_px, 30)
    left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin, picture.shape[1::-1]).astype(int)
    if right - left < 4 or bottom - top < 4:
        return None
    ink = np.zeros((bottom - top, right - left), np.uint8)
    for outline in outlines:
        cv2.fillPoly(ink, [((outline - (left, top)) * 16).astype(np.int32)], 255, cv2.LINE_AA, 4)
    x, y, width, height = cv2.boundingRect((ink > 60).astype(np.uint8))
    if min(width, height) < 2:
        return None
    window = np.s_[top:bottom, left:right]
    opening = ink.astype(np.float32) / 255
    cover = picture[window].astype(np.float32)
    light_rad = rng.uniform(0, 2 * np.pi)
    inside = _inside(rng, wound, cover, opening, light_rad, None if beyond is None else beyond[window])
    cover *= to_colour(_lips(rng, wound, opening, light_rad))
    picture[window] = np.clip(cv2.blendLinear(inside, cover, opening, 1 - opening), 0, 255)
    return float(left + x), float(top + y), float(left + x + width), float(top + y + height)


def _wobble(rng: Generator, count: int, cell: float) -> Array:
    knots = rng.standard_normal(int(count / cell) + 2)
    return np.asarray(np.interp(np.linspace(0, len(knots) - 1, count), np.arange(len(knots)), knots))


def _outlines(rng: Generator, wound: Wound) -> list[Array]:
    length, breadth = wound.length_px, wound.breadth_px
    if length > 2.5 * breadth:
        shapes = [_slit(rng, length, breadth)]
        for _ in range(rng.integers(1, 4) if rng.random() < 0.3 else 0):
            reach = length * rng.uniform(0.12, 0.35)
            branch = _slit(rng, reach, max(1.0, breadth * rng.uniform(0.15, 0.6))) + reach / 2
            shapes.append(branch * np.exp(1j * (rng.normal(0, 0.6) + np.pi * rng.integers(2))) + rng.choice(shapes[0]))
    else:
        turn, jag = np.linspace(0, 2 * np.pi, 72, endpoint=False), log_uniform(rng, 0.015, 0.1)
        radius = np.exp(
            _wobble(rng, 72, 14) * rng.uniform(0.08, 0.3) + (_wobble(rng, 72, 4) + 0.5 * _wobble(rng, 72, 1)) * jag
        )
        rim = radius * (length * np.cos(turn) + 1j * breadth * np.sin(turn)) / 2
        shapes = [
            rim[np.sort(rng.choice(72, rng.integers(5, 10), replace=False))]
            if rng.random() < 0.2 and length > 25
            else rim
        ]
        for _ in range(rng.integers(1, 3) if rng.random() < 0.3 else 0):
            root, reach = rng.choice(shapes[0]), length * rng.uniform(0.2, 0.5)
            shapes.append((_slit(rng, reach, 1 + breadth * 0.08) + reach * 0.35) * np.exp(1j * np.angle(root)) + root)
    placed = [shape * np.exp(1j * wound.angle_rad) + complex(wound.x, wound.y) for shape in shapes]
    return [np.stack([shape.real, shape.imag], axis=1) for shape in placed]


def _slit(rng: Generator, length: float, breadth: float) -> Array:
    """A ragged lens along the real axis, as complex points."""
    count = int(np.clip(length / 2, 8, 160))
    along, jag = np.linspace(0, 1, count), log_uniform(rng, 0.25, 1.6)
    bend = min(length, 300) * rng.uniform(0, 1)
    middle = np.sin(np.pi * along) * rng.normal(0, 0.07) * bend + _wobble(rng, count, count / 4) * 0.03 * bend
    middle += (_wobble(rng, count, 6) + 0.5 * _wobble(rng, count, 2)) * jag
    gape = np.sin(np.pi * along ** log_uniform(rng, 0.45, 2.2)).clip(0) ** rng.uniform(0.3, 1.3) * breadth / 2
    lips = [
        middle + side * (0.2 + gape * np.exp(_wobble(rng, count, 12) * 0.28 + _wobble(rng, count, 1.5) * 0.13 * jag))
        for side in (-1, 1)
    ]
    x = (along - 0.5) * length
    return np.concatenate([x + 1j * lips[0], (x + 1j * lips[1])[::-1]])


def _lips(rng: Generator, wound: Wound, opening: Array, light_rad: float) -> Array:
    """Brightness factors round the opening: rubber that curls up or sinks in, and scuffing."""
    spread = float(np.clip(wound.breadth_px * rng.uniform(0.1, 0.4), 0.9, 7))
    near = blurred(opening, spread)
    near /= near.max() + 1e-6
    patchy = rough_noise(rng, opening.shape, 4 + wound.length_px / 6)
    factors = 1 + relief(near * (1 + 0.4 * patchy), light_rad) * spread * rng.uniform(0, 1.2)
    if rng.random() < 0.5:
        fraying = np.clip(patchy + smooth_noise(rng, opening.shape, 1.6, 1.6) * 0.7 + 0.3, 0, 1.5)
        factors += np.minimum(2 * near, 1) * fraying * rng.uniform(-0.3, 0.7)
    return np.clip(factors, 0.15, 2.5)


def _inside(
    rng: Generator, wound: Wound, cover: Array, opening: Array, light_rad: float, beyond: Array | None
) -> Array:
    shape, kind = opening.shape, rng.random()
    grit = rough_noise(rng, shape, log_uniform(rng, 2, 14))
    shallow = {"wear": 1.0, "impact": 0.85, "tear": 0.45 if wound.breadth_px > 6 else 0.25, "puncture": 0.3}.get(
        wound.label, 0
    )
    if kind < shallow:
        # The cover is gone, and plies, cords or packed dirt show.
        floor = 1 + grit * rng.uniform(0.03, 0.2) + relief(grit, light_rad) * rng.uniform(0, 0.5)
        if rng.random() < 0.35:
            rows, columns = np.indices(shape, np.float32)
            phase = rows * np.cos(wound.angle_rad) - columns * np.sin(wound.angle_rad) + 0.4 * grit
            floor *= 1 + np.sin(phase * rng.uniform(0.6, 2)) * rng.uniform(0.1, 0.4)
        contrast = rng.choice(
            [rng.uniform(0.45, 0.75), rng.uniform(1.25, 2), rng.uniform(0.8, 1.3) if wound.breadth_px > 9 else 1.8]
        )
        warmth = max(0.0, rng.normal(0.04, 0.12))
        inside = (
            cover
            * to_colour(floor.astype(np.float32))
            * np.array([1 - warmth, 1, 1 + warmth], np.float32)
            * np.float32(contrast)
        )
    elif beyond is not None and wound.breadth_px > 4 and rng.random() < 0.45:
        inside = beyond.astype(np.float32) * np.float32(cover.mean() * log_uniform(rng, 1.3, 6) / (beyond.mean() + 1))
    else:
        inside = cover * to_colour(np.clip(rng.uniform(0.05, 0.42) + grit * rng.uniform(0, 0.12), 0.02, 1))
    if wound.breadth_px > 8 and rng.random() < 0.3:
        # Part of the opening is hidden by a flap, or goes deeper than the rest.
        part = to_colour(np.clip(rough_noise(rng, shape, wound.length_px / 2 + 2) * 6, 0, 1))
        inside = inside * (1 - part) + part * cover * np.float32(rng.choice([0.2, rng.uniform(0.7, 1.3)]))
    depth = float(np.clip(wound.breadth_px * rng.uniform(0.04, 0.3), 0.6, 3 if wound.label == "wear" else 9))
    sunlit = blurred(shifted(opening, depth * np.cos(light_rad), depth * np.sin(light_rad)), 0.4 + depth / 5)
    shadow = np.clip((1 - sunlit) * (1 + 0.3 * grit), 0, 1) * (rng.uniform(0.5, 0.95) if wound.breadth_px > 4 else 0.2)
    return np.asarray(inside * to_colour(1 - shadow), np.float32)


def draw_splice(rng: Generator, picture: Array, y: float, thickness_px: float) -> Box:
    """A joint across the whole picture: a row of fasteners, or the faint band of a vulcanised one."""
    top, bottom = max(0, int(y - thickness_px / 2)), min(len(picture), int(y + thickness_px / 2) + 2)
    shape = (bottom - top, picture.shape[1])
    across = np.linspace(-1, 1, shape[0], dtype=np.float32)[:, None]
    band = 1 + smooth_noise(rng, shape, 3, 12) * 0.06 - rng.uniform(0.15, 0.5) * np.exp(-((across * 5) ** 2))
    if rng.random() < 0.6:
        plates = np.sin(np.arange(shape[1]) * 2 * np.pi / max(3.5, thickness_px * rng.uniform(0.25, 0.7))) > -0.2
        band += plates * (np.abs(across) > 0.12) * (np.abs(across) < 0.9) * rng.uniform(0.3, 0.9)
    else:
        band += (1 - across**4) * rng.choice([-1, 1]) * rng.uniform(0.1, 0.3)
    picture[top:bottom] = np.clip(picture[top:bottom] * band[..., None], 0, 255)
    return 0.0, float(top), float(shape[1]), float(bottom)
