"""How each shipped model is trained."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from inference.evaluation.measures import evaluate
from inference.training.bundles import load_weights, write_bundle, write_card
from inference.training.fitting import fit
from inference.training.samples.damage_samples import DamageSamples
from inference.training.tasks.detector import DetectorTask
from inference.training.tasks.digits import DigitTask
from inference.training.tasks.edges import SIZE, EdgeTask
from inference.training.tasks.task import Task
from inference.vision.digits import STRIP_HEIGHT, STRIP_WIDTH
from inference.vision.models import Models
from inference.vision.runtime import ModelCard, read_card

CHECKPOINT_FILE = "checkpoint.pt"
_FINE_TUNING_RATE_SHARE = 0.35


@dataclass(frozen=True)
class Recipe:
    task: Callable[[Path], Task]
    card: ModelCard
    minutes: float


RECIPES = {
    "edges": Recipe(EdgeTask, ModelCard(name="edges", input_size=(SIZE, SIZE), threshold=0.15), 30),
    "damage": Recipe(
        lambda data: DetectorTask(DamageSamples(data)),
        ModelCard(name="damage", labels=DamageSamples.labels, input_size=(320, 320), threshold=0.35),
        120,
    ),
    "digits": Recipe(
        DigitTask, ModelCard(name="digits", channels=1, input_size=(STRIP_WIDTH, STRIP_HEIGHT), threshold=0.3), 40
    ),
}


def train(name: str, data: Path, out: Path, minutes: float | None, start_from: Path | None, seed: int) -> ModelCard:
    """Fits, exports and measures a model. A checkpoint in `out` is resumed."""
    recipe = RECIPES[name]
    torch.manual_seed(seed)
    task = recipe.task(data)
    network = task.network(pretrained=start_from is None)
    seen_before = read_card(start_from).pictures_seen if start_from else 0
    if start_from:
        load_weights(network, start_from)
        task.learning_rate *= _FINE_TUNING_RATE_SHARE
    out.mkdir(parents=True, exist_ok=True)
    progress = fit(task, network, recipe.minutes if minutes is None else minutes, out / CHECKPOINT_FILE, seed)
    card = write_bundle(network, recipe.card.model_copy(update={"pictures_seen": seen_before + progress.pictures}), out)
    if any(data.glob(f"{name}/val*")):
        figures = evaluate(name, Models.load(**{name: out}), data).figures
        card = card.model_copy(update={"figures": {key: round(value, 3) for key, value in figures.items()}})
        write_card(card, out)
    return card
