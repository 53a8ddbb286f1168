"""The one training loop: it runs for a given time, and resumes from its checkpoint."""

import json
import math
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from inference.errors import InputError
from inference.evaluation.comparison import PROGRESS_FILE
from inference.progress import tqdm
from inference.training.tasks.task import Task

_CHECKPOINT_EVERY_S, _REPORT_EVERY_S = 15, 2
# Pretrained features carry over to new scenes, so they are changed gently.
_BACKBONE_RATE_SHARE = 0.35


@dataclass
class Progress:
    seconds: float = 0.0
    pictures: int = 0


def fit(
    task: Task,
    network: nn.Module,
    minutes: float,
    checkpoint: Path,
    seed: int,
    backbone_share: float = _BACKBONE_RATE_SHARE,
) -> Progress:
    """Trains in place until `minutes` have been spent, counting those in the checkpoint."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_flush_denormal(True)  # vanishing gradients otherwise slow a CPU severalfold
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    averaging = get_ema_multi_avg_fn(0.98)  # type: ignore[no-untyped-call]
    average = AveragedModel(network, multi_avg_fn=averaging, use_buffers=True)
    optimiser = torch.optim.AdamW(_parameter_groups(network, backbone_share), weight_decay=0.05, fused=True)
    parts: dict[str, nn.Module | torch.optim.Optimizer] = {
        "network": network,
        "average": average,
        "optimiser": optimiser,
    }
    progress = Progress()
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        progress = Progress(**saved["progress"])
        try:
            for name, part in parts.items():
                part.load_state_dict(saved[name])
        except (RuntimeError, ValueError) as error:
            raise InputError(
                f"{checkpoint} is from a run with another model or other classes; train into a new folder"
            ) from error

    rng = np.random.default_rng([seed, progress.pictures])
    half_precision = has_fast_half_precision(device)
    started, saved_s, recent_loss = time.monotonic() - progress.seconds, progress.seconds, 0.0
    reported_s = float("-inf")
    with tqdm(total=round(60 * minutes), initial=round(progress.seconds), unit="s", mininterval=5) as bar:
        while progress.seconds < 60 * minutes:
            for group in optimiser.param_groups:
                group["lr"] = task.learning_rate * group["share"] * _schedule(progress.seconds / 60 / minutes)
            pictures, *targets = _batch(task, rng, device)
            with torch.autocast(device.type, torch.bfloat16, enabled=half_precision):
                outputs = network(pictures.permute(0, 3, 1, 2).float())
            loss = task.loss(outputs.float(), targets)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
            optimiser.step()
            progress = Progress(time.monotonic() - started, progress.pictures + len(pictures))
            if progress.pictures // len(pictures) % 8 == 0:
                average.update_parameters(network)
            recent_loss += (0.02 if recent_loss else 1) * (loss.item() - recent_loss)
            if progress.seconds - reported_s > _REPORT_EVERY_S:
                reported_s = progress.seconds
                with checkpoint.with_name(PROGRESS_FILE).open("a") as curve:
                    curve.write(json.dumps([round(reported_s, 1), 60 * minutes, round(recent_loss, 4)]) + "\n")
            bar.set_postfix(loss=f"{recent_loss:.3f}", pictures=progress.pictures, refresh=False)
            bar.update(round(min(progress.seconds, 60 * minutes)) - bar.n)
            if progress.seconds - saved_s > _CHECKPOINT_EVERY_S or progress.seconds >= 60 * minutes:
                saved_s, draft = progress.seconds, checkpoint.with_suffix(".part")
                torch.save(
                    {"progress": vars(progress)} | {name: part.state_dict() for name, part in parts.items()}, draft
                )
                draft.replace(checkpoint)
    # A short run ends before its running average has forgotten the start.
    if average.n_averaged > 300:
        network.load_state_dict(average.module.state_dict())
    network.cpu().eval()
    return progress


def has_fast_half_precision(device: torch.device) -> bool:
    return device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()


def _schedule(done: float) -> float:
    return min(1.0, 0.05 + done / 0.03) * (0.01 + 0.495 * (1 + math.cos(math.pi * done)))


def _parameter_groups(network: nn.Module, backbone_share: float) -> list[dict[str, object]]:
    return [
        {"params": [weights], "share": backbone_share if name.startswith("backbone") else 1.0}
        | ({"weight_decay": 0.0} if weights.ndim == 1 else {})
        for name, weights in network.named_parameters()
    ]


def _batch(task: Task, rng: np.random.Generator, device: torch.device) -> list[Tensor]:
    return [torch.from_numpy(np.stack(column)).to(device) for column in zip(*task.batch(rng), strict=True)]
