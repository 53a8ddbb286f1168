"""beltwatch evaluate"""

import logging
from argparse import Namespace
from pathlib import Path

from app.files import write_whole
from inference.errors import InputError
from inference.evaluation.findings import mistake_sheet
from inference.evaluation.measures import evaluate
from inference.pictures import encode_picture
from inference.vision.models import Models

_log = logging.getLogger(__name__)


def main(options: Namespace) -> int:
    evaluation = evaluate(options.model, Models.load(**{options.model: options.bundle}), data_folder(options))
    if not evaluation.figures:
        raise InputError(f"{options.dataset} has no {options.model}/val* part to measure on")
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


def print_figures(figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{value:6.3f}  {name}")
