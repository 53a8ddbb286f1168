"""python -m tests.benchmarks.teaching DATA: what 50 labelled frames do for a site left out of training.

The two damage networks are first trained without scene s002, and kept in runs/.
"""

import json
import random
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.teaching.label_sets import write_labels
from inference.datasets import read_boxes
from inference.evaluation.comparison import Comparison
from inference.evaluation.split import are_copies
from inference.vision.models import Models
from tests.benchmarks.clips import FOLDER
from tests.support import started

SCENE = "s002"


def run(*words):
    with started(*words) as process:
        assert process.wait() == 0


def without_the_scene(data, folder):
    for part in ("damage", "edges"):
        (folder / part).mkdir()
        (folder / part / "train").symlink_to(data / part / "train")
        labels = json.loads((data / part / "train.json").read_text())
        listed = labels["images"] if part == "damage" else labels
        listed[:] = [item for item in listed if item["scene"] != SCENE]
        (folder / part / "train.json").write_text(json.dumps(labels))
    for part in ("clean", "splice", "foreign"):
        (folder / part).symlink_to(data / part)
    return folder


data = Path(sys.argv[1]).resolve()
base, opinion = (FOLDER / f"{name}-without-{SCENE}" for name in ("damage", "opinion"))
with TemporaryDirectory() as scratch:
    if not (opinion / "model.onnx").exists():
        others = without_the_scene(data, Path(scratch))
        run("train", "damage", others, "--out", base, "--minutes", 12)
        run("train", "opinion", others, "--out", opinion, "--minutes", 6)
        sys.exit("The base models are ready. Run this again, with both cores free.")
    frames = [
        replace(item, scene="")
        for part in ("train", "val_known")
        for item in read_boxes(data / f"damage/{part}.json")
        if item.scene == SCENE
    ]
    random.Random(0).shuffle(frames)
    taught, others = frames[:50], frames[50:]
    others = [item for item, copy in zip(others, are_copies(others, taught), strict=True) if not copy]
    write_labels(taught, labelled := Path(scratch, "labelled"), "voc")
    run("train", "damage", labelled, "--from", base, "--out", tuned := Path(scratch, "tuned"), "--minutes", 5)
    comparison = Comparison.of("damage", *(Models(damage=folder, opinion=opinion) for folder in (base, tuned)), others)
    boxes = sum(len(item.labels) for item in others)
    print(
        f"{len(others)} other frames with {boxes} damages: {comparison.old_errors} errors before, "
        f"{comparison.new_errors} after"
    )
