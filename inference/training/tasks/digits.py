"""The digit model, fitted with CTC so that it needs no place for each digit."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inference.training.networks import DigitNetwork
from inference.training.samples.digit_samples import DigitSamples
from inference.types import Array
from inference.vision.digits import GAP, MOST_DIGITS, to_strip


class DigitTask:
    learning_rate = 3e-3

    def __init__(self, samples: DigitSamples) -> None:
        self._samples = samples

    @staticmethod
    def network(pretrained: bool) -> nn.Module:
        return DigitNetwork()

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        return [self._example(rng) for _ in range(64)]

    def _example(self, rng: Generator) -> tuple[Array, ...]:
        crop, text = self._samples.draw(rng)
        digits = np.array([int(digit) for digit in text.ljust(MOST_DIGITS, "0")])
        return to_strip(crop)[..., None], digits, np.array(len(text))

    @staticmethod
    def loss(outputs: Tensor, targets: list[Tensor]) -> Tensor:
        digits, lengths = targets
        columns = outputs[:, :, 0].permute(2, 0, 1).log_softmax(2)
        widths = torch.full_like(lengths, len(columns))
        return functional.ctc_loss(columns, digits, widths, lengths, GAP, "sum") / len(digits)
