"""A made-up conveyor: real rubber laid in perspective among drawn rails and idlers."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from inference.simulation.textures import blurred, log_uniform, rough_noise, smooth_noise
from inference.training.samples.camera_effects import lit, mixed
from inference.training.samples.materials import Materials, at_level, tinted
from inference.types import Array


@dataclass(frozen=True)
class Perspective:
    """Belt coordinates run 0 to 1 from left to right, and 0 to 1 from far to near."""

    to_picture: Array
    size: int

    def points(self, across_along: object) -> Array:
        places = np.asarray(across_along, np.float32).reshape(-1, 1, 2)
        return cv2.perspectiveTransform(places, self.to_picture).reshape(-1, 2)

    def lay(self, texture: Array, left: float = 0, right: float = 1) -> Array:
        """The texture stretched over that lane, mirrored beyond it."""
        to_belt = np.array([[(right - left) / texture.shape[1], 0, left], [0, 1 / texture.shape[0], 0], [0, 0, 1]])
        size = (self.size, self.size)
        return cv2.warpPerspective(texture, self.to_picture @ to_belt, size, borderMode=cv2.BORDER_REPLICATE)

    def mask(self, outline: object) -> Array:
        mask = np.zeros((self.size, self.size), np.uint8)
        cv2.fillPoly(mask, [_sixteenths(self.points(outline))], 255, cv2.LINE_AA, 4)
        return mask.astype(np.float32) / 255


def random_perspective(rng: Generator, size: int) -> Perspective:
    near = rng.uniform(0.3, 1.0) if rng.random() < 0.7 else rng.uniform(1.0, 2.0)
    far = min(0.85, near * (rng.uniform(0.05, 0.65) if rng.random() < 0.75 else rng.uniform(0.65, 1.1)))
    top = -0.02 if rng.random() < 0.6 else rng.uniform(0, 0.35)
    slanted = rng.random() < 0.25
    if not slanted and rng.random() < 0.12:
        near = far = rng.uniform(0.4, 0.96)
        top = -0.02
    near_x = 0.5 + rng.normal(0, 0.28 if slanted else 0.07)
    far_x = rng.uniform(0.05, 0.95) if slanted else near_x + rng.normal(0, 0.06) * (far != near)
    corners = [[far_x - far / 2, top], [far_x + far / 2, top], [near_x - near / 2, 1.02], [near_x + near / 2, 1.02]]
    square = np.array([[0, 0], [1, 0], [0, 1], [1, 1]], np.float32)
    return Perspective(cv2.getPerspectiveTransform(square, np.array(corners, np.float32) * size), size)


def conveyor_scene(rng: Generator, materials: Materials, view: Perspective, sound: bool) -> Array:
    """A belt in that perspective. If `sound`, nothing in the picture is damaged."""
    size, level = view.size, log_uniform(rng, 40, 170)
    picture = materials.surroundings(rng, size, size, sound)
    picture = at_level(picture, min(200, level * log_uniform(rng, 0.25, 2.2)))
    bare = rng.random() < 0.12
    if bare:
        # Behind a line-scan camera's belt, or beyond the lamp's reach, there is nothing to see.
        picture = np.full_like(picture, min(250, level * rng.choice([rng.uniform(0, 0.7), rng.uniform(1.4, 4)])))
    elif rng.random() < 0.4:
        picture = blurred(picture, rng.uniform(0.6, 2))
    if rng.random() < 0.6:
        gap = rng.uniform(0.02, 0.3)
        shade = cv2.blur(view.mask(_lane(-gap, 1 + gap)), (int(rng.integers(1, 25)),) * 2)
        picture = lit(picture, 1 - shade * rng.uniform(0.3, 0.9))
    structure = picture.copy()
    _draw_structure(rng, structure, view, level)
    opacity = rng.uniform(0.5, 1) * (not bare or rng.random() < 0.4)
    picture = cv2.addWeighted(structure, opacity, picture, 1 - opacity, 0)
    picture = mixed(picture, view.lay(_belt_surface(rng, materials, level, sound)), view.mask(_lane(0, 1)))
    if rng.random() < 0.45:
        picture = _heap_load(rng, materials, picture, view, level)
    if rng.random() < 0.2:
        # A cable or a beam between the camera and the belt.
        ends = np.array([[-5, rng.uniform(0, size)], [size + 5, rng.uniform(0, size)]], np.int32)
        cv2.polylines(picture, [ends], False, _paint(rng, level), int(log_uniform(rng, 1, 14)), cv2.LINE_AA)
    return picture


def _lane(left: float, right: float, far: float = 0, near: float = 1) -> list[tuple[float, float]]:
    return [(left, far), (right, far), (right, near), (left, near)]


def _sixteenths(points: Array) -> Array:
    return np.asarray(np.clip(points * 16, -1e5, 1e5).astype(np.int32))


def _paint(rng: Generator, level: float) -> tuple[float, ...]:
    tint = rng.normal(1, 0.35 if rng.random() < 0.25 else 0.06, 3)
    return tuple(np.clip(level * log_uniform(rng, 0.25, 2.2) * tint, 0, 255).tolist())


def _belt_surface(rng: Generator, materials: Materials, level: float, sound: bool) -> Array:
    surface = at_level(materials.rubber(rng, 160, 192, sound), level)
    across = np.linspace(0, 1, 160, dtype=np.float32)
    profile = np.ones(160, np.float32)
    if rng.random() < 0.5:
        # The wings of a trough catch the light differently from its floor.
        wing, softness = rng.uniform(0.12, 0.36), log_uniform(rng, 0.01, 0.2)
        for inwards in (across, 1 - across):
            profile *= 1 + rng.uniform(-0.45, 0.5) * np.clip((wing - inwards) / softness, 0, 1)
    for _ in range(rng.integers(0, 3)):
        # Wet or dusty lanes are often sharper than the belt's own edges.
        lane = np.abs(across - rng.uniform(0.25, 0.75)) < log_uniform(rng, 0.01, 0.22)
        profile[lane] *= rng.uniform(0.5, 1.5)
    if rng.random() < 0.3:
        profile[:2] *= rng.uniform(0.5, 1.9)
        profile[-2:] *= rng.uniform(0.5, 1.9)
    return lit(surface, np.tile(profile, (192, 1)))


def _heap_load(rng: Generator, materials: Materials, picture: Array, view: Perspective, level: float) -> Array:
    along = np.linspace(0, 1, 48) ** 0.6
    half, centre = rng.uniform(0.16, 0.42), 0.5 + rng.normal(0, 0.025)
    wander = smooth_noise(rng, (2, 48), 1, log_uniform(rng, 1, 10)) * log_uniform(rng, 0.004, 0.035)
    left = np.stack([np.maximum(0.04, centre - half + wander[0]), along], 1)
    right = np.stack([np.minimum(0.96, centre + half + wander[1]), along], 1)
    load = materials.load(rng, 160, 320)
    if rng.random() < 0.35:
        # Fines are almost as smooth as rubber, and often brown.
        load = tinted(
            rng, 1 + rough_noise(rng, load.shape, log_uniform(rng, 3, 30)) * log_uniform(rng, 0.02, 0.12), 100
        )
        warmth = rng.uniform(0, 0.3)
        load = cv2.multiply(load, np.array([1 - warmth, 1, 1 + warmth, 1]))
    elif rng.random() < 0.35:
        load = cv2.blur(load, (2, int(rng.integers(3, 30))))
    load = view.lay(at_level(load, level * log_uniform(rng, 0.25, 1.6)))
    return mixed(picture, load, blurred(view.mask(np.concatenate([left, right[::-1]])), log_uniform(rng, 0.4, 2)))


def _draw_structure(rng: Generator, picture: Array, view: Perspective, level: float) -> None:
    def bar(outline: object, paint: tuple[float, ...]) -> None:
        cv2.fillPoly(picture, [_sixteenths(view.points(outline))], paint, cv2.LINE_AA, 4)

    rails = [
        (log_uniform(rng, 0.04, 0.7), log_uniform(rng, 0.01, 0.14), _paint(rng, level))
        for _ in range(rng.integers(0, 5))
    ]
    idlers = np.arange(rng.uniform(0, 0.1), 1, log_uniform(rng, 0.05, 0.6)) if rng.random() < 0.75 else np.zeros(0)
    reach, girth, steel = rng.uniform(0.04, 0.22), rng.uniform(0.015, 0.06), _paint(rng, 1.2 * level)
    rise, post_height = rng.uniform(-0.03, 0.01), rng.uniform(-0.3, 1.2) * (rng.random() < 0.5)
    for edge, outwards in ((0.0, -1), (1.0, 1)):
        for gap, breadth, paint in rails:
            if rng.random() < 0.8:
                start = edge + outwards * gap * rng.uniform(0.85, 1.15)
                span = (0.0, 1.0) if rng.random() < 0.75 else sorted(rng.uniform(0, 1.0, 2))
                bar(_lane(start, start + outwards * breadth, *span), paint)
                bar(_lane(start, start + outwards * breadth / 4, *span), _paint(rng, level))
        tip = edge + outwards * reach
        for along in idlers:
            bar(
                _lane(edge, edge + outwards * 2.2 * reach, along, min(1, along + girth / 2)),
                rails[0][2] if rails else steel,
            )
            for share, shine in ((1, 0.55), (0.7, 0.85), (0.3, 1.15)):
                far, near = along - girth * share / 2, min(1, along + girth * share / 2)
                outline = [(0.5, far), (edge, far), (tip, far + rise), (tip, near + rise), (edge, near), (0.5, near)]
                bar(outline, tuple(shine * value for value in steel))
            foot, inner = view.points([(edge + outwards * 2 * reach, along), (edge, along)])
            scale = abs(foot[0] - inner[0]) / (2 * reach)
            if post_height:
                post = np.array([foot, foot - (0, post_height * scale)])
                cv2.polylines(picture, [_sixteenths(post)], False, steel, int(1 + scale * 0.03), cv2.LINE_AA, 4)
