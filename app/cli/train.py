"""beltwatch train"""

from argparse import Namespace

import psutil

from app.cli.evaluate import data_folder, labelled_pictures, model_folders, print_figures
from app.teaching.training_run import INSTALL_COMMAND, can_train
from inference.errors import InputError
lazy from inference.training.recipes import train, tune

_NEEDS = {
    "edges": ("edges/train.json", "damage/train.json", "foreign/train.json"),
    "damage": ("edges/train.json", "damage/train.json", "foreign/train.json", "splice/train.json", "clean/train"),
    "foreign": ("edges/train.json", "foreign/train.json"),
    "steel": ("steel/train.json", "strip/train/clean"),
    "strip": ("strip/train/clean", "strip/train/defect"),
}
_NEEDS |= {"digits": _NEEDS["edges"], "opinion": _NEEDS["damage"]}


def main(options: Namespace) -> int:
    data, model = data_folder(options), options.model
    is_whole = not options.site and all((data / part).exists() for part in _NEEDS[model])
    if model == "opinion" and not is_whole:
        raise InputError("opinion is trained on the whole data folder only; on a site's pictures, train damage")
    pictures = None if is_whole else labelled_pictures(options.dataset)
    if not can_train():
        raise InputError(f"training needs torch: in Beltwatch's source folder, run  {INSTALL_COMMAND}")
    # Live inspection on the same PC always goes first.
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    if pictures is None:
        card = train(model, data, options.out, options.minutes, options.start_from, options.seed)
    else:
        card = tune(
            model, pictures, options.out, options.minutes, model_folders(options, options.start_from), options.seed
        )
    print_figures(card.figures)
    return 0
