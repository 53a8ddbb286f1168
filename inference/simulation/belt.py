"""A made-up belt: what is on it, how it moves, and what its rubber looks like."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from inference.belt.layout import Layout
from inference.pictures import to_colour, to_grey
from inference.settings import BeltFacts
from inference.simulation import harmless
from inference.simulation.damage import Wound, draw_damage, draw_splice
from inference.simulation.debris import Debris, draw_debris
from inference.simulation.glyphs import lettered, stroke_face
from inference.simulation.textures import rock_bed, rough_noise, rubber
from inference.types import Array, Place

TEXTURE_WIDTH = 480
_TILE_ROWS = 4000
_LEVEL = 110


@dataclass(frozen=True)
class TrueDamage:
    label: str
    place: Place
    from_left_mm: float
    length_mm: float
    breadth_mm: float
    angle_deg: float = 90
    """From the belt's cross line."""


@dataclass(frozen=True)
class TrueObject:
    shape: str
    load_m: float
    """Where it lies along the load, which repeats after `Scenario.load_m`."""
    from_left_mm: float
    length_mm: float
    angle_deg: float


@dataclass(frozen=True)
class Scenario:
    """Speeds and drifts are (time, value) corners, joined by straight lines and repeated for ever."""

    facts: BeltFacts
    damage: tuple[TrueDamage, ...]
    speeds_m_s: tuple[tuple[float, float], ...]
    drifts_mm: tuple[tuple[float, float], ...] = ((0, 0), (1, 0))
    splice: Place | None = None
    brands: tuple[tuple[int, str], ...] = ()
    """Numbers that show another text than their own; an empty text is a worn-off number."""
    towards: bool = True
    rising: bool = True
    start_m: float = -1.5
    grain: float = 1.3
    """At 0 the rubber is pure streaks, and shows no motion."""
    load_m: float = 0
    """Above 0 the belt carries ore."""
    objects: tuple[TrueObject, ...] = ()
    seed: int = 0

    @cached_property
    def layout(self) -> Layout:
        return self.facts.layout()

    @property
    def width_m(self) -> float:
        return (self.facts.width_mm or 1000) / 1000

    def speed_m_s(self, time_s: float) -> float:
        return _repeated(self.speeds_m_s, time_s)

    def drift_mm(self, time_s: float) -> float:
        return _repeated(self.drifts_mm, time_s) + 2.5 * float(np.sin(2.1 * time_s))

    def travel_m(self, time_s: float) -> float:
        times, speeds = np.array(self.speeds_m_s, float).T
        cycles, rest_s = divmod(time_s, times[-1])
        so_far = np.append(times[times < rest_s], rest_s)
        return float(cycles * np.trapezoid(speeds, times) + np.trapezoid(np.interp(so_far, times, speeds), so_far))

    def loop_m(self, time_s: float, ahead_m: float) -> float:
        """Which rubber lies that far in front of the camera's foot."""
        passed_m = self.travel_m(time_s) + (ahead_m if self.towards else -ahead_m)
        return self.start_m + (passed_m if self.rising else -passed_m)


def _repeated(corners: tuple[tuple[float, float], ...], time_s: float) -> float:
    times, values = np.array(corners, float).T
    return float(np.interp(time_s % times[-1], times, values))


def demo_scenario(seed: int = 0) -> Scenario:
    return Scenario(
        BeltFacts(
            width_mm=1000, first_number=35, last_number=40, number_spacing_m=5, repair_station_m=12, stopping_time_s=2
        ),
        (
            TrueDamage("tear", Place(35, 2.2), 430, 420, 34, 82),
            TrueDamage("hole", Place(37, 1.4), 640, 130, 85),
            TrueDamage("impact", Place(38, 3.3), 360, 150, 100, 60),
            TrueDamage("tear", Place(39, 3.9), 560, 260, 24, 35),
        ),
        speeds_m_s=((0, 2.5), (28, 2.5), (30, 0), (34, 0), (37, 2.5), (60, 2.5)),
        drifts_mm=((0, 0), (14, 4), (18, 68), (23, 72), (26, 8), (45, -14), (60, 0)),
        splice=Place(36, 2.6),
        seed=seed,
    )


def loaded_scenario() -> Scenario:
    return Scenario(
        BeltFacts(width_mm=1200, first_number=21, last_number=27, number_spacing_m=6),
        (),
        speeds_m_s=((0, 2.4), (1, 2.4)),
        load_m=72,
        objects=(
            TrueObject("rod", 14, 600, 800, 65),
            TrueObject("wood", 32, 520, 520, 120),
            TrueObject("beam", 50, 640, 760, 80),
            TrueObject("tooth", 66, 580, 420, 40),
        ),
        seed=3,
    )


