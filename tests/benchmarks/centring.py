"""python -m tests.benchmarks.centring: obey the arrows from 50 random poses."""

import numpy as np

from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.vision.models import Models
from tests.installer_loop import centre_from_random_pose

models, conveyor = Models(), Conveyor(demo_scenario())
outcomes = [centre_from_random_pose(seed, models, conveyor) for seed in range(50)]
misses = [miss for miss in outcomes if miss is not None]
print(
    f"centred {len(misses)} of 50; off-track miss afterwards: median {np.median(misses):.1f} mm, worst "
    f"{max(misses):.1f} mm"
)
print("failed or beyond 5 mm:", {seed: miss for seed, miss in enumerate(outcomes) if miss is None or miss > 5})
