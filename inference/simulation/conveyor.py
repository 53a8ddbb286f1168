"""Renders a troughed conveyor in a mine gallery, as a camera in a given pose would see it."""

from itertools import pairwise

import cv2
import numpy as np

from inference.pictures import to_colour
from inference.simulation.belt import TEXTURE_WIDTH, BeltTexture, Scenario
from inference.simulation.pose import Pose
from inference.simulation.textures import blurred, ore, rough_noise
from inference.types import Array, Edges, Line

RAIL_X, RAIL_Y = 0.73, -0.16
"""The top of the frame's two rails, in belt widths."""
_REACH = 4.6
_TROUGH_DEPTH = 0.09
_PROFILE = ((-0.5, 0.0), (-1 / 6, -_TROUGH_DEPTH), (1 / 6, -_TROUGH_DEPTH), (0.5, 0.0))
_EXPOSURE_S = 0.002
_WARM_LAMP = np.array([0.93, 0.99, 1.04])


class Conveyor:
    def __init__(self, scenario: Scenario, pose: Pose | None = None) -> None:
        self.scenario = scenario
        self.pose = pose or Pose()
        self._texture = BeltTexture(scenario)
        rng = np.random.default_rng(scenario.seed + 1)
        ground = ore(rng, (1500, 1100), 13) * (1 + 0.16 * rough_noise(rng, (1500, 1100), 160))
        self._ground = np.clip(ground[..., None] * (50, 58, 68), 0, 255).astype(np.uint8)
        self._rust = 1 + 0.1 * rough_noise(rng, (1400, 24), 30)
        self._noise = (
            rng.normal(0, 2.2, (self.pose.size[1] + 97, self.pose.size[0], 1)).repeat(3, axis=2).round().astype(np.int8)
        )
        self._painted_pose: Pose | None = None
        self._structure: Array = np.zeros(0)
        self._light: Array = np.zeros(0)

    def true_edges(self, time_s: float) -> Edges:
        drift = self._drift(time_s)
        ends = [self.pose.project([(x + drift, 0, 3), (x + drift, 0, 0.5)]).tolist() for x in (-0.5, 0.5)]
        left, right = (Line(tuple(far), tuple(near)).between(0, self.pose.size[1]) for far, near in ends)
        return Edges(left, right)

    def picture(self, time_s: float) -> Array:
        pose = self.pose
        if pose != self._painted_pose:
            self._painted_pose, self._structure, self._light = pose, self._paint_structure(pose), _lamp_light(pose)
        picture = self._structure.copy()
        self._paint_belt(picture, pose, time_s)
        picture = cv2.multiply(cv2.GaussianBlur(picture, (3, 3), 0.6), self._light, scale=1 / 128)
        top = round(time_s * 1009) % 97
        return cv2.add(picture, self._noise[top : top + len(picture)], dtype=cv2.CV_8U)

    def _drift(self, time_s: float) -> float:
        return self.scenario.drift_mm(time_s) / 1000 / self.scenario.width_m

    def _paint_belt(self, picture: Array, pose: Pose, time_s: float) -> None:
        scenario, drift = self.scenario, self._drift(time_s)
        surface, top_m = self._texture.window(time_s, _REACH * scenario.width_m)
        surface = cv2.blur(
            surface, (1, 1 + 2 * round(abs(scenario.speed_m_s(time_s)) * _EXPOSURE_S * self._texture.px_per_m / 2))
        )
        third = TEXTURE_WIDTH // 3
        belt, cover = np.zeros((2, *picture.shape[:2]), np.uint8)
        for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(_PROFILE)):
            facet = surface[:, index * third : (index + 1) * third]
            corner, step = (x0 + drift, y0, top_m / scenario.width_m), ((x1 - x0) / third, (y1 - y0) / third, 0)
            warp = pose.homography(corner, step, (0, 0, -1 / TEXTURE_WIDTH))
            # A little more on each side, so that no gap shows between neighbours.
            padded = cv2.copyMakeBorder(facet, 0, 0, 2, 2, cv2.BORDER_REPLICATE)
            _lay(belt, padded, warp @ np.array([[1, 0, -2], [0, 1, 0], [0, 0, 1]]))
        outline = [(x + drift, y, _REACH) for x, y in _PROFILE] + [(x + drift, y, 0.1) for x, y in _PROFILE[::-1]]
        _fill(cover, pose.project(outline), (255,))
        cv2.copyTo(to_colour(belt), (cover > 200).view(np.uint8), picture)

    def _paint_structure(self, pose: Pose) -> Array:
        floor = pose.homography((-3.3, -0.75, 9), (6.6 / 1100, 0, 0), (0, 0, -9 / 1500))
        picture = cv2.warpPerspective(self._ground, floor, pose.size, borderMode=cv2.BORDER_REFLECT)
        shadow = np.zeros(picture.shape[:2], np.uint8)
        _fill(
            shadow, pose.project([(-0.85, -0.75, 9), (0.85, -0.75, 9), (0.85, -0.75, 0.1), (-0.85, -0.75, 0.1)]), (175,)
        )
        picture = cv2.multiply(picture, to_colour(255 - cv2.blur(shadow, (61, 61))), scale=1 / 255)
        for side in (-1, 1):
            self._paint_side(picture, pose, side)
        return picture

    def _paint_side(self, picture: Array, pose: Pose, side: int) -> None:
        def plate(corners: list[tuple[float, float, float]], colour: Array | tuple[float, ...]) -> None:
            _fill(picture, pose.project(np.array(corners) * (side, 1, 1)), tuple(map(float, colour)))

        def tube(
            start: tuple[float, float, float],
            end: tuple[float, float, float],
            girth: tuple[float, float, float],
            colour: tuple[int, ...],
        ) -> None:
            for share, shine in ((1, 0.4), (0.8, 0.62), (0.55, 0.85), (0.25, 1.1)):
                half = np.array(girth) * share / 2
                plate(
                    [tuple(point) for point in (start - half, start + half, end + half, end - half)],
                    np.array(colour) * shine,
                )

        stations = np.arange(0.35, 8, 0.75)[::-1]
        for z in stations:
            plate(
                [(0, -0.24, z - 0.04), (RAIL_X, -0.24, z - 0.04), (RAIL_X, -0.24, z + 0.04), (0, -0.24, z + 0.04)],
                (44, 52, 62),
            )
            tube((RAIL_X, -0.75, z), (RAIL_X, RAIL_Y, z), (0.06, 0, 0), (58, 68, 84))
        inner, outer = RAIL_X - 0.04, RAIL_X + 0.04
        plate([(inner, RAIL_Y, 9), (inner, -0.3, 9), (inner, -0.3, 0.1), (inner, RAIL_Y, 0.1)], (36, 44, 58))
        rail = np.clip(self._rust[::side, :, None] * (72, 88, 112), 0, 255).astype(np.uint8)
        _lay(
            picture,
            rail,
            pose.homography((side * inner, RAIL_Y, 9), (side * (outer - inner) / 24, 0, 0), (0, 0, -8.9 / 1400)),
        )
        for z in stations:
            plate(
                [
                    (inner, RAIL_Y, z - 0.07),
                    (outer, RAIL_Y, z - 0.07),
                    (outer, RAIL_Y, z + 0.07),
                    (inner, RAIL_Y, z + 0.07),
                ],
                (92, 104, 118),
            )
            for bolt_z in (z - 0.045, z + 0.045):
                turn = np.linspace(0, 2 * np.pi, 7)
                plate([(RAIL_X + 0.013 * np.cos(a), RAIL_Y, bolt_z + 0.013 * np.sin(a)) for a in turn], (34, 38, 44))
            tube((0.7, RAIL_Y, z), (0.625, -0.02, z), (0.025, 0, 0.02), (96, 106, 118))
            tube((0.2, -0.14, z), (0.615, -0.025, z), (0, 0.06, 0.07), (150, 152, 156))
        tube((1.22, -0.3, 9), (1.22, -0.3, 0.3), (0.09, 0.03, 0), (48, 110, 132) if side > 0 else (104, 92, 78))
        tube((0.92, -0.1, 9), (0.92, -0.1, 0.2), (0.008, 0.004, 0), (50, 58, 150))


