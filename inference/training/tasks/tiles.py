"""The strip model: clean or defect, for each tile."""

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inference.training.networks import TileNetwork
from inference.training.samples.steel_samples import TileSamples
from inference.types import Array


class TileTask:
    learning_rate = 3e-3

    def __init__(self, samples: TileSamples) -> None:
        self._samples = samples

    @staticmethod
    def network(pretrained: bool) -> nn.Module:
        return TileNetwork()

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        drawn = [self._samples.draw(rng) for _ in range(48)]
        return [(tile[..., None], np.array(defect, np.float32)) for tile, defect in drawn]

    @staticmethod
    def loss(outputs: Tensor, targets: list[Tensor]) -> Tensor:
        return functional.binary_cross_entropy_with_logits(outputs.flatten(), 0.01 + 0.98 * targets[0])
