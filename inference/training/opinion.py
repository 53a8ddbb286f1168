"""The second opinion: a small head on frozen DINOv2 features, which judges the fast detector's boxes."""

import time
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from inference.training.fitting import has_fast_half_precision
from inference.training.samples.damage_samples import DamageSamples
from inference.types import SPLICE, Array
from inference.vision.damage import OPINION_PX, opinion_crop
from inference.vision.detector import Detector, overlaps
from inference.vision.runtime import Model
from resources import MODELS

BACKBONE = "vit_small_patch14_dinov2.lvd142m"
_FEATURES = 3 * 384
_STEPS = 1500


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
    def __init__(self) -> None:
        super().__init__()
        self.backbone: Any = timm.create_model(BACKBONE, pretrained=True, img_size=OPINION_PX)
        self.head = nn.Sequential(
            nn.BatchNorm1d(_FEATURES, affine=False),
            nn.Dropout(0.3),
            nn.Linear(_FEATURES, 128),
            nn.GELU(),
            nn.Dropout(0.3),
            nn.Linear(128, 1),
        )

    def features(self, crops: Tensor) -> Tensor:
        """Of the crop as a whole, of the box in its middle, and of all its patches."""
        tokens = self.backbone.forward_features((crops.flip(1) - 115) / 58)
        patches = tokens[:, 1:].unflatten(1, (8, 8))
        return torch.cat([tokens[:, 0], patches[:, 2:6, 2:6].mean((1, 2)), patches.mean((1, 2))], dim=1)

    def forward(self, crops: Tensor) -> Tensor:
        odds: Tensor = self.head(self.features(crops))
        return odds

    def pack(self) -> None:
        for name, layer in list(self.backbone.named_modules()):
            if isinstance(layer, nn.Linear):
                self.backbone.set_submodule(name, _PackedLinear(layer))


def fit_opinion(data: Path, minutes: float, seed: int) -> tuple[nn.Module, int]:
    """Spends the time on the shipped detector's boxes in training pictures. Also returns their count."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network, samples, detector = (
        OpinionNetwork().to(device).eval(),
        DamageSamples.of(data),
        Detector(Model(MODELS / "damage")),
    )
    rng, started = np.random.default_rng(seed), time.monotonic()
    batches: list[tuple[Tensor, Tensor]] = []
    with tqdm(unit="box", mininterval=5) as bar, torch.no_grad():
        while not batches or time.monotonic() - started < 60 * minutes:
            crops, fits = zip(*_candidates(rng, samples, detector), strict=True)
            with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_half_precision(device)):
                features = network.features(torch.from_numpy(np.stack(crops)).to(device).permute(0, 3, 1, 2).float())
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
        sample = samples.draw(rng, 320, 320)
        truth = np.array([box for label, box in sample.marks if label != SPLICE]).reshape(-1, 4)
        boxes = [
            found.box_xyxy
            for found, _ in detector.find(sample.picture, 0.07, scale=1, careful=False)
            if found.label != SPLICE
        ]
        for box in boxes[:2] + [boxes[index] for index in rng.permutation(len(boxes))[:2] if index > 1]:
            candidates.append((opinion_crop(sample.picture, box), float(overlaps(box, truth).max(initial=0))))
    return candidates
