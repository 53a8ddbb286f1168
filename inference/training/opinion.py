"""The second opinion: DINOv2, taught to find damage in a whole picture and to judge the fast detector's boxes."""

import torch
from torch import Tensor, nn

from inference.training.dino import WIDTH, Dino
from inference.training.networks import convolution, detector_biases, map_head
from inference.types import DAMAGE_LABELS

OPINION_PX = 128
_WARM = 0.35


class _PackedLinear(nn.Module):
    """Keeps a layer's weights in 8 bits, which makes the file a quarter of the size."""

    whole: Tensor
    scales: Tensor

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        scales = layer.weight.detach().abs().amax(dim=1, keepdim=True) / 127 + 1e-12
        self.register_buffer("whole", (layer.weight.detach() / scales).round().to(torch.int8).T.contiguous())
        self.register_buffer("scales", scales.T.contiguous())
        self.bias = layer.bias

    def forward(self, features: Tensor) -> Tensor:
        return features @ (self.whole.float() * self.scales) + self.bias


class OpinionNetwork(nn.Module):
    """The fast detector's maps, and a last one that is filled with the odds that a crop's box fits a damage.

    In training it gives only the odds for crops, and only the maps for larger pictures.
    """

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.dino = Dino(pretrained)
        self.dino.transformer.blocks[6:].requires_grad_(True)
        self.coarse = nn.Sequential(convolution(WIDTH, 128), convolution(128, 128, 3))
        self.wide = convolution(128, 128, 3, 2)
        self.up = nn.Sequential(convolution(128, 256), nn.PixelShuffle(2))
        self.head = map_head(64, detector_biases(len(DAMAGE_LABELS) + 1))
        self.judge = nn.Sequential(
            nn.BatchNorm1d(3 * WIDTH),
            nn.Dropout(0.3),
            nn.Linear(3 * WIDTH, 128),
            nn.GELU(),
            nn.Dropout(0.3),
            nn.Linear(128, 1),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        whole, grid = self.dino(pictures)
        if self.training:
            return self._odds(whole, grid) if pictures.shape[2] == OPINION_PX else self._maps(grid)
        maps, chance = self._maps(grid), self._odds(whole, grid).sigmoid()
        # The judge is too sure of marks unlike any that it has seen, but those leave the crop's middle cold.
        warmth = (maps[:, :1, 5:11, 5:11].amax((2, 3)).sigmoid() / _WARM).clamp(max=1)
        odds = (chance * warmth).clamp(1e-4, 0.99).logit()
        return torch.cat([maps, 0 * maps[:, :1] + odds[..., None, None]], dim=1)

    def pack(self) -> None:
        for name, layer in list(self.dino.named_modules()):
            if isinstance(layer, nn.Linear):
                self.dino.set_submodule(name, _PackedLinear(layer))

    def _maps(self, grid: Tensor) -> Tensor:
        coarse = self.coarse(grid)
        maps: Tensor = self.head(self.up(coarse + self.wide(coarse)))
        return maps

    def _odds(self, whole: Tensor, grid: Tensor) -> Tensor:
        """From the crop as a whole, the box in its middle, and all its patches."""
        odds: Tensor = self.judge(torch.cat([whole, grid[..., 2:6, 2:6].mean((2, 3)), grid.mean((2, 3))], dim=1))
        return odds
