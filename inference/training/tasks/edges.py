"""The edge model: a ridge along each edge, and a mask of the belt between them."""

import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inference.training.networks import edge_network
from inference.training.samples.edge_samples import EdgeSamples
from inference.types import Array

SIZE = 256
STRIDE = 4
_RIDGE_SIGMA_PX = 3.5


class EdgeTask:
    learning_rate = 2.5e-3

    def __init__(self, samples: EdgeSamples) -> None:
        self._samples = samples

    @staticmethod
    def network(pretrained: bool) -> nn.Module:
        return edge_network(pretrained)

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        return [self._example(rng) for _ in range(16)]

    def _example(self, rng: Generator) -> tuple[Array, ...]:
        picture, lines = self._samples.draw(rng)
        cells = SIZE // STRIDE
        maps, weights = np.zeros((3, cells, cells), np.float32), np.ones((3, cells, cells), np.float32)
        if lines is None:
            return picture, maps, weights
        y, x = np.indices((cells, cells), np.float32) * STRIDE + (STRIDE - 1) / 2
        rightwards = []
        for side, line in enumerate(lines):
            (x0, y0), (x1, y1) = line[np.argsort(line[:, 1])]
            distance = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / np.hypot(x1 - x0, y1 - y0)
            maps[side] = np.exp(-0.5 * (distance / _RIDGE_SIGMA_PX) ** 2)
            # Beyond its labelled ends an edge may or may not go on.
            beyond = (y < y0) | (y > y1)
            weights[side][beyond & (np.abs(distance) < 16)] = 0
            weights[2][beyond] = 0
            rightwards.append(distance)
        maps[2] = (rightwards[0] > 0) & (rightwards[1] < 0)
        return picture, maps, weights

    @staticmethod
    def loss(outputs: Tensor, targets: list[Tensor]) -> Tensor:
        maps, weights = targets
        misses = functional.binary_cross_entropy_with_logits(outputs, maps, weights, reduction="none")
        return 10 * misses[:, :2].mean() + misses[:, 2].mean()
