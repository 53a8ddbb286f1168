"""Brings a task's batches to the fitting loop."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from inference.training.tasks.task import Task


class _Batches(IterableDataset[list[Tensor]]):
    def __init__(self, task: Task, seed: list[int]) -> None:
        self._task, self._seed = task, seed

    def __iter__(self) -> Iterator[list[Tensor]]:
        if worker := get_worker_info():
            cv2.setNumThreads(0)  # a forked process has lost its parent's threads
        rng = np.random.default_rng([*self._seed, worker.id if worker else 0])
        while True:
            yield [torch.from_numpy(np.stack(column)) for column in zip(*self._task.batch(rng), strict=True)]


def batches(task: Task, seed: list[int], workers: int) -> Iterator[list[Tensor]]:
    """Without end: pictures, then targets. With no `workers`, this process draws them."""
    return iter(DataLoader(_Batches(task, seed), batch_size=None, num_workers=workers))
