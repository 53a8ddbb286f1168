"""The figures of each model, on the `val*` parts of a data folder."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import numpy as np
from tqdm import tqdm

from inference.datasets import BoxedPicture, read_boxes, read_edges
from inference.evaluation.findings import Evaluation, Mistake
from inference.pictures import picture_files, read_picture
from inference.types import SPLICE, Array, Box, Detection, Edges, FrameResult, Line
from inference.vision.models import Models


def evaluate(name: str, models: Models, data: Path) -> Evaluation:
    evaluation = Evaluation()
    MEASURES[name](models, data, evaluation)
    return evaluation


def _measure_edges(models: Models, data: Path, evaluation: Evaluation) -> None:
    for labels in sorted(data.glob("edges/val*.json")):
        misses = []
        for item in read_edges(labels):
            picture = read_picture(item.file)
            edges, miss = models.edges.find(picture), 100.0
            if edges:
                sideways = [
                    line.x_at(truth[:, 1]) - truth[:, 0]
                    for line, truth in zip((edges.left, edges.right), item.lines, strict=True)
                ]
                miss = 100 * float(np.abs(sideways).mean()) / picture.shape[1]
            misses.append(miss)
            left, right = (Line.through(*line) for line in item.lines.tolist())
            evaluation.mistakes.append(
                Mistake(
                    miss,
                    item.file,
                    f"{item.scene}: {miss:.1f}% off",
                    FrameResult(edges),
                    FrameResult(Edges(left, right)),
                )
            )
        evaluation.figures[f"{labels.stem} median miss, % of picture width"] = float(np.median(misses))
        for limit in (1, 2):
            evaluation.figures[f"{labels.stem} within {limit}%"] = fmean(miss <= limit for miss in misses)


def _measure_digits(models: Models, data: Path, evaluation: Evaluation) -> None:
    for folder in sorted(data.glob("digits/val*/*/")):
        outcomes = []
        for file in picture_files(folder):
            reading, truth = models.digits.read(read_picture(file)), file.name.split("_")[0]
            outcomes.append("read exactly" if reading.text == truth else "misread" if reading.text else "unreadable")
            if reading.text != truth:
                evaluation.mistakes.append(Mistake(reading.score, file, f"{truth} read as {reading.text}"))
        for outcome in ("read exactly", "misread", "unreadable"):
            evaluation.figures[f"{folder.name} {outcome}"] = outcomes.count(outcome) / len(outcomes)


def _measure_damage(models: Models, data: Path, evaluation: Evaluation) -> None:
    threshold = models.damage.threshold
    for labels in sorted([*data.glob("damage/val*.json"), *data.glob("splice/val*.json")]):
        items, name = read_boxes(labels), labels.stem if labels.parent.name == "damage" else f"splice {labels.stem}"
        found = [
            models.find_damage(read_picture(item.file), 0.01) for item in tqdm(items, name, leave=False, disable=None)
        ]
        precisions = {
            label: _average_precision(items, found, label)
            for label in sorted({label for item in items for label in item.labels})
        }
        evaluation.figures |= {f"{name} AP50 {label}": value for label, value in precisions.items()}
        if SPLICE in precisions:
            continue
        evaluation.figures[f"{name} mAP50"] = fmean(precisions.values())
        evaluation.figures[f"{name} AP50 any class"] = _average_precision(items, found, None)
        pointed = defaultdict(list)
        for item, detections in zip(items, found, strict=True):
            acted_on = tuple(seen for seen in _distinct(detections) if seen.score >= threshold)
            if item.labels:
                pointed[item.scene].append(
                    bool(acted_on) and any(_points_at(acted_on[0].box_xyxy, box) for box in item.boxes_xyxy)
                )
                if not pointed[item.scene][-1] and pointed[item.scene].count(False) <= 2:
                    truth = tuple(
                        Detection(label, 1, tuple(box))
                        for label, box in zip(item.labels, item.boxes_xyxy.tolist(), strict=True)
                    )
                    badness = acted_on[0].score if acted_on else 0.5
                    evaluation.mistakes.append(
                        Mistake(
                            badness,
                            item.file,
                            f"{name} {item.scene}: missed",
                            FrameResult(detections=acted_on),
                            FrameResult(detections=truth),
                        )
                    )
        evaluation.figures[f"{name} best box on the damage"] = fmean(map(fmean, pointed.values()))
    for folder in sorted(data.glob("clean/val*/")):
        calls = {
            file: tuple(seen for seen in models.find_damage(read_picture(file)) if seen.label in ("tear", "hole"))
            for file in picture_files(folder)
        }
        evaluation.figures[f"{folder.name} sound belts called torn or holed"] = fmean(map(bool, calls.values()))
        evaluation.mistakes += [
            Mistake(seen[0].score, file, "sound belt", FrameResult(detections=seen))
            for file, seen in calls.items()
            if seen
        ]


def _distinct(detections: list[Detection]) -> list[Detection]:
    """Each box of damage once, under its likeliest class."""
    boxes: dict[Box, Detection] = {}
    for seen in detections:
        boxes.setdefault(seen.box_xyxy, seen)
    return [seen for seen in boxes.values() if seen.label != SPLICE]


def _points_at(found: Box, truth: Array) -> bool:
    """Centred on the damage and of about its size."""
    corners = np.reshape(found, (2, 2))
    centre, ratio = corners.mean(axis=0), np.prod(corners[1] - corners[0]) / np.prod(truth[2:] - truth[:2])
    return bool((truth[:2] <= centre).all() and (centre <= truth[2:]).all() and 0.1 <= ratio <= 4)


def _average_precision(items: list[BoxedPicture], found: list[list[Detection]], label: str | None) -> float:
    """COCO's AP at an overlap of 0.5, for one class or for any."""
    from faster_coco_eval import COCO, COCOeval_faster

    def mark(image: int, box: Box | list[float]) -> dict[str, object]:
        x0, y0, x1, y1 = box
        return {
            "image_id": image,
            "category_id": 1,
            "bbox": [x0, y0, x1 - x0, y1 - y0],
            "area": (x1 - x0) * (y1 - y0),
            "iscrowd": 0,
        }

    truths = [
        mark(image, box)
        for image, item in enumerate(items)
        for box, name in zip(item.boxes_xyxy.tolist(), item.labels, strict=True)
        if label in (None, name)
    ]
    guesses = [
        mark(image, seen.box_xyxy) | {"score": seen.score}
        for image, detections in enumerate(found)
        for seen in (_distinct(detections) if label is None else detections)
        if label in (None, seen.label)
    ]
    if not guesses:
        return 0.0
    images = [{"id": image} for image in range(len(items))]
    truth = COCO(
        {
            "images": images,
            "annotations": [box | {"id": index} for index, box in enumerate(truths, 1)],
            "categories": [{"id": 1}],
        }
    )
    scoring = COCOeval_faster(truth, truth.loadRes(guesses), "bbox")
    scoring.run()
    return float(scoring.stats[1])


MEASURES: dict[str, Callable[[Models, Path, Evaluation], None]] = {
    "edges": _measure_edges,
    "damage": _measure_damage,
    "opinion": _measure_damage,
    "digits": _measure_digits,
}
