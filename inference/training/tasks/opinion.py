"""The second opinion learns from whole pictures and, in other batches, from crops of the shipped detector's boxes."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from inference.training.opinion import OPINION_PX, OpinionNetwork
from inference.training.samples.damage_samples import DamageSamples
from inference.training.tasks.detector import DetectorTask
from inference.types import SPLICE, Array
from inference.vision.damage import WHOLE_PX, opinion_crop
from inference.vision.detector import Detector, overlaps
from inference.vision.runtime import Model
from resources import MODELS

_CROP_SHARE, _DECOY_SHARE = 0.4, 0.3
_JUDGING_WEIGHT = 2


class OpinionTask(DetectorTask):
    learning_rate = 1.5e-3
    batch_size = 6
    _samples: DamageSamples

    def network(self, pretrained: bool) -> OpinionNetwork:
        return OpinionNetwork(pretrained)

    def batch(self, rng: Generator) -> list[tuple[Array, ...]]:
        if rng.random() < _CROP_SHARE:
            return list(islice(self._crops(rng), 2 * self.batch_size))
        return [self._example(self._samples.draw(rng, WHOLE_PX, WHOLE_PX)) for _ in range(self.batch_size)]

    def loss(self, outputs: Tensor, targets: list[Tensor]) -> Tensor:
        if len(targets) > 1:
            return super().loss(outputs, targets)
        wanted = ((targets[0] - 0.15) / 0.4).clamp(0, 1)
        return _JUDGING_WEIGHT * functional.binary_cross_entropy_with_logits(outputs[:, 0], wanted)

    @cached_property
    def _detector(self) -> Detector:
        """Loaded by the process that draws."""
        return Detector(Model(MODELS / "damage"))

    def _crops(self, rng: Generator) -> Iterator[tuple[Array, Array]]:
        """Of each picture's best boxes and of some others, with how well each fits a true damage."""
        while True:
            is_decoy = rng.random() < _DECOY_SHARE
            sample = self._samples.draw_decoy(rng, 320) if is_decoy else self._samples.draw(rng, 320, 320)
            truth = np.array([box for label, box in sample.marks if label != SPLICE]).reshape(-1, 4)
            found = self._detector.find(sample.picture, 0.07, scale=1, careful=False)
            boxes = [seen.box_xyxy for seen, _ in found if seen.label != SPLICE]
            for box in boxes[:2] + [boxes[index] for index in rng.permutation(len(boxes))[:2] if index > 1]:
                fit = overlaps(box, truth).max(initial=0)
                yield opinion_crop(sample.picture, box, OPINION_PX), np.array(fit, np.float32)
