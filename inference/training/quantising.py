"""Turns a trained detector's convolutions to 8 bits, in which they run in three fifths of the time."""

from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.training.tasks.task import Task

_BATCHES = 4
_UNCLIPPED_SHARE = 0.9
"""Of the pictures. Clipping the rest a little costs less than coarser steps for all."""
_WEIGHT_STEPS = 63
"""Not 127: without VNNI a processor adds pairs of products in 16 bits, which must not overflow."""
_LEFT_ALONE = ("backbone.0.0", "whole.1", "head.1")
"""These, and the depthwise layers, would lose most and save least."""


class _WholeConvolution(nn.Module):
    """Takes its ranges from the first batch that it sees."""

    filters: Tensor
    filter_steps: Tensor
    bias: Tensor

    def __init__(self, layer: nn.Conv2d) -> None:
        super().__init__()
        self._layer = [layer]  # in a list, so that its weights are not exported
        self._step, self._levels = 0.0, (0, 255)
        steps = layer.weight.detach().abs().amax((1, 2, 3), keepdim=True) / _WEIGHT_STEPS + 1e-12
        self.register_buffer("filters", (layer.weight.detach() / steps).round().to(torch.int8))
        self.register_buffer("filter_steps", steps)
        self.register_buffer("bias", torch.zeros(len(steps)))

    def forward(self, features: Tensor) -> Tensor:
        [layer] = self._layer
        if not self._step:
            self._levels = (-128, 127) if features.min() < 0 else (0, 255)
            self._step = float(features.abs().amax((1, 2, 3)).quantile(_UNCLIPPED_SHARE)) / self._levels[1] + 1e-12
            # The bias also takes up the rounding's mean error.
            self.bias = (layer(features) - self(features)).mean((0, 2, 3))
        rounded = torch.fake_quantize_per_tensor_affine(features, self._step, 0, *self._levels)
        filters = self.filters.float() * self.filter_steps
        return functional.conv2d(rounded, filters, self.bias, layer.stride, layer.padding, layer.dilation)


def quantised(network: nn.Module, task: Task) -> nn.Module:
    """A copy for export, with ranges that suit the task's pictures."""
    rng = np.random.default_rng(0)
    pictures = [example[0] for _ in range(_BATCHES) for example in task.batch(rng)]
    rows, columns = np.min([picture.shape[:2] for picture in pictures], axis=0)
    copy = deepcopy(network).eval()
    for name, layer in list(copy.named_modules()):
        if isinstance(layer, nn.Conv2d) and layer.groups == 1 and name not in _LEFT_ALONE:
            copy.set_submodule(name, _WholeConvolution(layer))
    with torch.no_grad():
        copy(torch.from_numpy(np.stack([picture[:rows, :columns] for picture in pictures])).permute(0, 3, 1, 2).float())
    return copy
