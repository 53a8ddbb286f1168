"""Seeded belts with every hazard of positioning, run as pixels or as noisy observations."""

from dataclasses import dataclass, field
from itertools import count

import numpy as np

from app.site import SiteFile
from app.site_keys import Site
from app.station.logbook import Logbook
from inference.belt.chain import Mark
from inference.belt.positioning import Positioning
from inference.belt.tracks import Sighting, Track
from inference.settings import BeltFacts
from inference.simulation.belt import Scenario, TrueDamage
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from inference.types import FrameResult, Place
from tests.support import inspect, logged


def hazardous_belt(seed, numbers=None):
    """Stops, ramps, a reversal, either direction and order, uneven gaps, a worn-off and a misread number."""
    rng = np.random.default_rng(seed)
    speed, spacing_m = rng.uniform(1, 6), rng.uniform(5, 50)
    first, total = int(rng.integers(1, 120)), numbers or int(rng.integers(6, 14))
    gaps = [
        (first + index, round(float(np.clip(spacing_m * rng.uniform(0.85, 1.15), 5, 50)), 2)) for index in range(total)
    ]
    facts = BeltFacts(width_mm=float(rng.choice([800, 1000, 1200, 1600])), numbers=gaps)
    lap_s = facts.layout().length_m / speed
    corners = [
        (0, 1),
        (0.5 * lap_s, 1.04),
        (3, 0),
        (2, 0),
        (4, 0.95),
        (0.6 * lap_s, 1),
        (3, 0),
        (2, -0.5),
        (3, -0.5),
        (2, 0),
        (4, 0.7),
        (0.4 * lap_s, 1),
    ]
    times = np.cumsum([seconds for seconds, _ in corners])
    worn, misread = rng.choice(total, 2, replace=False) + first
    damage = [
        TrueDamage(
            str(label),
            Place(number, rng.uniform(0.1, 0.9) * gap_m),
            rng.uniform(0.33, 0.67) * facts.width_mm,
            *size,
            rng.uniform(40, 140),
        )
        for (number, gap_m), label, size in zip(
            gaps, ["tear", "hole"] * total, [(300, 45), (150, 100)] * total, strict=False
        )
    ]
    return Scenario(
        facts,
        tuple(damage),
        tuple((float(time_s), share * speed) for time_s, (_, share) in zip(times, corners, strict=True)),
        drifts_mm=((0, 0), (20, 15), (50, -15), (70, 0)),
        brands=((int(worn), ""), (int(misread), str(first + (misread - first + int(rng.integers(1, total))) % total))),
        towards=bool(rng.random() < 0.5),
        rising=bool(rng.random() < 0.5),
        start_m=rng.uniform(0, facts.layout().length_m),
        seed=seed,
    )


def seconds_for(scenario, laps):
    return next(time_s for time_s in count(1) if scenario.travel_m(time_s) > laps * scenario.layout.length_m)


@dataclass
class Tally:
    misses_m: list[float] = field(default_factory=list)
    limits_m: list[float] = field(default_factory=list)
    covered: list[bool] = field(default_factory=list)
    unfound: int = 0
    extra: int = 0
    """Duplicate and false records."""
    wrong_way: int = 0

    def add(self, scenario, faults):
        layout, left = scenario.layout, list(faults)
        self.wrong_way += bool(faults) and faults[0].belt.rising != scenario.rising
        for damage in scenario.damage:
            misses = {fault.id: abs(layout.apart_m(fault.place, damage.place)) for fault in left if fault.place}
            nearest = min(
                (fault for fault in left if misses.get(fault.id, 9) < 1),
                key=lambda fault: misses[fault.id],
                default=None,
            )
            if nearest is None:
                self.unfound += 1
                continue
            left.remove(nearest)
            self.misses_m.append(misses[nearest.id])
            self.limits_m.append(max(0.1, 0.005 * layout.gap_m(damage.place.number)))
            self.covered.append(misses[nearest.id] <= nearest.place.uncertainty_m)
        self.extra += len(left)

    @property
    def worst_share_of_limit(self):
        """The 95th percentile of each miss over its own limit."""
        return np.percentile(np.divide(self.misses_m, self.limits_m), 95)

    def __str__(self):
        return (
            f"{len(self.misses_m)} damages; 95th-percentile miss {np.percentile(self.misses_m, 95):.3f} m "
            f"({self.worst_share_of_limit:.0%} of the limit); uncertainty covers {np.mean(self.covered):.1%}; "
            f"not found {self.unfound}; duplicate or false {self.extra}; belts read backwards {self.wrong_way}"
        )


