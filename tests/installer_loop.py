"""A simulated installer who marks the rails and then obeys the screen, marking again if it asks."""

from dataclasses import replace

import numpy as np

from app.site import SiteFile
from app.site_keys import Site
from app.station.centring import CentringSession
from app.station.setup import with_calibration
from inference.belt.centring import Step
from inference.pipeline import Pipeline
from inference.simulation.conveyor import RAIL_X, RAIL_Y
from inference.simulation.pose import Pose
from inference.types import Frame

_HANDS = {Step.LEVEL: ("roll_deg", 1), Step.TURN: ("turn_deg", 1), Step.SLIDE: ("aside", 0.02)}


def rail_points(pose):
    """Both rails at the nearest and at a far cross member, of those that are wholly in the picture."""
    pairs = [pose.project([(-RAIL_X, RAIL_Y, z), (RAIL_X, RAIL_Y, z)]) for z in (1.1, 1.85, 2.6, 3.35)]
    visible = [pair for pair in pairs if (pair > 10).all() and (pair < np.subtract(pose.size, 10)).all()]
    return np.concatenate([visible[0], visible[:3][-1]])


def centre_from_random_pose(seed, models, conveyor):
    """Returns the worst off-track miss in mm afterwards, or None if the arrows never turned green."""
    rng = np.random.default_rng(seed)
    conveyor.pose = Pose(aside=rng.uniform(-0.2, 0.2), turn_deg=rng.uniform(-10, 10), roll_deg=rng.uniform(-10, 10))
    # Half of them find the belt 70 mm off-track.
    start_s = 18.0 * (seed % 2)
    guidance = None
    for index in range(200):
        frame = Frame(conveyor.picture(start_s + index * 0.08), index, start_s + index * 0.08)
        edges = models.edges.rough(frame.picture)
        if guidance is None or guidance.mark_again:
            clicks = rail_points(conveyor.pose) + rng.normal(0, 0.7, (4, 2))
            session = CentringSession(frame, edges, list(map(tuple, clicks)), 60)
        guidance = session.update(frame, edges)
        if guidance.centred:
            break
        if guidance.step:
            name, most = _HANDS[guidance.step]
            move = np.clip(0.35 * guidance.errors[guidance.step], -most, most)
            conveyor.pose = replace(conveyor.pose, **{name: getattr(conveyor.pose, name) - move})
    else:
        return None
    site_file = SiteFile(Site(belt=conveyor.scenario.facts))
    site_file = with_calibration(site_file, site_file, frame.picture, guidance.marks)
    pipeline = Pipeline(models, site_file.site, site_file.site_pictures)
    readings = {
        time_s: pipeline.process(Frame(conveyor.picture(time_s), 0, time_s)).offtrack for time_s in (1.0, 20.0, 45.0)
    }
    return max(abs(reading.offset_mm - conveyor.scenario.drift_mm(time_s)) for time_s, reading in readings.items())
