"""Files that people edit, and where the program keeps its own."""

import os
from pathlib import Path

from charset_normalizer import from_bytes
from platformdirs import user_data_path

from inference.errors import InputError

_LARGEST_TEXT_BYTES = 2_000_000


def home() -> Path:
    return user_data_path("beltwatch", appauthor=False)


def read_text(file: Path) -> str:
    try:
        if file.stat().st_size > _LARGEST_TEXT_BYTES:
            raise InputError(
                f"{file} is larger than {_LARGEST_TEXT_BYTES // 1_000_000} MB, so it is not a settings file"
            )
        text = from_bytes(file.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252", "gb18030"], threshold=1).best()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}") from error
    if text is None:
        raise InputError(f"{file} is not a text file")
    return str(text)


def write_whole(file: Path, content: bytes) -> None:
    """After a crash or a full disk, the file is either the old one or the new one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(file.name + ".part")
    try:
        with draft.open("wb") as stream:
            if file.exists():
                draft.chmod(file.stat().st_mode)  # a site file may hold a camera's password
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
