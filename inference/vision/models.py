"""The set of models that one camera uses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inference.belt.plane import FLAT_WIDTH, LONGEST_FLAT_ROWS
from inference.types import Array, Detection
from inference.vision.damage import DamageFinder
from inference.vision.detector import Detector
from inference.vision.digits import DigitReader
from inference.vision.edges import EdgeFinder
from inference.vision.runtime import Model
from resources import MODELS

_CLEAR_BELT = 0.6


@dataclass(frozen=True)
class Models:
    edges: EdgeFinder
    damage: DamageFinder
    digits: DigitReader

    @classmethod
    def load(cls, **folders: Path | None) -> "Models":
        """The shipped bundles, except those for which a folder is given."""
        names = "edges", "damage", "opinion", "digits"
        edges, damage, opinion, digits = (Model(folders.get(name) or MODELS / name) for name in names)
        return cls(EdgeFinder(edges), DamageFinder(Detector(damage), opinion), DigitReader(digits))

    def warm_up(self) -> None:
        """Compiles the networks for the usual sizes."""
        flat = np.zeros((LONGEST_FLAT_ROWS, FLAT_WIDTH, 3), np.uint8)
        self.edges.rough(flat)
        self.damage.propose(flat)
        self.damage.judged(flat, Detection("tear", 1, (0, 0, 9, 9)))
        self.digits.read(flat)

    def find_damage(self, picture: Array, min_score: float | None = None) -> list[Detection]:
        """In one picture by itself. Where it clearly shows a belt, what lies beside the belt is left out."""
        found = self.damage.find(picture, min_score)
        edges = self.edges.rough(picture) if found else None
        if edges is None or edges.confidence < _CLEAR_BELT:
            return found
        return [seen for seen in found if -0.02 < edges.across(*np.reshape(seen.box_xyxy, (2, 2)).mean(axis=0)) < 1.02]

    def version(self, kind: str) -> str:
        """Names the model behind a fault of that kind."""
        models = (self.edges.model,) if kind == "offtrack" else (self.damage.detector.model, self.damage.opinion)
        return " + ".join(f"{model.card.name} {model.card.version}" for model in models)