def _fill(picture: Array, outline: Array, colour: tuple[float, ...]) -> None:
    cv2.fillPoly(picture, [np.round((outline - 0.5) * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)


def _lay(picture: Array, texture: Array, warp: Array) -> None:
    """Warps the texture onto the picture, touching only the columns it can reach."""
    height, width = texture.shape[:2]
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ warp.T
    columns = np.clip(corners[:, 0] / corners[:, 2], 0, picture.shape[1])
    left, right = int(columns.min()), int(np.ceil(columns.max()))
    if right > left:
        part = picture[:, left:right]
        moved = np.array([[1, 0, -left], [0, 1, 0], [0, 0, 1]]) @ warp
        cv2.warpPerspective(texture, moved, (right - left, len(picture)), part, borderMode=cv2.BORDER_TRANSPARENT)


def _lamp_light(pose: Pose) -> Array:
    """Brightness factors, times 128: a lamp off to one side, and the lens's dark corners."""
    y, x = np.mgrid[-1:1:36j, -1:1:64j].astype(np.float32)
    light = (0.42 + 0.75 * np.exp(-((x + 0.15) ** 2) * 1.3 - (y - 0.25) ** 2 * 0.9)) * (1 - 0.12 * x**2)
    coloured: Array = np.clip(blurred(light, 1)[..., None] * _WARM_LAMP * 128, 0, 255).astype(np.uint8)
    return cv2.resize(coloured, pose.size)
