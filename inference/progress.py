"""Progress on a terminal, for work that turns out to be long."""

from collections.abc import Iterable

from tqdm import tqdm


def with_progress[T](items: Iterable[T], unit: str = "picture") -> Iterable[T]:
    return tqdm(items, unit=unit, delay=2, leave=False, disable=None)
