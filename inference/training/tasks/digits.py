"""The digit model, fitted with CTC so that it needs no place for each digit."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inference.training.networks import DigitNetwork
from inference.training.samples.digit_samples import DigitSamples
from inference.types import Array
from inference.vision.digits import GAP, MOST_DIGITS, to_strip

_VIEWS = 4
"""Of each number, since rendering takes far longer than warping."""


class DigitTask:
    learning_rate = 3e-3
    batch_size = 128

    def __init__(self, samples: DigitSamples) -> None:
        self._samples = samples

    @staticmethod
    def network(pretrained: bool) -> nn.Module:
        return DigitNetwork()

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        return [example for _ in range(self.batch_size // _VIEWS) for example in self._examples(rng)]

    def _examples(self, rng: Generator) -> list[tuple[Array, ...]]:
        crop, text = self._samples.draw(rng)
        digits = np.array([int(digit) for digit in text.ljust(MOST_DIGITS, "0")])
        views = [crop, *(_warped(rng, crop) for _ in range(_VIEWS - 1))]
        return [(to_strip(view, rng.uniform(0.95, 1.35))[..., None], digits, np.array(len(text))) for view in views]

    @staticmethod
    def loss(outputs: Tensor, targets: list[Tensor]) -> Tensor:
        digits, lengths = targets
        columns = outputs[:, :, 0].permute(2, 0, 1).log_softmax(2)
        widths = torch.full_like(lengths, len(columns))
        return functional.ctc_loss(columns, digits, widths, lengths, GAP, "sum") / len(digits)


def _warped(rng: Generator, crop: Array) -> Array:
    """Slanted, tilted and moved, too little to lose a digit."""
    size = np.array(crop.shape[::-1])
    slant, tilt = rng.uniform(-0.12, 0.12, 2) * (min(1, size[0] / size[1]), min(1, size[1] / size[0]))
    linear = np.array([[rng.uniform(0.93, 1), slant], [tilt, rng.uniform(0.88, 1.06)]])
    offset = size / 2 - linear @ size / 2 + rng.uniform(-0.04, 0.04, 2) * size.min()
    return cv2.warpAffine(crop, np.column_stack([linear, offset]), size.tolist(), borderMode=cv2.BORDER_REPLICATE)
