"""The second opinion: DINOv2, taught to find damage in a whole picture and to judge the fast detector's boxes."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.progress import tqdm
from inference.training.fitting import fit, has_fast_half_precision
from inference.training.networks import convolution, detector_biases, map_head
from inference.training.samples.damage_samples import DamageSamples
from inference.training.tasks.detector import DetectorTask
from inference.types import DAMAGE_LABELS, SPLICE, Array
from inference.vision.damage import WHOLE_PX, opinion_crop
from inference.vision.detector import Detector, overlaps
from inference.vision.runtime import Model
from resources import MODELS

BACKBONE = "vit_small_patch14_dinov2.lvd142m"
_WIDTH, _PATCH_PX = 384, 16
_BACKBONE_RATE_SHARE = 0.04
_SHARE_FOR_CROPS = 0.1
_DECOY_SHARE = 0.3
_WARM = 0.35
_STEPS = 1500
OPINION_PX = 128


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


class LargeDetector(nn.Module):
    """The fast detector's maps, from DINOv2. Its first half stays as it was pretrained."""

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        self.backbone: Any = timm.create_model(BACKBONE, pretrained=pretrained, img_size=224).requires_grad_(False)
        self.backbone.blocks[6:].requires_grad_(True)
        self.coarse = nn.Sequential(convolution(2 * _WIDTH, 128), convolution(128, 128, 3))
        self.wide = convolution(128, 128, 3, 2)
        self.up = nn.Sequential(convolution(128, 256), nn.PixelShuffle(2))
        self.head = map_head(64, detector_biases(len(DAMAGE_LABELS) + 1))

    def tokens(self, pictures: Tensor) -> Tensor:
        """Two layers' features side by side: first the whole picture's, then each 16-pixel patch's."""
        vit = self.backbone
        shrunk = functional.interpolate(pictures.flip(1), scale_factor=14 / _PATCH_PX, mode="bilinear")
        patches = vit.patch_embed.proj((shrunk - 115) / 58)
        places = vit.pos_embed[:, 1:].transpose(1, 2).unflatten(2, (16, 16))
        patches = patches + functional.interpolate(places, patches.shape[2:], mode="bilinear")
        whole = (vit.cls_token + vit.pos_embed[:, :1]).expand(pictures.shape[0], -1, -1)
        middle = vit.blocks[:8](torch.cat([whole, patches.flatten(2).transpose(1, 2)], dim=1))
        return torch.cat([vit.norm(middle), vit.norm(vit.blocks[8:](middle))], dim=2)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.maps(_grid(self.tokens(pictures), pictures))

    def maps(self, grid: Tensor) -> Tensor:
        coarse = self.coarse(grid)
        maps: Tensor = self.head(self.up(coarse + self.wide(coarse)))
        return maps


