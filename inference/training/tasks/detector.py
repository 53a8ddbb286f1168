"""CenterNet: a heat map of centres, the distances to each box's sides, and its class.

One heat map serves all classes, because people agree on where a damage is far better than on its name.
"""

from typing import Protocol

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import generalized_box_iou_loss

from inference.training.networks import detector_network
from inference.training.samples.boxed import Sample
from inference.training.samples.materials import pick
from inference.types import Array
from inference.vision.detector import SIDE_UNIT_PX, STRIDE

SIDE_MARGIN_PX = 8


class BoxSamples(Protocol):
    @property
    def labels(self) -> tuple[str, ...]: ...

    @property
    def shapes(self) -> tuple[tuple[int, int], ...]:
        """Widths and heights. A network that has seen one shape only leans on its borders."""

    def draw(self, rng: Generator, width: int, height: int) -> Sample: ...


class DetectorTask:
    learning_rate = 2e-3

    def __init__(self, samples: BoxSamples) -> None:
        self._samples = samples

    def network(self, pretrained: bool) -> nn.Module:
        return detector_network(len(self._samples.labels), pretrained)

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        width, height = pick(rng, self._samples.shapes)
        return [self._example(self._samples.draw(rng, width, height)) for _ in range(12)]

    def _example(self, sample: Sample) -> tuple[Array, ...]:
        cells = len(sample.picture) // STRIDE, sample.picture.shape[1] // STRIDE
        (heat, weights), emphasis = np.zeros((2, *cells), np.float32), np.ones(cells, np.float32)
        sides, classes = np.ones((*cells, 4), np.float32), np.zeros(cells, np.int64)
        y, x = (np.indices(cells, np.float32) + 0.5) * STRIDE
        # Small boxes come last, so that they keep their cells inside large ones.
        for label, (x0, y0, x1, y1) in sorted(
            sample.marks, key=lambda mark: -np.prod(np.subtract(mark[1][2:], mark[1][:2]))
        ):
            bell = np.exp(
                -0.5 * ((x - (x0 + x1) / 2) / max(3.5, 0.11 * (x1 - x0))) ** 2
                - 0.5 * ((y - (y0 + y1) / 2) / max(3.5, 0.11 * (y1 - y0))) ** 2
            )
            bell /= bell.max()
            heat, own = np.maximum(heat, bell), bell > 0.2
            weights[own] = bell[own] / bell[own].sum() * np.log((x1 - x0) * (y1 - y0) + 200)
            emphasis[own] = np.clip(2.5 / np.sqrt(bell.sum()), 0.4, 2.5)
            sides[own] = np.stack([x - x0, y - y0, x1 - x, y1 - y], axis=-1)[own]
            classes[own] = self._samples.labels.index(label)
        return sample.picture, heat, emphasis, weights, sides, classes

    def loss(self, outputs: Tensor, targets: list[Tensor]) -> Tensor:
        heat, emphasis, weights, sides, classes = targets
        outputs, own = outputs.permute(0, 2, 3, 1), weights > 0
        shares = weights[own] / weights.sum().clamp(min=1)
        towards = torch.tensor([-1, -1, 1, 1], device=outputs.device)
        logs = outputs[own][:, 1:5]
        near, far = ((logs.clamp(max=5).exp() * SIDE_UNIT_PX - SIDE_MARGIN_PX) * towards).chunk(2, dim=1)
        box_loss: Tensor = generalized_box_iou_loss(torch.cat([near, far.maximum(near + 0.5)], 1), sides[own] * towards)
        # Overlap alone gives no gradient to a box that is inside out.
        side_loss = (logs - ((sides[own] + SIDE_MARGIN_PX).clamp(min=1) / SIDE_UNIT_PX).log()).abs().mean(dim=1)
        class_loss = functional.cross_entropy(outputs[own][:, 5:], classes[own], reduction="none", label_smoothing=0.02)
        # A centre's score is also to say how well its box fits.
        wanted = heat.clone()
        wanted[own] *= 0.4 + 0.6 * (1 - box_loss.detach()).clamp(min=0)
        fit_loss = 4 * box_loss + side_loss + class_loss
        return self.centre_loss(outputs[..., 0], wanted, emphasis) + (shares * fit_loss).sum()

    @staticmethod
    def centre_loss(odds: Tensor, wanted: Tensor, emphasis: Tensor) -> Tensor:
        """A focal loss towards the whole bell. Aiming at one cell scores large damage low, its centre being vague."""
        misses = functional.binary_cross_entropy_with_logits(odds, wanted, emphasis, reduction="none")
        return (misses * (odds.sigmoid() - wanted) ** 2).sum() / len(odds) / 1.5
