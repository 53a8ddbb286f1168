"""Model bundles, and the only module that touches OpenVINO."""

import sys
from collections import OrderedDict
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from inference.errors import InputError
from inference.types import Array
from inference.words import tr

# Importing OpenVINO's converter sends a telemetry event. ONNX files load without it.
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]

import openvino  # noqa: E402
from openvino.preprocess import PrePostProcessor  # noqa: E402

CARD_FILE = "model.json"
NETWORK_FILE = "model.onnx"
WEIGHTS_FILE = "weights.safetensors"
BUNDLE_FILES = (NETWORK_FILE, WEIGHTS_FILE, CARD_FILE)
BUNDLE_FORMAT = 2
_SHAPES_KEPT = 4


class ModelCard(BaseModel, frozen=True):
    """What a bundle says of its network, which takes 8-bit BGR or grey pixels as they are."""

    format: int = BUNDLE_FORMAT
    name: str
    version: str = ""
    """The start of the network file's SHA-256."""
    labels: tuple[str, ...] = ()
    channels: int = 3
    input_size: tuple[int, int]
    """Width and height. A detector keeps this area and the picture's own proportions."""
    threshold: float
    side_margin_px: float = 0
    """A detector adds this to each distance to a side, so that a cell can speak for a tiny box beside it."""
    opinion_floor: float = 0
    """A site's damage model counts the second opinion as at least this."""
    pictures_seen: int = 0
    figures: dict[str, float] = {}


def read_card(folder: Path) -> ModelCard:
    try:
        card = ModelCard.model_validate_json((folder / CARD_FILE).read_bytes())
    except (OSError, ValidationError) as error:
        raise InputError(
            tr("{folder} is not a model bundle: it needs a valid {card_file}").format(
                folder=folder, card_file=CARD_FILE
            )
        ) from error
    if card.format > BUNDLE_FORMAT:
        raise InputError(tr("the model in {folder} needs a newer Beltwatch").format(folder=folder))
    return card


@cache
def _core() -> Any:
    return openvino.Core()


class Model:
    """One bundle, compiled for each picture size on first use. It serves one thread."""

    def __init__(self, folder: Path) -> None:
        self.card = read_card(folder)
        self._file = folder / NETWORK_FILE
        self._requests: OrderedDict[tuple[int, ...], Any] = OrderedDict()

    def run(self, picture: Array) -> Array:
        """The network's maps, as (channels, rows, columns), for one 8-bit picture."""
        batch = np.ascontiguousarray(picture).reshape(1, *picture.shape[:2], self.card.channels)
        if batch.shape not in self._requests:
            self._requests[batch.shape] = self._compile(batch.shape)
            if len(self._requests) > _SHAPES_KEPT:
                self._requests.popitem(last=False)
        self._requests.move_to_end(batch.shape)
        maps: Array = self._requests[batch.shape].infer([batch], share_inputs=True)[0][0]
        return maps

    def _compile(self, shape: tuple[int, ...]) -> Any:
        try:
            network = _core().read_model(self._file)
        except RuntimeError as error:
            raise InputError(tr("{file} is not a readable ONNX file").format(file=self._file)) from error
        network.reshape([1, shape[3], shape[1], shape[2]])
        steps = PrePostProcessor(network)
        steps.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
        steps.input().model().set_layout(openvino.Layout("NCHW"))
        # Cameras and decoding run side by side, which uses the cores better than splitting one small network.
        settings = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
        return _core().compile_model(steps.build(), "CPU", settings).create_infer_request()


def sigmoid(odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def softmax(odds: Array) -> Array:
    """Over the first axis."""
    shares = np.exp(odds - odds.max(axis=0))
    return np.asarray(shares / shares.sum(axis=0))
