"""How each shipped model is trained."""

from collections.abc import Callable
from pathlib import Path

import torch

from inference.evaluation.measures import evaluate
from inference.training.bundles import load_weights, write_bundle, write_card
from inference.training.fitting import fit
from inference.training.opinion import fit_opinion
from inference.training.samples.damage_samples import DamageSamples
from inference.training.tasks.detector import DetectorTask
from inference.training.tasks.digits import DigitTask
from inference.training.tasks.edges import SIZE, EdgeTask
from inference.training.tasks.task import Task
from inference.vision.damage import OPINION_PX
from inference.vision.digits import STRIP_HEIGHT, STRIP_WIDTH
from inference.vision.models import Models
from inference.vision.runtime import ModelCard, read_card

CHECKPOINT_FILE = "checkpoint.pt"
_FINE_TUNING_RATE_SHARE = 0.35


TASKS: dict[str, Callable[[Path], Task]] = {
    "edges": EdgeTask,
    "damage": lambda data: DetectorTask(DamageSamples(data)),
    "digits": DigitTask,
}
CARDS = {
    "edges": ModelCard(name="edges", input_size=(SIZE, SIZE), threshold=0.2),
    "damage": ModelCard(name="damage", labels=DamageSamples.labels, input_size=(256, 256), threshold=0.2),
    "opinion": ModelCard(name="opinion", input_size=(OPINION_PX, OPINION_PX), threshold=0.4),
    "digits": ModelCard(name="digits", channels=1, input_size=(STRIP_WIDTH, STRIP_HEIGHT), threshold=0.2),
}
MINUTES = {"edges": 50, "damage": 120, "opinion": 6, "digits": 60}


def train(name: str, data: Path, out: Path, minutes: float | None, start_from: Path | None, seed: int) -> ModelCard:
    """Fits, exports and measures a model. A checkpoint in `out` is resumed."""
    minutes = MINUTES[name] if minutes is None else minutes
    torch.manual_seed(seed)
    out.mkdir(parents=True, exist_ok=True)
    if name == "opinion":
        network, pictures = fit_opinion(data, minutes, seed)
    else:
        task = TASKS[name](data)
        network, pictures = task.network(pretrained=start_from is None), 0
        if start_from:
            load_weights(network, start_from)
            pictures = read_card(start_from).pictures_seen
            task.learning_rate *= _FINE_TUNING_RATE_SHARE
        pictures += fit(task, network, minutes, out / CHECKPOINT_FILE, seed).pictures
    card = write_bundle(network, CARDS[name].model_copy(update={"pictures_seen": pictures}), out)
    if figures := evaluate(name, Models.load(**{name: out}), data).figures:
        card = card.model_copy(update={"figures": {key: round(value, 3) for key, value in figures.items()}})
        write_card(card, out)
    return card