def run_as_pixels(scenario, laps, models, recorder):
    """Through the renderer and the real models, with dropped frames and a restart."""
    rng = np.random.default_rng(scenario.seed)
    pose = Pose(
        height=rng.uniform(1.1, 1.4),
        pitch_deg=rng.uniform(42, 60),
        turn_deg=rng.uniform(-1, 1),
        view_angle_deg=rng.uniform(55, 70),
    )
    conveyor, times = Conveyor(scenario, pose), np.arange(0, seconds_for(scenario, laps), 1 / 25)
    for part in np.split(times[rng.random(len(times)) > 0.03], [int(0.6 * len(times))]):
        inspect(
            models,
            recorder,
            Site(belt=scenario.facts),
            ((time_s, conveyor.picture(time_s)) for time_s in part.tolist()),
        )
    return logged(recorder, kind="damage")


def run_as_observations(scenario, laps, models, recorder):
    """Straight into the position logic and the log. `models` only lend their names."""
    rng = np.random.default_rng(scenario.seed)
    times = np.arange(0, seconds_for(scenario, laps), 0.2)
    speeds = np.array([scenario.speed_m_s(time_s) for time_s in times])
    travel_m = np.concatenate([[0], np.cumsum((speeds[1:] + speeds[:-1]) * 0.1)])
    restart = int(rng.uniform(0.3, 0.7) * len(times))
    for part in (slice(0, restart), slice(restart + 10, None)):
        _observe(
            rng,
            scenario,
            times[part],
            travel_m[part],
            Logbook(recorder, SiteFile(Site(belt=scenario.facts)), "test", models),
        )
    return logged(recorder, kind="damage")


def _observe(rng, scenario, times, travel_m, logbook):
    layout, brands, keys = scenario.layout, dict(scenario.brands), count(1)
    positioning = Positioning(scenario.facts, layout, None, logbook.belt.towards)
    odometer = positioning.odometer
    # The lens is not the one assumed, so the scale is off by up to a quarter; and it wanders.
    units_per_m = (1 if scenario.towards else -1) / scenario.width_m * rng.uniform(0.8, 1.25)
    wander = 1 + 0.002 * np.sin(times / rng.uniform(5, 40) + rng.uniform(0, 6))
    things = [Place(number, 0) for number, _ in layout.gaps] + list(scenario.damage)
    places = [getattr(thing, "place", thing) for thing in things]
    due_m = np.array([(layout.loop_m(place) - scenario.start_m) * (1 if scenario.rising else -1) for place in places])
    odometer.jump(times[0])
    blind_until_s = 0
    for time_s, before_m, now_m, scale in zip(times[1:].tolist(), travel_m, travel_m[1:], wander, strict=False):
        if rng.random() < 0.01:
            blind_until_s = time_s + rng.uniform(0, 0.7)
        if time_s < blind_until_s:
            odometer.unmeasured(time_s, positioning.usual_speed)
            continue
        step = (now_m - before_m) * units_per_m * scale
        odometer.measured(step + rng.normal(0, 0.002) * (step != 0), time_s)
        passes, crossed = (
            [],
            np.floor((now_m - due_m) / layout.length_m) != np.floor((before_m - due_m) / layout.length_m),
        )
        for index in np.flatnonzero(crossed):
            thing = things[index]
            spot = odometer.foot.ahead((layout.shortest_m(due_m[index] - now_m) + rng.normal(0, 0.015)) * units_per_m)
            if rng.random() < 0.05:
                continue  # not seen this time
            if isinstance(thing, Place):
                text = brands.get(thing.number, thing.number) if rng.random() > 0.02 else rng.choice(layout.gaps)[0]
                passes += positioning.add_marks([Mark(int(text), spot)] if text else [])
            else:
                across, half = (
                    thing.from_left_mm / scenario.facts.width_mm + rng.normal(0, 0.01),
                    0.1 / scenario.width_m,
                )
                seen = Sighting(
                    thing.label,
                    0.8,
                    across - 0.03,
                    across + 0.03,
                    spot.along - half,
                    spot.along + half,
                    False,
                    odometer.foot,
                )
                track = Track(next(keys), seen)
                track.add(seen)
                passes.append(positioning.report_track(track, complete=True))
        logbook.add(FrameResult(passes=tuple(passes)), time_s, positioning)
