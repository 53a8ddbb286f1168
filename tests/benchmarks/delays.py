"""python -m tests.benchmarks.delays [COUNT]: rips and foreign objects, each drawn anew."""

import sys
from functools import partial
from statistics import median

from inference.simulation.belt import loaded_scenario
from inference.vision.models import Models
from tests.delays import object_delay_s, rip_delay_s

models, count = Models(), int(sys.argv[1]) if sys.argv[1:] else 30
things = {thing.shape: partial(object_delay_s, which=index) for index, thing in enumerate(loaded_scenario().objects)}
for name, delay_s in ({"rip": rip_delay_s} | things).items():
    found_s = [seconds for seed in range(1000, 1000 + count) if (seconds := delay_s(models, seed)) is not None]
    print(
        f"{name}: {len(found_s)} of {count} reported, {sum(seconds <= 0.5 for seconds in found_s)} within 0.5 s; "
        f"median {median(found_s):.2f} s, longest {max(found_s):.2f} s",
        flush=True,
    )
