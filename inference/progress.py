"""Progress on a terminal, for work that turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_progress(items: Iterable[T], unit: str = "picture") -> Iterable[T]:
    return tqdm(items, unit=unit, delay=2, leave=False, disable=None)
