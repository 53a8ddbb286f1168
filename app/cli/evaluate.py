"""beltwatch evaluate"""

import logging
from argparse import Namespace
from pathlib import Path

from app.files import write_whole
from app.site import SiteFile
from app.teaching.label_sets import read_labels
from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.evaluation.findings import mistake_sheet
from inference.evaluation.measures import evaluate, evaluate_pictures
from inference.pictures import encode_picture
from inference.vision.models import Models

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    models = Models(**model_folders(options, options.bundle))
    evaluation = evaluate(options.model, models, data_folder(options))
    if not evaluation.figures:
        name = "damage" if options.model == "opinion" else options.model
        evaluation = evaluate_pictures(name, models, labelled_pictures(options.dataset))
    print_figures(evaluation.figures)
    sheet = options.sheet or Path(f"{options.model}-mistakes.jpg")
    write_whole(
        sheet, encode_picture(mistake_sheet(evaluation.mistakes), ".png" if sheet.suffix.lower() == ".png" else ".jpg")
    )
    _log.warning("the worst mistakes are in %s", sheet)
    return 0


def data_folder(options: Namespace) -> Path:
    """The folder that holds the parts. Naming the model's own part, or a file in it, means the same."""
    dataset: Path = options.dataset
    if not dataset.exists():
        raise InputError(f"{dataset} does not exist")
    part = dataset.resolve().parent if dataset.is_file() else dataset.resolve()
    return part.parent if part.name == options.model else dataset


def model_folders(options: Namespace, bundle: Path | None) -> dict[str, Path]:
    """The site's, if one is given, with that bundle in its model's place."""
    return (SiteFile.load(options.site).model_folders() if options.site else {}) | (
        {options.model: bundle} if bundle else {}
    )


def labelled_pictures(dataset: Path) -> list[BoxedPicture]:
    found = read_labels(dataset)
    for problem in found.problems:
        _log.error("%s; left out", problem)
    return found.pictures


def print_figures(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{value:6}  {name}" if isinstance(value, int) else f"{value:6.3f}  {name}")
