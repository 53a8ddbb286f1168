"""What every source of frames can do."""

from pathlib import Path
from typing import Protocol, runtime_checkable

from inference.errors import InputError
from inference.types import Array


class CameraError(InputError):
    """A live camera is absent or has stopped sending."""


class Source(Protocol):
    """Opened, read and closed by one thread. A live one is opened again after a CameraError."""

    name: str
    """Safe to show and to log."""
    is_live: bool

    def open(self) -> None: ...

    def read(self) -> tuple[Array, float] | None:
        """An 8-bit BGR picture and its time in seconds, for a recording from its start; None at the end."""

    def close(self) -> None: ...


@runtime_checkable
class Seekable(Protocol):
    duration_s: float

    def seek(self, time_s: float) -> None: ...


@runtime_checkable
class Skippable(Protocol):
    def skip(self) -> None:
        """Passes over a frame for less than it costs to read it."""


@runtime_checkable
class Adjustable(Protocol):
    """A camera whose own settings can be read and saved."""

    exposure_us: float | None
    failed_grabs: int

    def save_features(self, file: Path) -> None: ...


@runtime_checkable
class Rendered(Protocol):
    is_rendered: bool


def is_replay(source: Source) -> bool:
    """Whether its pictures show something other than a real belt as it is now."""
    return not source.is_live or isinstance(source, Rendered)
