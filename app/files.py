"""Files that people edit, and where the program keeps its own."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes
from platformdirs import user_data_path

from inference.errors import InputError
from inference.words import tr


def home() -> Path:
    return user_data_path("beltwatch", appauthor=False)


def read_text(file: Path, largest_mb: int = 2) -> str:
    try:
        if file.stat().st_size > largest_mb * 1_000_000:
            raise InputError(
                tr("{file} is larger than {largest_mb} MB, the limit for such a file").format(
                    file=file, largest_mb=largest_mb
                )
            )
        readings = from_bytes(file.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252", "gb18030"], threshold=1)
    except OSError as error:
        raise InputError(tr("{file} cannot be read: {cause}").format(file=file, cause=error.strerror)) from error
    # Accented UTF-8 also reads as Chinese, but other encodings hardly ever pass for UTF-8.
    text = next((reading for reading in readings if reading.encoding == "utf_8"), readings.best())
    if text is None:
        raise InputError(tr("{file} is not a text file").format(file=file))
    return str(text)


@contextmanager
def replacing(file: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """After a crash or a full disk, the file is either the old one or the new one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(file.name + ".part")
    try:
        with draft.open("wb") as stream:
            if file.exists():
                draft.chmod(file.stat().st_mode)  # a site file may hold a camera's password
            yield stream
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(file: Path, content: bytes, durable: bool = True) -> None:
    with replacing(file, durable) as stream:
        stream.write(content)


def file_name_for(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name).strip("-") or "-"
