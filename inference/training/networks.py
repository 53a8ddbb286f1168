"""The networks. Each takes pictures with values from 0 to 255."""

from collections.abc import Callable
from typing import Any, Self

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
_STAGE_CHANNELS = (32, 64, 96, 128)


def convolution(inputs: int, outputs: int, size: int = 1, dilation: int = 1, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def map_head(width: int, biases: list[float]) -> nn.Sequential:
    maps = nn.Conv2d(width, len(biases), 1)
    nn.init.normal_(maps.weight, std=0.01)
    maps.bias = nn.Parameter(torch.tensor(biases))
    return nn.Sequential(convolution(width, width, 3), maps)


def detector_biases(classes: int) -> list[float]:
    return [-4.0] + [0.0] * (4 + classes)


class _DepthwisePass(torch.autograd.Function):
    """Finds the input's gradient with a forward convolution, many times faster than torch's own."""

    @staticmethod
    def forward(context: Any, features: Tensor, filters: Tensor, stride: int) -> Tensor:
        context.kept = filters, stride, features.shape
        return functional.conv2d(features, filters, None, stride, filters.shape[-1] // 2, 1, len(filters))

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        (filters, stride, shape), spread = context.kept, gradients[0]
        if stride > 1:
            spread = torch.empty(shape, dtype=spread.dtype, device=spread.device, memory_format=torch.channels_last)
            spread.zero_()[..., ::stride, ::stride] = gradients[0]
        mirrored = filters.flip(2, 3).to(spread.dtype)
        gathered = functional.conv2d(spread, mirrored, None, 1, filters.shape[-1] // 2, 1, len(filters))
        return gathered.contiguous(memory_format=torch.channels_last), None, None


class FixedDepthwise(nn.Module):
    """A pretrained depthwise convolution whose filters are not trained further."""

    def __init__(self, layer: nn.Conv2d) -> None:
        super().__init__()
        self.layer = layer.requires_grad_(False)

    def forward(self, features: Tensor) -> Tensor:
        run: Callable[..., Tensor] = _DepthwisePass.apply
        return run(features, self.layer.weight, self.layer.stride[0]) if self.training else self.layer.forward(features)


class MapNetwork(nn.Module):
    """A small backbone whose scales are fused, coarse to fine, into maps at stride 4 or 8."""

    def __init__(
        self, biases: list[float], widths: tuple[int, ...], pretrained: bool, dilations: tuple[int, ...] = ()
    ) -> None:
        """`biases` start the maps, `widths` are the fused channels from stride 32 downwards,
        and `dilations` widen the view at stride 16, which long boxes need."""
        super().__init__()
        source = dict(timm.create_model(BACKBONE, pretrained=pretrained).named_children())
        # The last stage, 960 channels wide, serves classification and is left out.
        stages = list(source["blocks"].children())[:4]
        self.backbone = nn.ModuleList([nn.Sequential(source["conv_stem"], source["bn1"], stages[0]), *stages[1:]])
        # On a CPU the gradients of the first stage and of depthwise filters cost two thirds of a step.
        self.backbone[0].requires_grad_(False)
        for name, layer in list(self.backbone.named_modules()):
            if isinstance(layer, nn.Conv2d) and layer.groups > 1:
                self.backbone.set_submodule(name, FixedDepthwise(layer))
        self.whole = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(128, widths[0], 1))
        self.laterals = nn.ModuleList(map(convolution, _STAGE_CHANNELS[::-1], widths, strict=False))
        self.narrowers = nn.ModuleList(map(convolution, widths, widths[1:], strict=False))
        self.mixers = nn.ModuleList(convolution(width, width, 3) for width in widths)
        self.wideners = nn.ModuleList(convolution(widths[1], widths[1], 3, dilation) for dilation in dilations)
        self.head = map_head(widths[-1], biases)

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.backbone[0].eval()
        return self

    def forward(self, pictures: Tensor) -> Tensor:
        features = [(pictures - 115) / 58]
        for stage in self.backbone:
            features.append(stage(features[-1]))
        fused = self.whole(features[-1])
        for level, (lateral, mixer) in enumerate(zip(self.laterals, self.mixers, strict=True)):
            if level:
                fused = functional.interpolate(self.narrowers[level - 1](fused), scale_factor=2.0)
            fused = fused + lateral(features[-1 - level])
            for layer in (mixer, *self.wideners) if level == 1 else (mixer,):
                fused = fused + layer(fused)
        maps: Tensor = self.head(fused)
        return maps


class DigitNetwork(nn.Module):
    """Reads a grey 32-row strip: for every fourth column, the odds of each digit and of a gap."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(1, 32, 5, stride=2),
            convolution(32, 32, 3),
            convolution(32, 64, 3, stride=2),
            convolution(64, 64, 3),
            convolution(64, 64, 3),
            nn.MaxPool2d((2, 1)),
            convolution(64, 128, 3),
            *self._along(128, 160, (4, 1)),
            *self._along(160, 160, (1, 5)),
            *self._along(160, 160, (1, 3)),
            nn.Conv2d(160, 11, 1),
        )

    @staticmethod
    def _along(inputs: int, outputs: int, size: tuple[int, int]) -> list[nn.Module]:
        layer = nn.Conv2d(inputs, outputs, size, padding=(0, size[1] // 2), bias=False)
        return [layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]

    def forward(self, strips: Tensor) -> Tensor:
        odds: Tensor = self.layers((strips - 128) / 40)
        return odds


class TileNetwork(nn.Module):
    """Takes 64-pixel tiles stacked down one picture, and gives each one's odds of a defect."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            convolution(2, 16, 5, stride=2),
            convolution(16, 32, 3, stride=2),
            convolution(32, 32, 3),
            convolution(32, 48, 3, stride=2),
            convolution(48, 48, 3),
        )
        self.verdict = nn.Sequential(nn.Dropout(0.2), nn.Linear(96, 128), nn.ReLU(), nn.Linear(128, 1))

    def forward(self, stacks: Tensor) -> Tensor:
        tiles = stacks.reshape(-1, 1, 64, 64)
        level = tiles.mean((2, 3), keepdim=True)
        # Faint inclusions and dark patches differ a hundredfold in contrast, so each gets a channel.
        features = self.layers(torch.cat([((tiles - level) / 12).tanh(), (tiles - level) / (level + 20)], dim=1))
        odds: Tensor = self.verdict(torch.cat([features.mean((2, 3)), features.amax((2, 3))], dim=1))
        return odds.reshape(1, 1, -1, 1)


def edge_network(pretrained: bool) -> nn.Module:
    """Maps of the left edge, the right edge and the belt, at stride 4."""
    return MapNetwork([-3.0, -3.0, 0.0], (96, 64, 48, 16), pretrained)


def detector_network(classes: int, pretrained: bool) -> nn.Module:
    """Maps of centres, of the distances to four sides, and of each class, at stride 8."""
    return MapNetwork(detector_biases(classes), (128, 96, 48), pretrained, dilations=(2, 4))
