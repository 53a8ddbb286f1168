"""DINOv2, whose features carry over to new scenes far better than a small network's."""

from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

NAME = "vit_small_patch14_dinov2.lvd142m"
WIDTH = 2 * 384
_PATCH_PX = 16


class Dino(nn.Module):
    """Starts frozen."""

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.transformer: Any = timm.create_model(NAME, pretrained=pretrained, img_size=224).requires_grad_(False)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        """Two layers' features side by side: the whole picture's, and a grid of each 16-pixel patch's."""
        vit = self.transformer
        shrunk = functional.interpolate(pictures.flip(1), scale_factor=14 / _PATCH_PX, mode="bilinear")
        patches = vit.patch_embed.proj((shrunk - 115) / 58)
        places = vit.pos_embed[:, 1:].transpose(1, 2).unflatten(2, (16, 16))
        patches = patches + functional.interpolate(places, patches.shape[2:], mode="bilinear")
        whole = (vit.cls_token + vit.pos_embed[:, :1]).expand(pictures.shape[0], -1, -1)
        middle = vit.blocks[:8](torch.cat([whole, patches.flatten(2).transpose(1, 2)], dim=1))
        tokens = torch.cat([vit.norm(middle), vit.norm(vit.blocks[8:](middle))], dim=2)
        cells = (side // _PATCH_PX for side in pictures.shape[2:])
        return tokens[:, 0], tokens[:, 1:].transpose(1, 2).reshape(-1, WIDTH, *cells)
