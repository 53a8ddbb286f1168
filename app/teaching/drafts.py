"""Pictures that wait to be reviewed, with the labels that the system proposes."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from app.cameras.recording import open_recording
from app.reports.wording import term
from app.site import SiteFile
from app.storage.reader import LogReader
from app.storage.records import Finding
from app.storage.tables import State
from inference.datasets import BoxedPicture
from inference.errors import InputError
from inference.pictures import at_most, encode_picture, read_picture, turned
from inference.types import Array, Detection
from inference.vision.models import Models
from inference.vision.taught import TaughtFinder
from inference.words import tr

FROM_A_RECORDING = 50
_MOST_FINDINGS = 300
_KINDS = {"damage": ("damage",), "foreign": ("foreign",), "steel": ("steel",), "strip": ("steel",)}


@dataclass(frozen=True, eq=False)
class Draft:
    title: str
    load: Callable[[], tuple[Array, BoxedPicture]]
    key: object
    scene: str | None = None
    """That of the lesson it becomes, for a finding."""


def found_drafts(reader: LogReader, belt: str, model: str) -> list[Draft]:
    return [
        Draft(
            f"#{found.fault_id} {term(found.label)} · {term(found.state)}",
            partial(_load_finding, found),
            (found.fault_id, found.state),
            _scene(found),
        )
        for found in reader.findings(belt, _KINDS.get(model, ()), _MOST_FINDINGS)
    ]


def _scene(found: Finding) -> str:
    return f"fault {found.fault_id}"


def _load_finding(found: Finding) -> tuple[Array, BoxedPicture]:
    """What an operator marked false is offered with no box, which is how a model unlearns it."""
    boxes = [] if found.state == State.FALSE else [Detection(found.label, 1, found.box_xyxy)]
    return read_picture(found.file), replace(_boxed(boxes), scene=_scene(found))


class Proposer:
    """Labels frames with a site's present model. It serves one thread."""

    def __init__(self, site_file: SiteFile, model: str) -> None:
        self._site_file, self._model = site_file, model
        self._models: Models | None = None

    def draft(self, title: str, picture: Array, numbers: tuple[Detection, ...] = ()) -> Draft:
        """The picture waits compressed, since fifty frames would take a third of a gigabyte."""
        picture = picture if self._site_file.site.profile == "strip" or numbers else at_most(picture, 1920)
        return Draft(title, partial(self._propose, encode_picture(picture), numbers), object())

    def recording_drafts(self, path: Path) -> list[Draft]:
        """Evenly spread over a video or a folder."""
        drafts, last_s = [], -1.0
        with closing(open_recording(path, 25)) as source:
            source.open()
            for time_s in np.linspace(0, source.duration_s, FROM_A_RECORDING, endpoint=False):
                source.seek(time_s)
                if (frame := source.read()) and frame[1] > last_s:
                    last_s = frame[1]
                    drafts.append(
                        self.draft(
                            f"{source.name} {last_s:.2f} s", turned(frame[0], self._site_file.site.camera.turn_deg)
                        )
                    )
        if not drafts:
            raise InputError(tr("no frame could be read from {path}").format(path=path))
        return drafts

    def _propose(self, jpeg: bytes, numbers: tuple[Detection, ...]) -> tuple[Array, BoxedPicture]:
        picture, site_file = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)), self._site_file
        models = self._models = self._models or Models(**site_file.model_folders())
        if self._model == "digits":
            return picture, _boxed(list(numbers))
        if self._model != "edges":
            return picture, _boxed(models.find_boxes("steel" if self._model == "strip" else self._model, picture))
        edges = TaughtFinder(models.edges, site_file.site.taught, site_file.site_pictures.taught).find(picture)
        lines = np.array([(line.top, line.bottom) for line in (edges.left, edges.right)], np.float32) if edges else None
        return picture, replace(_boxed([]), lines=lines)


def _boxed(found: list[Detection]) -> BoxedPicture:
    boxes = np.array([seen.box_xyxy for seen in found], np.float32).reshape(-1, 4)
    return BoxedPicture(Path(), "", boxes, tuple(seen.label for seen in found))
