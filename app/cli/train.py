"""beltwatch train"""

from argparse import Namespace

from app.cli.evaluate import data_folder, print_figures
from inference.errors import InputError


def main(options: Namespace) -> int:
    data = data_folder(options)
    try:
        from inference.training.recipes import train
    except ModuleNotFoundError as error:
        raise InputError(
            f'training needs {error.name}: in the checkout, run  .venv/bin/pip install -e ".[train]"'
        ) from error
    print_figures(train(options.model, data, options.out, options.minutes, options.start_from, options.seed).figures)
    return 0
