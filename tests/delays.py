"""How long after coming into view a rip or a foreign object is reported."""

from dataclasses import replace

from app.cameras.demo import LOADED_DEMO, DemoCamera
from app.station.job import demo_site
from inference.pipeline import Pipeline
from inference.settings import Settings
from inference.simulation.belt import TrueDamage, demo_scenario, loaded_scenario
from inference.simulation.conveyor import Conveyor
from inference.types import Frame, Place
from tests.support import filmed


def rip_delay_s(models, seed):
    """From when its tip comes into the inspected stretch. None if it is missed."""
    rip = TrueDamage("tear", Place(36, 1.5), 500, 5000, 45)
    scenario = replace(demo_scenario(seed), damage=(rip,), splice=None, speeds_m_s=((0, 3), (1, 3)))
    pipeline = Pipeline(models, Settings(belt=scenario.facts))
    return _delay_s(Conveyor(scenario), pipeline, 4, lambda seen: seen.is_rip)


def object_delay_s(models, seed, which):
    """From when its middle comes into the inspected stretch. None if it is missed."""
    thing = replace(loaded_scenario().objects[which], load_m=6)
    conveyor = Conveyor(replace(loaded_scenario(), objects=(thing,), seed=seed), DemoCamera(LOADED_DEMO).pose)
    return _delay_s(conveyor, Pipeline(models, demo_site(LOADED_DEMO).site), 6, lambda seen: seen.kind == "foreign")


def _delay_s(conveyor, pipeline, loop_m, is_it):
    in_view_s = None
    for index, (time_s, picture) in enumerate(filmed(conveyor, 3.6)):
        passes = pipeline.process(Frame(picture, index, time_s)).passes
        far_m = pipeline.surface.plane.far * conveyor.scenario.width_m
        if in_view_s is None and conveyor.scenario.loop_m(time_s, far_m) >= loop_m:
            in_view_s = time_s
        if in_view_s and any(map(is_it, passes)):
            return time_s - in_view_s
    return None
