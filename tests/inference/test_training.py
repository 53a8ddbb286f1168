import itertools
from types import SimpleNamespace

import numpy as np
import pytest

from inference.vision.runtime import Model, read_card, sigmoid
from resources import MODELS
from tests.support import beltwatch

torch = pytest.importorskip("torch", reason="the train extra is not installed")

from inference.training.bundles import load_weights, write_bundle  # noqa: E402
from inference.training.networks import (  # noqa: E402
    DigitNetwork,
    FixedDepthwise,
    TileNetwork,
    detector_network,
    edge_network,
)


@pytest.mark.parametrize("name", ["edges", "damage", "digits", "foreign", "steel", "strip"])
def test_the_shipped_and_a_fresh_export_agree_with_torch(name, conveyor, tmp_path):
    card = read_card(MODELS / name)
    others = {"edges": edge_network(False), "digits": DigitNetwork(), "strip": TileNetwork()}
    network = detector_network(len(card.labels), False) if card.labels else others[name]
    load_weights(network, MODELS / name)
    write_bundle(network, card, tmp_path)
    picture = conveyor.picture(4.6)[::2, ::3][:352, :416]
    if card.channels == 1:
        picture = conveyor.picture(0.1)[372:436:2, 340:532:2, :1] if name == "digits" else picture[:320, 192:256, :1]
    with torch.no_grad():
        expected = network.eval()(torch.from_numpy(picture.copy()).permute(2, 0, 1)[None].float())[0].numpy()
    for folder in (MODELS / name, tmp_path):
        # OpenVINO computes in bf16 where the processor can, and the shipped detectors are in 8 bits.
        assert np.abs(Model(folder).run(picture) - expected).mean() < (0.08 if card.labels else 0.03) * expected.std()


def test_a_detector_in_8_bits_finds_what_it_found_before(conveyor, tmp_path):
    from inference.training.quantising import quantised

    pictures = [conveyor.picture(time_s)[208:720:2, 384:896:2].copy() for time_s in np.arange(0.2, 6, 0.4)]
    card = read_card(MODELS / "damage")
    load_weights(network := detector_network(len(card.labels), False), MODELS / "damage")
    task = SimpleNamespace(batch=lambda _: [(picture,) for picture in pictures[::2]])
    write_bundle(network, card, tmp_path, quantised(network, task))
    with torch.no_grad():
        heats = network.eval()(torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2).float())[:, 0].sigmoid()
    model = Model(tmp_path)
    assert heats.max() > 0.5
    assert np.abs([sigmoid(model.run(picture)[0]) for picture in pictures] - heats.numpy()).max() < 0.12
    assert (tmp_path / "model.onnx").stat().st_size < (tmp_path / "weights.safetensors").stat().st_size


def test_the_opinion_in_8_bits_agrees_with_torch_on_crops_and_whole_pictures(conveyor, tmp_path):
    from inference.training.opinion import LargeDetector, OpinionNetwork

    torch.manual_seed(0)
    network = OpinionNetwork(LargeDetector(pretrained=False)).eval()
    pictures = [conveyor.picture(4.6)[300 : 300 + side, 500 : 500 + side].copy() for side in (128, 256)]
    with torch.no_grad():
        # Untrained maps are all but flat, which would hide any mistake.
        network.detector.head[-1].weight *= 1000
        expected = [network(torch.from_numpy(picture).permute(2, 0, 1)[None].float())[0] for picture in pictures]
    network.pack()
    write_bundle(network, read_card(MODELS / "opinion"), tmp_path)
    for picture, maps in zip(pictures, expected, strict=True):
        assert np.abs(Model(tmp_path).run(picture) - maps.numpy()).mean() < 0.2 * maps[:-1].std((1, 2)).mean()


def test_bundles_hold_no_pickle_and_fit_the_size_limit():
    files = [file for file in MODELS.rglob("*") if file.is_file()]
    assert {file.suffix for file in files} == {".json", ".onnx", ".safetensors"}
    assert sum(file.stat().st_size for file in files) < 70e6


@pytest.mark.parametrize("stride", [1, 2])
def test_the_fast_depthwise_gradient_is_torchs_own(stride):
    layer = torch.nn.Conv2d(4, 4, 5, stride, 2, groups=4, bias=False)
    features = torch.randn(2, 4, 8, 12, requires_grad=True)
    slow, fast = (
        torch.autograd.grad(run(features).square().sum(), features)[0] for run in (layer, FixedDepthwise(layer))
    )
    assert torch.allclose(slow, fast, atol=1e-4)


@pytest.mark.parametrize("name", ["edges", "digits", "strip"])
def test_train_writes_a_measured_bundle(name, data, tmp_path):
    done = beltwatch("train", name, data, "--out", tmp_path, "--minutes", 0.03, "--from", MODELS / name)
    card, shipped = read_card(tmp_path), read_card(MODELS / name)
    assert done.returncode == 0
    assert card.pictures_seen > shipped.pictures_seen
    assert card.version != shipped.version
    assert card.figures.keys() == shipped.figures.keys()


def test_a_checkpoint_is_resumed_and_the_detector_learns(data, tmp_path, monkeypatch):
    from inference.training.fitting import fit
    from inference.training.recipes import TASKS

    # A step takes one second, so a busy machine trains as far as a free one.
    monkeypatch.setattr("inference.training.fitting.time", SimpleNamespace(monotonic=itertools.count().__next__))
    torch.manual_seed(0)
    task = TASKS["damage"](data)
    batch = task.batch(np.random.default_rng(1))[:3]
    task.batch = lambda _: batch
    pictures, *targets = (torch.from_numpy(np.stack(column)) for column in zip(*batch, strict=True))

    def loss(network):
        return task.loss(network.train()(pictures.permute(0, 3, 1, 2).float()), targets).item()

    first, second = task.network(False), task.network(False)
    untrained = loss(first)
    progress = fit(task, first, 0.4, tmp_path / "checkpoint.pt", 0)
    assert fit(task, second, 0.4, tmp_path / "checkpoint.pt", 0) == progress
    assert loss(second) == pytest.approx(loss(first))
    assert loss(second) < 0.9 * untrained
