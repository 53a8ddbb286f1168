"""Makes a bundle a site's model, and takes that back. A running station follows its site file."""

from pathlib import Path

import numpy as np

from app.files import write_whole
from app.site import SiteFile
from inference.errors import InputError
from inference.evaluation.comparison import Comparison
from inference.vision.models import Models
from inference.vision.runtime import BUNDLE_FILES
from inference.words import tr


def activate(site: Path, model: str, bundle: Path, even_if_worse: bool = False) -> None:
    site_file, candidate = SiteFile.load(site), Models(**{model: bundle}).bundle(model)
    card, comparison = candidate.card, Comparison.read(bundle)
    if comparison and comparison.is_worse and not even_if_worse:
        raise InputError(
            tr(
                "the new model makes {new_errors} errors where the old one makes {old_errors}, so it was not activated"
            ).format(new_errors=comparison.new_errors, old_errors=comparison.old_errors)
        )
    candidate.run(
        np.zeros((*card.input_size[::-1], card.channels), np.uint8)
    )  # a broken file must not reach the station
    # A copy, so that further training in that folder cannot change a model in use.
    name = f"site-models/{model}-{card.version}"
    for part in BUNDLE_FILES:
        if (bundle / part).exists():
            write_whole(site_file.resolve(name) / part, (bundle / part).read_bytes())
    if name != getattr(site_file.site.models, model):
        _switch(site_file, model, name)


def roll_back(site: Path, model: str) -> None:
    """To the model before the last change. Doing it twice returns to the newer one."""
    site_file = SiteFile.load(site)
    earlier = getattr(site_file.site.earlier_models, model)
    if earlier == getattr(site_file.site.models, model):
        raise InputError(tr("this site has no earlier {model} model").format(model=model))
    Models(**{model: earlier and site_file.resolve(earlier)})
    _switch(site_file, model, earlier)


def _switch(site_file: SiteFile, model: str, folder: str | None) -> None:
    site_file.changed(models={model: folder}, earlier_models={model: getattr(site_file.site.models, model)}).save()
