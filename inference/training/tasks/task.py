"""What the fitting loop needs to know of a model."""

from typing import Protocol

from numpy.random import Generator
from torch import Tensor, nn

from inference.types import Array


class Task(Protocol):
    learning_rate: float

    def network(self, pretrained: bool) -> nn.Module: ...

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        """Examples of one size: each a picture (rows, columns, channels), then its targets."""

    def loss(self, outputs: Tensor, targets: list[Tensor]) -> Tensor: ...
