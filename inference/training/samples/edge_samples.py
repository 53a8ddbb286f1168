"""Training pictures for the edge model, with their true lines."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from inference.datasets import EdgedPicture
from inference.pictures import resized
from inference.simulation.textures import log_uniform, rough_noise
from inference.training.samples.camera_effects import mixed, photographed
from inference.training.samples.materials import Materials, at_level, cached_picture, scene_weights, tinted
from inference.training.samples.scenery import Perspective, conveyor_scene, random_perspective
from inference.types import Array


class EdgeSamples:
    def __init__(self, materials: Materials, real: Sequence[EdgedPicture], size: int) -> None:
        self._materials, self._real, self._size = materials, real, size
        self._chances = scene_weights([item.scene for item in self._real], 0.6)

    def draw(self, rng: Generator) -> tuple[Array, Array | None]:
        """A picture and its left and right lines, or None where it shows no belt."""
        kind = rng.random()
        if kind < 0.07:
            return photographed(rng, self._beltless(rng)), None
        picture, lines = self._real_belt(rng) if kind < 0.42 else self._made_belt(rng)
        if rng.random() < 0.5:
            picture = cv2.flip(picture, 1)
            lines = lines[::-1] * (-1, 1) + (self._size - 1, 0)
        return photographed(rng, picture), lines

    def _made_belt(self, rng: Generator) -> tuple[Array, Array]:
        view = random_perspective(rng, self._size)
        lines = view.points([(0, 0), (0, 1), (1, 0), (1, 1)]).reshape(2, 2, 2)
        return conveyor_scene(rng, self._materials, view, sound=False), lines

    def _real_belt(self, rng: Generator) -> tuple[Array, Array]:
        item, size = self._real[rng.choice(len(self._real), p=self._chances)], self._size
        picture, scale = cached_picture(item.file)
        lines = (item.lines * scale * size / picture.shape[1::-1]).astype(np.float32)
        picture = resized(picture, size, size)
        if rng.random() < 0.25:
            picture = self._moved_elsewhere(rng, picture, lines)
        square = np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32) * size
        strength = rng.uniform(0, 1)
        corners = (square - size / 2) * np.exp(rng.normal(0.08, 0.2, 2) * strength) + size / 2
        corners += (rng.normal(0, 0.09, (4, 2)) * (1, 0.5) + rng.normal(0, 0.06, 2)) * size * strength
        warp = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
        picture = cv2.warpPerspective(picture, warp, (size, size), borderMode=cv2.BORDER_REPLICATE)
        return picture, cv2.perspectiveTransform(lines.reshape(-1, 1, 2), warp).reshape(2, 2, 2)

    def _moved_elsewhere(self, rng: Generator, picture: Array, lines: Array) -> Array:
        """Keeps the real belt and a margin, so that the site's scenery cannot give the answer away."""
        corners = np.array([line[np.argsort(line[:, 1])] for line in lines], np.float32).reshape(4, 2)
        square = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], np.float32)
        view = Perspective(cv2.getPerspectiveTransform(square, corners), self._size)
        left, right = -rng.uniform(0.04, 0.15), 1 + rng.uniform(0.04, 0.15)
        kept = cv2.blur(view.mask([(left, 0), (right, 0), (right, 1), (left, 1)]), (7, 7))
        others = self._materials.surroundings(rng, self._size, self._size, sound=False)
        return mixed(at_level(others, picture.mean() * log_uniform(rng, 0.5, 1.6)), picture, kept)

    def _beltless(self, rng: Generator) -> Array:
        size, kind = self._size, rng.random()
        if kind < 0.25:
            # Test patterns: ramps and stripes at any angle.
            rows, columns = np.indices((size, size), np.float32)
            angle = rng.choice([rng.uniform(0, np.pi), np.pi / 4, 0])
            phase = (columns * np.cos(angle) + rows * np.sin(angle)) / log_uniform(rng, 8, 110) % 1
            return tinted(rng, phase if rng.random() < 0.6 else np.round(phase), 250, 0.02)
        if kind < 0.45:
            clouds = rough_noise(rng, (size, size), log_uniform(rng, 2, 120)) * log_uniform(rng, 0.005, 0.4)
            return tinted(rng, 1 + clouds, log_uniform(rng, 5, 250))
        if kind < 0.65:
            return self._materials.rubber(rng, size, size)
        if kind < 0.75:
            return self._materials.load(rng, size, size)
        return self._materials.surroundings(rng, size, size)
