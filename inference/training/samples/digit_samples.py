"""Rendered numbers for the digit model: branded, painted, stencilled and embossed. Only a site adds real digits."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from inference.pictures import resized, to_colour, to_grey
from inference.simulation import harmless
from inference.simulation.damage import Wound, draw_damage
from inference.simulation.glyphs import GLYPH_HEIGHT, lettered, stroke_face
from inference.simulation.textures import blurred, log_uniform, relief, rough_noise, shifted, smooth_noise
from inference.training.samples.camera_effects import add_grain, compressed
from inference.training.samples.faces import Face, font_faces, stencilled
from inference.training.samples.materials import Materials, pick, random_crop
from inference.types import Array

_CROP_HEIGHT = 40


class DigitSamples:
    def __init__(self, materials: Materials, site_crops: Sequence[tuple[Array, str]] = ()) -> None:
        self._site_crops, rng = site_crops, np.random.default_rng(0)
        self._rubbers = [to_grey(materials.rubber(rng, 200, 200)) for _ in range(300)]
        self._clutter = [to_grey(materials.surroundings(rng, 200, 200, sound=False)) for _ in range(400)]
        self._clutter += [to_grey(materials.load(rng, 200, 200)) for _ in range(60)]
        self._strokes = [stroke_face(rng) for _ in range(2500)]
        self._dies = [stroke_face(rng, boxy=True) for _ in range(600)]
        self._fonts = font_faces() or self._strokes

    def draw(self, rng: Generator) -> tuple[Array, str]:
        """A grey crop and its text, which is empty where no upright number is shown."""
        if self._site_crops and rng.random() < 0.25:
            crop, text = pick(rng, self._site_crops)
            crop = resized(to_grey(crop), max(8, round(crop.shape[1] * _CROP_HEIGHT / len(crop))), _CROP_HEIGHT)
            return self._degraded(rng, _with_margins(rng, crop)), text
        if rng.random() < 0.07:
            return self._degraded(rng, self._not_a_number(rng)), ""
        text = "".join(map(str, rng.choice([*range(10), 1], pick(rng, (1, 2, 2, 3, 3, 4, 4)))))
        if rng.random() < 0.08:
            text = "".join(pick(rng, text[:2]) for _ in text)
        finish = pick(
            rng,
            (
                self._branded,
                self._branded,
                self._painted,
                self._painted,
                self._painted,
                self._embossed,
                self._embossed,
                self._embossed,
            ),
        )
        face = pick(rng, self._strokes if rng.random() < (0.8 if finish == self._embossed else 0.45) else self._fonts)
        face = pick(rng, self._dies) if finish == self._embossed and rng.random() < 0.55 else face
        face = {digit: face[digit] for digit in sorted(set(text))}
        if "1" in face and finish != self._embossed and rng.random() < 0.25:
            # Sign writers often make the 1 a plain bar.
            face["1"] = np.full((GLYPH_HEIGHT, int(np.clip(face["1"][30].sum() / 255, 3, 12))), 255, np.uint8)
        if finish != self._embossed and rng.random() < 0.3:
            face = stencilled(rng, face)
        ink = _lettering(rng, face, text, thin=finish == self._embossed)
        if finish != self._embossed:
            ink = _restyled(rng, ink)
        if finish == self._branded and rng.random() < 0.14:
            # Refusing turned numbers is how the station learns which way up they are.
            turns = int(rng.integers(1, 4))
            if set(text) & set("23457") or (turns != 2 and len(text) > 1):
                ink, text = np.rot90(ink, turns).copy(), ""
        return self._degraded(rng, finish(rng, _framed(rng, ink, loose=finish == self._branded))), text

    def _ground(self, rng: Generator, pictures: list[Array], shape: tuple[int, ...]) -> Array:
        """Real texture with no mean and about unit spread."""
        ground = random_crop(rng, pick(rng, pictures), shape[1], shape[0], 0.12).astype(np.float32)
        return np.asarray((ground - ground.mean()) / (ground.std() + 2))

    def _branded(self, rng: Generator, ink: Array) -> Array:
        ink = _worn(rng, ink, 0.5)
        mark = ink * pick(rng, (-1, -1, 1)) + relief(blurred(ink, 0.8), rng.uniform(0, 6.3)) * rng.uniform(0, 0.9)
        return np.asarray(mark + self._ground(rng, self._rubbers, ink.shape) * log_uniform(rng, 0.08, 0.6))

    def _painted(self, rng: Generator, ink: Array) -> Array:
        ink, sign = _worn(rng, ink, 0.4), pick(rng, (1, 1, -1))
        ground = self._ground(rng, self._clutter, ink.shape) * log_uniform(rng, 0.02, 0.32)
        crop = ground * (1 - 0.7 * ink) + ink * sign
        if rng.random() < 0.1:
            crop += shifted(ink, *rng.normal(0, 2.5, 2)) * rng.uniform(-0.4, 0.4)
        for _ in range(rng.poisson(0.4)):
            # Ribs, rules and drips.
            height, width = ink.shape
            row, column = pick(rng, (1, height - 2, rng.integers(height))), rng.integers(width)
            line = (
                np.s_[row : row + rng.integers(1, 3)]
                if rng.random() < 0.5
                else np.s_[:, column : column + rng.integers(1, 5)]
            )
            crop[line] += rng.uniform(-0.7, 0.7 if isinstance(line, slice) else 0.3) * sign
        return np.asarray(crop)

    def _embossed(self, rng: Generator, ink: Array) -> Array:
        girth, light_rad = rng.uniform(0.7, 1.6), rng.uniform(0, 6.3)
        ridge = blurred(ink, girth)
        ridge /= ridge.max() + 1e-6
        slope = relief(ridge, light_rad) * girth * 1.6
        flanks = np.hypot(slope, relief(ridge, light_rad + np.pi / 2) * girth * 1.6)
        crop = (
            slope * rng.uniform(0, 1)
            + np.clip(slope - 0.25, 0, 1) * rng.uniform(0, 2.5)
            + flanks * rng.uniform(-0.9, 0.5)
        )
        if rng.random() < 0.65:
            # Foil on the crest, partly rubbed off.
            crop += _worn(rng, np.clip((ridge - rng.uniform(0.35, 0.7)) * 6, 0, 1), 0.7) * rng.uniform(-0.9, 1.2)
        crop /= np.abs(crop).max() + 1e-6
        ground = self._ground(rng, self._clutter, ink.shape)
        if rng.random() < 0.25:
            ground = np.tanh(ground * 5)
        if rng.random() < 0.25:
            ground += smooth_noise(rng, ink.shape, log_uniform(rng, 1, 4), log_uniform(rng, 1, 30)) * 0.5
        crop = (crop + ground * log_uniform(rng, 0.03, 0.4)).astype(np.float32)
        if rng.random() < 0.45:
            crop += _artwork(rng, ink.shape) * (1 - ridge * rng.uniform(0, 1))
        return np.asarray(crop)

    def _not_a_number(self, rng: Generator) -> Array:
        width = int(_CROP_HEIGHT * log_uniform(rng, 0.4, 3))
        source = pick(rng, self._clutter if rng.random() < 0.3 else self._rubbers)
        crop = to_colour(
            cv2.add(
                random_crop(rng, source, width, _CROP_HEIGHT, 0.1) // 2, np.full((_CROP_HEIGHT, width), 50, np.uint8)
            )
        )
        kind, length = rng.random(), min(width, _CROP_HEIGHT) * rng.uniform(0.5, 1.2)
        if kind < 0.35:
            wound = Wound(
                "tear", width / 2, _CROP_HEIGHT / 2, length, length / log_uniform(rng, 1, 10), rng.uniform(0, np.pi)
            )
            draw_damage(rng, crop, wound)
        elif kind < 0.55:
            harmless.shade(crop, harmless.stain(rng, width, _CROP_HEIGHT), width / 2, _CROP_HEIGHT / 2)
        elif kind < 0.65:
            harmless.draw_spillage(rng, crop, int(rng.integers(1, 8)))
        return to_grey(crop).astype(np.float32)

    @staticmethod
    def _degraded(rng: Generator, crop: Array) -> Array:
        height, width = crop.shape
        crop = (crop / (crop.std() + 1e-3)).astype(np.float32)
        if rng.random() < 0.5:
            crop = (crop - crop.min()) * np.exp(smooth_noise(rng, crop.shape, 45, 35) * rng.uniform(0, 0.35))
        if rng.random() < 0.2:
            crop = cv2.blur(crop, pick(rng, ((1, 3), (1, 5), (1, 7), (3, 1), (5, 1))))
        if rng.random() < 0.6:
            crop = blurred(crop, log_uniform(rng, 0.4, 1.9))
        if rng.random() < 0.15:
            crop = np.minimum(crop, np.quantile(crop[::3, ::3], rng.uniform(0.6, 0.9)))
        shrink = log_uniform(rng, 0.28, 1) if rng.random() < 0.55 else 1
        crop = cv2.resize(crop, (max(4, round(width * shrink)), round(height * shrink)), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.25:
            crop = crop + (crop - blurred(crop, 1.3)) * rng.uniform(0.5, 2)
        contrast = log_uniform(rng, 5, 50)
        grey = np.clip((crop - crop.mean()) * (contrast / (crop.std() + 1e-3)) + 128, 0, 255).astype(np.uint8)
        grey = add_grain(rng, grey, contrast * log_uniform(rng, 0.02, 0.35) * shrink)
        return compressed(grey, int(rng.integers(45 if contrast > 15 else 80, 96))) if rng.random() < 0.5 else grey


def _with_margins(rng: Generator, crop: Array) -> Array:
    top, bottom, left, right = rng.integers(0, 5, 4).tolist()
    return cv2.copyMakeBorder(crop, top, bottom, left, right, cv2.BORDER_REPLICATE).astype(np.float32)


def _lettering(rng: Generator, face: Face, text: str, thin: bool) -> Array:
    gap = int(log_uniform(rng, 5 if thin else 1, 18))
    ink = lettered(face, text, gap)
    if len(text) > 1 and rng.random() < 0.15:
        split = rng.integers(1, len(text))
        space = np.zeros((GLYPH_HEIGHT, rng.integers(12, 45)), np.float32)
        ink = np.hstack([lettered(face, text[:split], gap), space, lettered(face, text[split:], gap)])
    ink = np.pad(ink, 2)
    stroke_px = 2 * ink.sum() / (np.abs(np.diff(ink, axis=0)).sum() + np.abs(np.diff(ink, axis=1)).sum()) * 1.2
    if stroke_px > 6 and rng.random() < (0.8 if thin else 0.15):
        return cv2.erode(ink, np.ones((3, 3), np.uint8))
    return cv2.dilate(ink, np.ones((3, 3), np.uint8)) if stroke_px < 7 and not thin and rng.random() < 0.25 else ink


def _restyled(rng: Generator, ink: Array) -> Array:
    """Sometimes bloomed by overexposure, hollow, or thinned to a hairline."""
    style, brush = rng.random(), np.ones((3, 3), np.uint8)
    if style < 0.1:
        return np.clip(blurred(np.pad(ink, 3), rng.uniform(1.2, 2.5)) * rng.uniform(1.5, 3), 0, 1)
    if style < 0.15:
        return np.asarray(ink - cv2.erode(ink, brush, iterations=2) * rng.uniform(0.4, 1))
    if style < 0.22:
        depth = cv2.distanceTransform((ink > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
        return np.asarray(ink * (depth > cv2.dilate(depth, np.ones((5, 5), np.uint8)) - 1.2))
    return ink


def _framed(rng: Generator, ink: Array, loose: bool) -> Array:
    """The ink as a detector or a person would crop it: off centre, tilted, sometimes clipped."""
    height, width = ink.shape
    room = (0.4 if loose else 0.25) if rng.random() < 0.55 else 0.07
    left, right, top, bottom = rng.uniform(-0.06, room, 4) * GLYPH_HEIGHT
    if width > 24 and rng.random() < 0.3:
        left, right = rng.uniform(-0.08, 0.04, 2) * GLYPH_HEIGHT
    if rng.random() < 0.08:
        left += rng.uniform(0, GLYPH_HEIGHT)
    if rng.random() < 0.08:
        right += rng.uniform(0, GLYPH_HEIGHT)
    down = _CROP_HEIGHT / (height + top + bottom)
    across = down * np.exp(rng.normal(0, 0.22))
    tilt = rng.normal(0, 0.06) * min(1, 1.5 * height / width)
    linear = np.array([[across, across * rng.normal(0, 0.1)], [down * tilt, down]])
    offset = np.array([(left + width / 2) * across, (top + height / 2) * down]) - linear @ (width / 2, height / 2)
    size = int(np.clip((left + width + right) * across, 8, 500)), _CROP_HEIGHT
    framed = cv2.warpAffine(ink, np.column_stack([linear, offset]), size)
    if rng.random() < 0.3:
        grid: Array = np.indices(framed.shape, np.float32)
        y, x = (axis + smooth_noise(rng, framed.shape, 14, 14) * 0.8 for axis in grid)
        framed = cv2.remap(framed, x, y, cv2.INTER_LINEAR)
    return framed


def _artwork(rng: Generator, shape: tuple[int, ...]) -> Array:
    """Printed lines and fields of colour that run behind the digits."""
    art = np.zeros(shape, np.float32)
    for _ in range(rng.integers(1, 5)):
        corners = (rng.uniform(-0.4, 1.4, (4, 2)) * shape[::-1]).astype(np.int32)
        if rng.random() < 0.4:
            cv2.fillPoly(art, [corners], rng.uniform(-1.5, 1.5))
        else:
            cv2.polylines(art, [corners[: rng.integers(2, 5)]], False, rng.uniform(-0.8, 0.8), int(rng.integers(1, 4)))
    return blurred(art, 0.7)


def _worn(rng: Generator, ink: Array, chance: float) -> Array:
    if rng.random() >= chance:
        return ink
    wear = rough_noise(rng, ink.shape, log_uniform(rng, 2, 20), 2) - rng.uniform(0, 1.2)
    return np.asarray(ink * (1 - np.clip(wear, 0, 1) * rng.uniform(0.3, 0.9)), np.float32)
