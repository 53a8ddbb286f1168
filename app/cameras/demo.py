"""The rendered conveyor, empty or loaded, and the rendered strip line, as cameras."""

import time
from dataclasses import replace
from typing import Any

from inference.errors import InputError
from inference.simulation import strip_line
from inference.simulation.belt import demo_scenario, loaded_scenario
from inference.simulation.conveyor import Conveyor
from inference.simulation.pose import Pose
from inference.types import Array
from inference.words import tr

DEMO, LOADED_DEMO, STRIP_DEMO = DEMOS = "demo", "demo:loaded", "demo:strip"


class DemoCamera:
    is_live = True
    is_rendered = True

    def __init__(self, word: str = DEMO) -> None:
        if word not in DEMOS:
            raise InputError(tr("there is no {word}; the demos are {demos}").format(word=word, demos=", ".join(DEMOS)))
        self.word, self.name = word, word.replace(DEMO, "DEMO").replace(":", " ")
        self.pose = Pose(height=1.4, pitch_deg=60) if word == LOADED_DEMO else Pose()
        """Where the camera is wanted. It glides there, as it would in a hand."""
        self._scenario = loaded_scenario() if word == LOADED_DEMO else demo_scenario()
        self._frames_per_s = strip_line.FRAMES_PER_S if word == STRIP_DEMO else 25
        self._scene: Conveyor | strip_line.StripLine | None = None
        self._index = 0
        self._due_s = 0.0

    @property
    def facts(self) -> dict[str, Any]:
        """What an installer would put in its site file."""
        if self.word == STRIP_DEMO:
            return {"profile": "strip", "strip": {"mm_per_px": strip_line.MM_PER_PX}}
        foreign = {"enabled": True, "discharge_m": 40} if self.word == LOADED_DEMO else {}
        return {"belt": self._scenario.facts.model_dump(), "foreign": foreign}

    def open(self) -> None:
        self._due_s = time.monotonic()

    def read(self) -> tuple[Array, float]:
        scene = self._scene = self._scene or (
            strip_line.StripLine() if self.word == STRIP_DEMO else Conveyor(self._scenario, self.pose)
        )
        if isinstance(scene, Conveyor):
            scene.pose = scene.pose.towards(self.pose)
        time_s = self._index / self._frames_per_s
        picture = scene.picture(time_s)
        # On a busy machine the demo's world slows down, rather than skip.
        self._index, self._due_s = self._index + 1, max(self._due_s + 1 / self._frames_per_s, time.monotonic() - 0.2)
        time.sleep(max(0.0, self._due_s - time.monotonic()))
        return picture, time_s

    def nudge(self, aside: float = 0, turn_deg: float = 0, roll_deg: float = 0) -> None:
        pose = self.pose
        self.pose = replace(
            pose,
            aside=max(-0.3, min(0.3, pose.aside + aside)),
            turn_deg=max(-14, min(14, pose.turn_deg + turn_deg)),
            roll_deg=max(-14, min(14, pose.roll_deg + roll_deg)),
        )

    def close(self) -> None:
        pass
