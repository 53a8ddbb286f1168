"""A sound belt with what must not alarm: water, dust, shadows, a splice and stops."""

import cv2
import numpy as np

from inference.settings import BeltFacts
from inference.simulation import harmless
from inference.simulation.belt import TEXTURE_WIDTH, Scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from inference.simulation.textures import log_uniform
from inference.types import Place

SIZE = (640, 360)


class SoiledBelt(Conveyor):
    def __init__(self, seed):
        scenario = Scenario(
            BeltFacts(width_mm=1200, first_number=51, last_number=58, number_spacing_m=15),
            (),
            speeds_m_s=((0, 2.5), (150, 2.5), (155, 0), (185, 0), (193, 2.5), (240, 2.5)),
            drifts_mm=((0, 0), (40, 25), (90, -30), (130, 0)),
            splice=Place(53, 6),
            seed=seed,
        )
        super().__init__(scenario, Pose(size=SIZE))
        self._rng, self._minute, self._lasting = np.random.default_rng(seed), None, list(self._texture._marks)

    def picture(self, time_s):
        if (minute := time_s // 60) != self._minute:
            self._minute, self._texture._marks = minute, self._lasting + [self._patch() for _ in range(25)]
            self._shadow = self._rng.uniform(0, 1, 4)
        picture, (start, slant, girth, depth) = super().picture(time_s), self._shadow
        # A railing's shadow creeps across, and now and then a cloud of dust thickens and clears.
        y = int(SIZE[1] * ((start + time_s / 200) % 1))
        shadow = cv2.line(
            np.full((90, 160, 3), 255, np.uint8),
            (0, y // 4),
            (160, int(y / 4 + 60 * slant - 30)),
            (int(215 - 80 * depth),) * 3,
            int(2 + 8 * girth),
            cv2.LINE_AA,
        )
        haze = 0.45 * max(0, np.sin(time_s / 17)) ** 8
        return cv2.convertScaleAbs(
            cv2.multiply(picture, cv2.resize(shadow, SIZE), scale=1 / 255), alpha=1 - haze, beta=130 * haze
        )

    def _patch(self):
        """Water or dust on the rubber."""
        rng, width = self._rng, int(log_uniform(self._rng, 20, 200))
        stain = harmless.stain(rng, width, int(width * log_uniform(rng, 0.8, 5)))
        band, left = np.ones((len(stain), TEXTURE_WIDTH), np.float32), rng.integers(TEXTURE_WIDTH - width)
        band[:, left : left + width] = stain
        return self.scenario.layout.place_at(rng.uniform(0, 120)), band