class BeltTexture:
    """The rubber seen from above, far end up. Only the marks and one tile of cover are kept."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.px_per_m = TEXTURE_WIDTH / scenario.width_m
        self._rng = rng = np.random.default_rng(scenario.seed)
        tile = np.clip(rubber(rng, (_TILE_ROWS, TEXTURE_WIDTH), 0.9, scenario.grain) * _LEVEL, 0, 255).astype(np.uint8)
        self._cover = np.vstack([tile, tile[::-1]]) if scenario.grain else tile[:1]
        self._marks = [(damage.place, self._damage(damage)) for damage in scenario.damage]
        face, brands = stroke_face(rng), dict(scenario.brands)
        for number, _ in scenario.layout.gaps:
            if number is not None and (text := brands.get(number, str(number))):
                self._marks.append((Place(number, 0), self._brand(lettered(face, text))))
        if scenario.splice:
            band = self._blank(60)
            draw_splice(np.random.default_rng(4), band, 30, 34)
            self._marks.append((scenario.splice, to_grey(band) / np.float32(_LEVEL)))
        self._load = self._heaped_load() if scenario.load_m else None

    def window(self, time_s: float, reach_m: float) -> tuple[Array, float]:
        """The rubber from the camera's foot to about that far ahead, and how far ahead its top row begins."""
        scenario, rows = self._scenario, int(reach_m * self.px_per_m)
        # Rows count down the picture, which is with or against the order of the numbers.
        down = -1 if scenario.towards == scenario.rising else 1
        exact_top = down * scenario.loop_m(time_s, reach_m) * self.px_per_m
        top = int(np.floor(exact_top))
        surface = np.take(self._cover, np.arange(top, top + rows), axis=0, mode="wrap")
        middle_m = down * (top + rows / 2) / self.px_per_m
        for place, factors in self._marks:
            row = rows / 2 + down * scenario.layout.shortest_m(scenario.layout.loop_m(place) - middle_m) * self.px_per_m
            harmless.shade(surface, factors, TEXTURE_WIDTH / 2, row)
        if self._load is not None:
            ore, covered = (np.take(part, np.arange(top, top + rows), axis=0, mode="wrap") for part in self._load)
            cv2.copyTo(ore, covered, surface)
        return surface, reach_m + (exact_top - top) / self.px_per_m

    def _heaped_load(self) -> tuple[Array, Array]:
        """The ore with its objects, and where it covers the belt."""
        scenario, rng, rows = self._scenario, self._rng, round(self._scenario.load_m * self.px_per_m)
        bed = np.clip(rock_bed(rng, (1100, TEXTURE_WIDTH), 34) * 150, 0, 255).astype(np.uint8)
        ore = to_colour(np.resize(bed, (rows, TEXTURE_WIDTH)))
        reach = TEXTURE_WIDTH * (0.27 + 0.012 * rough_noise(rng, (rows, 2), 60))
        across = np.arange(TEXTURE_WIDTH, dtype=np.float32) - TEXTURE_WIDTH / 2
        covered, down = (
            (across > -reach[:, :1]) & (across < reach[:, 1:]),
            -1 if scenario.towards == scenario.rising else 1,
        )
        for thing in scenario.objects:
            x, length = (value / 1000 * self.px_per_m for value in (thing.from_left_mm, thing.length_mm))
            y = down * thing.load_m * self.px_per_m % rows
            draw_debris(rng, ore, Debris(thing.shape, x, y, length, np.radians(thing.angle_deg)))
        return to_grey(ore), covered.astype(np.uint8)

    @staticmethod
    def _blank(rows: int) -> Array:
        return np.full((rows, TEXTURE_WIDTH, 3), _LEVEL, np.uint8)

    def _damage(self, damage: TrueDamage) -> Array:
        length, breadth, x = (
            value / 1000 * self.px_per_m for value in (damage.length_mm, damage.breadth_mm, damage.from_left_mm)
        )
        patch = self._blank(int(1.8 * length) + 60)
        box = draw_damage(
            self._rng, patch, Wound(damage.label, x, len(patch) / 2, length, breadth, np.radians(damage.angle_deg))
        )
        x0, y0, x1, y1 = box or (x, 0, x, len(patch))
        # The outline is random, so move it until its box is centred where the truth says.
        patch = np.roll(patch, (round((len(patch) - y0 - y1) / 2), round(x - (x0 + x1) / 2)), axis=(0, 1))
        return to_grey(patch) / np.float32(_LEVEL)

    def _brand(self, ink: Array) -> Array:
        scale = 0.085 * TEXTURE_WIDTH / len(ink)
        ink = np.rot90(ink, -(self._scenario.facts.number_turn_deg or 0) // 90)
        brand = harmless.branded(ink, round(ink.shape[1] * scale), round(len(ink) * scale), -0.38)
        band = np.ones((len(brand), TEXTURE_WIDTH), np.float32)
        band[:, 36 : 36 + brand.shape[1]] = band[:, -36 - brand.shape[1] : -36] = brand
        return band
