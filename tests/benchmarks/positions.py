"""python -m tests.benchmarks.positions pixels|observations [BELTS]"""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from app.storage.recorder import Recorder
from inference.vision.models import Models
from tests.hazards import Tally, hazardous_belt, run_as_observations, run_as_pixels

run, belts, laps, numbers = {"pixels": (run_as_pixels, 6, 3, 6), "observations": (run_as_observations, 200, 10, None)}[
    sys.argv[1]
]
models, tally = Models(), Tally()
for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else belts):
    scenario, before = hazardous_belt(seed, numbers), (tally.extra, tally.unfound, tally.wrong_way)
    with TemporaryDirectory() as folder, closing(Recorder(Path(folder))) as recorder:
        tally.add(scenario, run(scenario, laps, models, recorder))
    if (tally.extra, tally.unfound, tally.wrong_way) != before:
        print(f"after belt {seed}: {tally}", file=sys.stderr)
print(tally)
