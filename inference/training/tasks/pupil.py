"""A detector that also learns to give DINOv2's features, which keeps it from learning its few scenes by heart."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.training.dino import WIDTH, Dino
from inference.training.networks import MapNetwork, convolution
from inference.training.tasks.detector import DetectorTask

_LIKENESS_WEIGHT = 6


class Pupil(nn.Module):
    """The detector's maps, and a last one of how far its features are from the teacher's. All its layers train."""

    def __init__(self, detector: MapNetwork, teacher: Dino) -> None:
        super().__init__()
        self.detector, self.teacher = detector.requires_grad_(True), teacher
        self.guess = nn.Sequential(convolution(96, 384), nn.Conv2d(384, WIDTH, 1))
        # What all patches have in common is no lesson.
        self.standard = nn.BatchNorm2d(WIDTH, affine=False)

    def forward(self, pictures: Tensor) -> Tensor:
        _, middle, fine = self.detector.levels(pictures)
        unlike = 1 - functional.cosine_similarity(self.guess(middle), self.standard(self.teacher(pictures)[1]))
        return torch.cat([self.detector.head(fine), functional.interpolate(unlike[:, None], scale_factor=2.0)], dim=1)


class PupilTask(DetectorTask):
    def loss(self, outputs: Tensor, targets: list[Tensor]) -> Tensor:
        return super().loss(outputs[:, :-1], targets) + _LIKENESS_WEIGHT * outputs[:, -1].mean()
