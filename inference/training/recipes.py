"""How each shipped model is trained, and how a site tunes one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from inference.datasets import BoxedPicture, read_edges
from inference.evaluation.comparison import CHECKPOINT_FILE, COMPARISON_FILE, Comparison
from inference.evaluation.measures import evaluate
from inference.evaluation.split import split
from inference.training.bundles import load_weights, write_bundle, write_card
from inference.training.fitting import fit
from inference.training.opinion import OPINION_PX, fit_opinion
from inference.training.quantising import quantised
from inference.training.samples.damage_samples import DamageSamples
from inference.training.samples.digit_samples import DigitSamples
from inference.training.samples.edge_samples import EdgeSamples
from inference.training.samples.foreign_samples import ForeignSamples
from inference.training.samples.materials import Materials
from inference.training.samples.steel_samples import SteelSamples, TileSamples
from inference.training.site_tasks import site_labels, site_task
from inference.training.tasks.detector import SIDE_MARGIN_PX, DetectorTask
from inference.training.tasks.digits import DigitTask
from inference.training.tasks.edges import SIZE, EdgeTask
from inference.training.tasks.task import Task
from inference.training.tasks.tiles import TileTask
from inference.types import DAMAGE_LABELS, FOREIGN_LABELS, SPLICE, STEEL_LABELS
from inference.vision.digits import STRIP_HEIGHT, STRIP_WIDTH
from inference.vision.models import Models
from inference.vision.runtime import BUNDLE_FORMAT, ModelCard, read_card
from inference.vision.steel import TILE_PX
from resources import MODELS

_FINE_TUNING_RATE_SHARE = 0.35
_SITE_MINUTES = 5
_SITE_OPINION_FLOOR = 0.45


def _detector(name: str, labels: tuple[str, ...], size: tuple[int, int], threshold: float) -> ModelCard:
    return ModelCard(name=name, labels=labels, input_size=size, threshold=threshold, side_margin_px=SIDE_MARGIN_PX)


TASKS: dict[str, Callable[[Path], Task]] = {
    "edges": lambda data: EdgeTask(EdgeSamples(Materials(data), read_edges(data / "edges/train.json"), SIZE)),
    "damage": lambda data: DetectorTask(DamageSamples.of(data)),
    "digits": lambda data: DigitTask(DigitSamples(Materials(data))),
    "foreign": lambda data: DetectorTask(ForeignSamples.of(data)),
    "steel": lambda data: DetectorTask(SteelSamples.of(data)),
    "strip": lambda data: TileTask(TileSamples.of(data)),
}
CARDS = {
    "edges": ModelCard(name="edges", input_size=(SIZE, SIZE), threshold=0.2),
    "damage": _detector("damage", (*DAMAGE_LABELS, SPLICE), (256, 256), 0.2),
    "opinion": _detector("opinion", (*DAMAGE_LABELS, SPLICE), (OPINION_PX, OPINION_PX), 0.4),
    "digits": ModelCard(name="digits", channels=1, input_size=(STRIP_WIDTH, STRIP_HEIGHT), threshold=0.2),
    "foreign": _detector("foreign", FOREIGN_LABELS, (480, 288), 0.45),
    "steel": _detector("steel", STEEL_LABELS, (256, 256), 0.35),
    "strip": ModelCard(name="strip", channels=1, input_size=(TILE_PX, TILE_PX), threshold=0.5),
}
MINUTES = {"edges": 50, "damage": 195, "opinion": 85, "digits": 70, "foreign": 52, "steel": 24, "strip": 3}


def train(name: str, data: Path, out: Path, minutes: float | None, start_from: Path | None, seed: int) -> ModelCard:
    """Fits, exports and measures a model on the data folder of docs/models.md. A checkpoint in `out` is resumed."""
    minutes = MINUTES[name] if minutes is None else minutes
    torch.manual_seed(seed)
    out.mkdir(parents=True, exist_ok=True)
    if name == "opinion":
        network, pictures = fit_opinion(data, minutes, out / CHECKPOINT_FILE, seed)
        card = write_bundle(network, CARDS[name].model_copy(update={"pictures_seen": pictures}), out)
    else:
        # The damage model has already learnt to draw boxes.
        start_from = start_from or (MODELS / "damage" if name in ("foreign", "steel") else None)
        card = _fit_bundle(TASKS[name](data), CARDS[name], start_from, minutes, out, seed)
    return _with_figures(card, evaluate(name, Models(**{name: out}), data).figures, out)


def tune(
    name: str, items: Sequence[BoxedPicture], out: Path, minutes: float | None, folders: dict[str, Path], seed: int
) -> ModelCard:
    """Goes on from the model that `folders` name, or the shipped one, and compares the result with it."""
    torch.manual_seed(seed)
    old, base = Models(**folders), folders.get(name, MODELS / name)
    labels = site_labels(name, old.bundle(name).card.labels, items)
    training, validation = split(items)
    changes = {"format": BUNDLE_FORMAT, "labels": labels, "side_margin_px": CARDS[name].side_margin_px, "figures": {}}
    # The second opinion has never seen this site, so it may no longer overrule what was taught.
    card = old.bundle(name).card.model_copy(
        update=changes | {"opinion_floor": _SITE_OPINION_FLOOR * (name == "damage")}
    )
    out.mkdir(parents=True, exist_ok=True)
    (out / COMPARISON_FILE).unlink(missing_ok=True)
    with TemporaryDirectory(dir=out) as scratch:
        task = site_task(name, training, labels, old, Path(scratch))
        card = _fit_bundle(task, card, base, _SITE_MINUTES if minutes is None else minutes, out, seed)
    comparison = Comparison.of(name, old, Models(**folders | {name: out}), validation)
    (out / COMPARISON_FILE).write_text(comparison.model_dump_json(), encoding="utf-8")
    figures = {
        "validation pictures": len(validation),
        "errors before": comparison.old_errors,
        "errors after": comparison.new_errors,
    }
    return _with_figures(card, dict(figures), out)


def _fit_bundle(
    task: Task, card: ModelCard, start_from: Path | None, minutes: float, out: Path, seed: int
) -> ModelCard:
    network, pictures = task.network(pretrained=start_from is None), 0
    if start_from:
        load_weights(network, start_from, card.labels)
        if (base := read_card(start_from)).name == card.name:
            pictures, task.learning_rate = base.pictures_seen, task.learning_rate * _FINE_TUNING_RATE_SHARE
    pictures += fit(task, network, minutes, out / CHECKPOINT_FILE, seed).pictures
    to_run = quantised(network, task) if isinstance(task, DetectorTask) else network
    return write_bundle(network, card.model_copy(update={"pictures_seen": pictures}), out, to_run)


def _with_figures(card: ModelCard, figures: dict[str, float], out: Path) -> ModelCard:
    card = card.model_copy(update={"figures": {key: round(value, 3) for key, value in figures.items()}})
    write_card(card, out)
    return card
