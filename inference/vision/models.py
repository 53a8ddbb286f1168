"""The set of models that one camera uses."""

from functools import cached_property
from pathlib import Path

import numpy as np

from inference.belt.plane import FLAT_WIDTH, LONGEST_FLAT_ROWS
from inference.errors import InputError
from inference.settings import Settings
from inference.types import Array, Detection
from inference.vision.damage import DamageFinder
from inference.vision.detector import Detector
from inference.vision.digits import DigitReader
from inference.vision.edges import CLEAR_BELT, EdgeFinder
from inference.vision.runtime import ONE_CORE, Compute, Model
from inference.vision.steel import TileJudge, find_steel_defects
from inference.words import tr
from resources import MODELS

_MODELS_OF_KIND = {"offtrack": ("edges",), "foreign": ("foreign",), "steel": ("steel", "strip")}


class Models:
    """The shipped bundles, except those for which a folder is given. Each is opened when first used."""

    def __init__(self, compute: Compute = ONE_CORE, /, **folders: Path | None) -> None:
        self._compute = compute
        self._bundles = {name: Model(folder, compute) for name, folder in folders.items() if folder}
        for name, model in self._bundles.items():
            if model.card.name != name:
                raise InputError(
                    tr("{folders} holds a model for {name}, not for {name2}").format(
                        folders=folders[name], name=model.card.name, name2=name
                    )
                )

    def bundle(self, name: str) -> Model:
        if name not in self._bundles:
            self._bundles[name] = Model(MODELS / name, self._compute)
        return self._bundles[name]

    @cached_property
    def edges(self) -> EdgeFinder:
        return EdgeFinder(self.bundle("edges"))

    @cached_property
    def damage(self) -> DamageFinder:
        return DamageFinder(Detector(self.bundle("damage")), self.bundle("opinion"))

    @cached_property
    def digits(self) -> DigitReader:
        return DigitReader(self.bundle("digits"))

    @cached_property
    def foreign(self) -> Detector:
        return Detector(self.bundle("foreign"))

    @cached_property
    def steel(self) -> Detector:
        return Detector(self.bundle("steel"))

    @cached_property
    def strip(self) -> TileJudge:
        return TileJudge(self.bundle("strip"))

    def warm_up(self, settings: Settings) -> None:
        """Compiles a belt's networks for the usual sizes."""
        if settings.profile == "strip":
            return
        flat = np.zeros((LONGEST_FLAT_ROWS, FLAT_WIDTH, 3), np.uint8)
        self.edges.rough(flat)
        self.damage.propose(flat)
        self.damage.judged(flat, Detection("tear", 1, (0, 0, 9, 9)))
        self.digits.read(flat)

    def find_boxes(self, name: str, picture: Array, min_score: float | None = None) -> list[Detection]:
        """In one picture by itself. Where it clearly shows a belt, damage beside the belt is left out."""
        if name == "foreign":
            return self.foreign.detect(picture, min_score)
        if name == "steel":
            return find_steel_defects(self.steel, picture, min_score)
        found = self.damage.find(picture, min_score)
        edges = self.edges.rough(picture) if found else None
        if edges is None or edges.confidence < CLEAR_BELT:
            return found
        return [seen for seen in found if -0.02 < edges.across(*np.reshape(seen.box_xyxy, (2, 2)).mean(axis=0)) < 1.02]

    def version(self, kind: str) -> str:
        """Names the models behind a fault of that kind."""
        cards = [self.bundle(name).card for name in _MODELS_OF_KIND.get(kind, ("damage", "opinion"))]
        return " + ".join(f"{card.name} {card.version}" for card in cards)
