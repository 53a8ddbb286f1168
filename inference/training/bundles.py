"""Writes a trained network as a bundle: ONNX to run, plain weights to train on from, and its card."""

import hashlib
import warnings
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import nn

from inference.errors import InputError
from inference.vision.runtime import CARD_FILE, NETWORK_FILE, WEIGHTS_FILE, ModelCard, read_card

_BOX_MAPS = 5


def write_bundle(network: nn.Module, card: ModelCard, folder: Path, to_run: nn.Module | None = None) -> ModelCard:
    """`to_run` is a faster form of the network, which cannot be trained on."""
    folder.mkdir(parents=True, exist_ok=True)
    to_run = to_run or network
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter, unlike the newer one, leaves no source paths in the file.
        torch.onnx.export(
            to_run.eval(),
            (torch.zeros(1, card.channels, *card.input_size[::-1]),),
            folder / NETWORK_FILE,
            input_names=["pictures"],
            output_names=["maps"],
            dynamic_axes={"pictures": {2: "rows", 3: "columns"}},
            opset_version=17,
            dynamo=False,
            do_constant_folding=not _is_packed(to_run),  # folding would unpack 8-bit weights again
        )
    if not _is_packed(network):
        # Only filters are halved: a normalisation's variance can exceed 16 bits.
        weights = {name: values.half() if values.ndim > 1 else values for name, values in network.state_dict().items()}
        (folder / WEIGHTS_FILE).write_bytes(save({name: values.contiguous() for name, values in weights.items()}))
    card = card.model_copy(update={"version": hashlib.sha256((folder / NETWORK_FILE).read_bytes()).hexdigest()[:10]})
    write_card(card, folder)
    return card


def _is_packed(network: nn.Module) -> bool:
    return any(values.dtype == torch.int8 for values in network.state_dict().values())


def write_card(card: ModelCard, folder: Path) -> None:
    (folder / CARD_FILE).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")


def load_weights(network: nn.Module, folder: Path, labels: tuple[str, ...] = ()) -> None:
    """A detector may have other `labels` than the bundle: those that they share keep their weights."""
    known = read_card(folder).labels
    try:
        weights = load_file(folder / WEIGHTS_FILE)
        for name in ("head.1.weight", "head.1.bias") if labels else ():
            maps = network.state_dict()[name].clone()
            maps[:_BOX_MAPS] = weights[name][:_BOX_MAPS]
            for label in set(labels) & set(known):
                maps[_BOX_MAPS + labels.index(label)] = weights[name][_BOX_MAPS + known.index(label)]
            weights[name] = maps
        network.load_state_dict(weights)
    except (OSError, RuntimeError, KeyError) as error:
        raise InputError(f"{folder} holds no {WEIGHTS_FILE} for this kind of model") from error
