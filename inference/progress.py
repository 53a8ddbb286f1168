"""Progress on a terminal, for work that turns out to be long."""

import threading
from collections.abc import Iterable

from tqdm import tqdm as tqdm

# Its own lock starts a helper process, which in the offline bundle would be Beltwatch again.
tqdm.set_lock(threading.RLock())


def with_progress[T](items: Iterable[T], unit: str = "picture") -> Iterable[T]:
    return tqdm(items, unit=unit, delay=2, leave=False, disable=None)