def _grid(tokens: Tensor, pictures: Tensor) -> Tensor:
    return tokens[:, 1:].transpose(1, 2).reshape(-1, 2 * _WIDTH, *(side // _PATCH_PX for side in pictures.shape[2:]))


def _crop_features(tokens: Tensor, grid: Tensor) -> Tensor:
    """Of the crop as a whole, of the box in its middle, and of all its patches."""
    return torch.cat([tokens[:, 0], grid[..., 2:6, 2:6].mean((2, 3)), grid.mean((2, 3))], dim=1)


class OpinionNetwork(nn.Module):
    """The large detector's maps, and a last one that is filled with the odds that a crop's box fits a damage."""

    def __init__(self, detector: LargeDetector) -> None:
        super().__init__()
        self.detector = detector
        self.head = nn.Sequential(
            nn.BatchNorm1d(6 * _WIDTH),
            nn.Dropout(0.3),
            nn.Linear(6 * _WIDTH, 128),
            nn.GELU(),
            nn.Dropout(0.3),
            nn.Linear(128, 1),
        )

    def forward(self, pictures: Tensor) -> Tensor:
        grid = _grid(tokens := self.detector.tokens(pictures), pictures)
        maps, chance = self.detector.maps(grid), self.head(_crop_features(tokens, grid)).sigmoid()
        # The head is too sure of marks unlike any that it has seen, but those leave the crop's middle cold.
        warmth = (maps[:, :1, 5:11, 5:11].amax((2, 3)).sigmoid() / _WARM).clamp(max=1)
        odds = (chance * warmth).clamp(1e-4, 0.99).logit()
        return torch.cat([maps, 0 * maps[:, :1] + odds[..., None, None]], dim=1)

    def pack(self) -> None:
        for name, layer in list(self.detector.named_modules()):
            if isinstance(layer, nn.Linear):
                self.detector.set_submodule(name, _PackedLinear(layer))


class WholePictureTask(DetectorTask):
    learning_rate = 1.5e-3

    def network(self, pretrained: bool) -> LargeDetector:
        return LargeDetector(pretrained)

    def batch(self, rng: np.random.Generator) -> list[tuple[Array, ...]]:
        return [self._example(self._samples.draw(rng, WHOLE_PX, WHOLE_PX)) for _ in range(6)]


def fit_opinion(data: Path, minutes: float, checkpoint: Path, seed: int) -> tuple[nn.Module, int]:
    """Also returns the count of pictures and crops that it has seen."""
    task = WholePictureTask(samples := DamageSamples.of(data))
    large = task.network(True)
    progress = fit(task, large, (1 - _SHARE_FOR_CROPS) * minutes, checkpoint, seed, _BACKBONE_RATE_SHARE)
    network, crops = fit_crops(large, samples, _SHARE_FOR_CROPS * minutes, seed)
    return network, progress.pictures + crops


def fit_crops(large: LargeDetector, samples: DamageSamples, minutes: float, seed: int) -> tuple[nn.Module, int]:
    """Spends the time on the shipped detector's boxes in training pictures."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network, detector = OpinionNetwork(large).to(device).eval(), Detector(Model(MODELS / "damage"))
    rng, started = np.random.default_rng(seed), time.monotonic()
    batches: list[tuple[Tensor, Tensor]] = []
    with tqdm(unit="box", mininterval=5) as bar, torch.no_grad():
        while not batches or time.monotonic() - started < 60 * minutes:
            crops, fits = zip(*_candidates(rng, samples, detector), strict=True)
            with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_half_precision(device)):
                pixels = torch.from_numpy(np.stack(crops)).to(device).permute(0, 3, 1, 2).float()
                features = _crop_features(tokens := large.tokens(pixels), _grid(tokens, pixels))
            batches.append((features.float(), torch.tensor(fits, device=device)))
            bar.update(len(crops))
    features, wanted = (torch.cat(column) for column in zip(*batches, strict=True))
    fit_head(network.head, features, wanted)
    network.cpu().eval().pack()
    return network, len(features)


def fit_head(head: nn.Module, features: Tensor, fits: Tensor) -> None:
    wanted = ((fits - 0.15) / 0.4).clamp(0, 1)
    optimiser = torch.optim.AdamW(head.train().parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=_STEPS)
    for _ in range(_STEPS):
        chosen = torch.randint(len(features), (128,))
        optimiser.zero_grad()
        torch.autograd.backward(
            functional.binary_cross_entropy_with_logits(head(features[chosen])[:, 0], wanted[chosen])
        )
        optimiser.step()
        schedule.step()


def _candidates(rng: np.random.Generator, samples: DamageSamples, detector: Detector) -> list[tuple[Array, float]]:
    """Crops of each picture's best boxes and of some others, with how well each fits a true damage."""
    candidates: list[tuple[Array, float]] = []
    while len(candidates) < 32:
        sample = samples.draw_decoy(rng, 320) if rng.random() < _DECOY_SHARE else samples.draw(rng, 320, 320)
        truth = np.array([box for label, box in sample.marks if label != SPLICE]).reshape(-1, 4)
        boxes = [
            found.box_xyxy
            for found, _ in detector.find(sample.picture, 0.07, scale=1, careful=False)
            if found.label != SPLICE
        ]
        for box in boxes[:2] + [boxes[index] for index in rng.permutation(len(boxes))[:2] if index > 1]:
            candidates.append(
                (opinion_crop(sample.picture, box, OPINION_PX), float(overlaps(box, truth).max(initial=0)))
            )
    return candidates
