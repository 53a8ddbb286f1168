"""Model bundles, and the only module that touches OpenVINO."""

import sys
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import cv2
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
_SHAPES_KEPT = 18
"""A still picture is looked at in six, and each takes 0.4 s to compile."""


@dataclass(frozen=True)
class Compute:
    threads: int = 1
    gpu: bool = False
    """Used only if OpenVINO offers one."""

    @classmethod
    def shared_by(cls, jobs: int, gpu: bool) -> Compute:
        """An even share of the cores for each job."""
        return cls(min(4, max(1, cv2.getNumberOfCPUs() // jobs)), gpu)


ONE_CORE = Compute()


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


class Model:
    """One bundle, compiled for each picture size on first use. It serves one thread; cameras share the weights."""

    def __init__(self, folder: Path, compute: Compute = ONE_CORE) -> None:
        self.card = read_card(folder)
        self._session = lru_cache(_SHAPES_KEPT)(partial(_Session, folder / NETWORK_FILE, self.card, compute))

    def run(self, picture: Array) -> Array:
        """The network's maps, as (channels, rows, columns), for one 8-bit picture."""
        session = self._session(*picture.shape[:2])
        session.pixels[:] = picture.reshape(session.pixels.shape)
        session.request.infer(share_outputs=True)
        return session.maps.copy()


class _Session:
    def __init__(self, file: Path, card: ModelCard, compute: Compute, rows: int, columns: int) -> None:
        # Two threads that make OpenVINO's first numpy view at the same moment deadlock.
        with _PREPARING:
            key = file, card.version, compute, rows, columns
            self._compiled = _COMPILED.get(key) or _Compiled(file, (card.channels, rows, columns), compute)
            _COMPILED[key], self.request = self._compiled, self._compiled.network.create_infer_request()
            self.pixels: Array = self.request.get_input_tensor().data[0]
            self.maps: Array = self.request.get_output_tensor().data[0]


class _Compiled:
    def __init__(self, file: Path, shape: tuple[int, int, int], compute: Compute) -> None:
        try:
            network = _core().read_model(file)
        except RuntimeError as error:
            raise InputError(tr("{file} is not a readable ONNX file").format(file=file)) from error
        network.reshape([1, *shape])
        steps = PrePostProcessor(network)
        steps.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
        steps.input().model().set_layout(openvino.Layout("NCHW"))
        if compute.gpu and any(device.startswith("GPU") for device in _core().available_devices):
            self.network = _core().compile_model(steps.build(), "GPU")
        else:
            settings: dict[str, object] = {"INFERENCE_NUM_THREADS": compute.threads, "ENABLE_CPU_PINNING": False}
            # The layers that were spared 8 bits are those that bear rounding worst, so they are spared bf16 too.
            if any(layer.get_type_name() == "FakeQuantize" for layer in network.get_ops()):
                settings["INFERENCE_PRECISION_HINT"] = "f32"
            self.network = _core().compile_model(steps.build(), "CPU", settings)


_PREPARING = Lock()
_COMPILED: WeakValueDictionary[object, _Compiled] = WeakValueDictionary()


@cache
def _core() -> Any:
    return openvino.Core()


def sigmoid(odds: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def softmax(odds: Array) -> Array:
    """Over the first axis."""
    shares = np.exp(odds - odds.max(axis=0))
    return np.asarray(shares / shares.sum(axis=0))
