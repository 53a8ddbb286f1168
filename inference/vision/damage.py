"""Finds damage."""

from inference.types import Array, Detection
from inference.vision.detector import Detector


class DamageFinder:
    def __init__(self, detector: Detector) -> None:
        self.detector = detector

    def propose(self, flat: Array) -> list[Detection]:
        return self.detector.find(flat, keep_scale=True)

    def check(self, picture: Array, found: Detection, zoom: int = 1) -> Detection | None:
        return found

    def find(self, picture: Array, min_score: float | None = None) -> list[Detection]:
        return self.detector.find(picture, min_score)

    @property
    def threshold(self) -> float:
        return self.detector.model.card.threshold
