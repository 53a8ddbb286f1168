"""python -m tests.store_release VERSION: stores a small log, site and model as this version writes them."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
import torch

from app.cli.main import main
from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.training.bundles import write_bundle
from inference.training.recipes import CARDS
from inference.vision.detector import Detector
from inference.vision.runtime import Model
from tests.support import DEMO_SITE, write_video

folder = Path(__file__).with_name("releases") / sys.argv[1]
folder.mkdir(parents=True)
conveyor, site, log = Conveyor(demo_scenario()), folder / "site.toml", folder / "log"
video = write_video(folder / "belt.avi", (cv2.resize(conveyor.picture(index / 25), (640, 360)) for index in range(150)))
site.write_text(DEMO_SITE)
main(["run", str(video), "--headless", "--site", str(site), "--data", str(log)])
main(["faults", "--data", str(log), "--out", str(folder / "faults.json")])
cv2.imwrite(picture := folder / "belt.png", cv2.resize(conveyor.picture(0), (160, 90)))
main(["teach", "edges", str(picture), "--site", str(site), "--left=60,0,20,90", "--right=100,0,140,90"])
site.write_text(site.read_text() + '\n[models]\ndamage = "model"\n')

# A detector of one layer, which calls a bright cell a hole.
network = torch.nn.Conv2d(3, 11, 8, 8).requires_grad_(False)
network.weight.zero_()[0] = 8 / (3 * 64 * 255)
network.bias[:] = torch.tensor([-4, 0, 0.2, 0.4, -0.2, 0, 3, 0, 0, 0, 0])
write_bundle(network, CARDS["damage"], folder / "model")
spot = np.pad(np.full((8, 8, 3), 255, np.uint8), ((32, 24), (32, 24), (0, 0)))
[(found, _)] = Detector(Model(folder / "model")).find(spot, scale=1, careful=False)
(folder / "box.json").write_text(json.dumps(found.box_xyxy))
for scrap in video, picture, *log.glob("*.lock"), *log.glob("*.db-*"):
    scrap.unlink()
