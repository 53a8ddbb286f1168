"""A log and its pictures in one ZIP file, and back. Both work while a station is writing."""

import re
import shutil
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zlib import error as ZlibError

from app.files import replacing, write_whole
from app.storage.database import LOG_FILE, DamagedLogError, check_soundness, connect, copy_log, stored_format, upgrade
from app.storage.recorder import RESTORED_FILE, FolderInUseError, Recorder
from inference.errors import InputError
from inference.progress import with_progress
from inference.words import tr

SITES_FOLDER = "restored-sites"
_PICTURE = re.compile(r"pictures/[0-9a-f]{2}/[0-9a-f]{32}\.jpg")
_SITE_PART = re.compile(rf"{SITES_FOLDER}(/[^./\\:][^/\\:]*)+")
_TAKE_UP_S = 15


def back_up(folder: Path, file: Path, site_parts: Mapping[str, bytes]) -> int:
    """`site_parts` are further files, by their names below the sites' folder. Returns the count of pictures."""
    if not stored_format(folder / LOG_FILE):
        raise InputError(tr("{folder} holds no log").format(folder=folder))
    if file.exists() and file.suffix.lower() != ".zip":
        raise InputError(tr("{file} exists and is not a backup; name a .zip file").format(file=file))
    with replacing(file) as stream, TemporaryDirectory(dir=file.parent) as scratch, ZipFile(stream, "w") as archive:
        copy, count = Path(scratch, LOG_FILE), 0
        copy_log(folder / LOG_FILE, copy)
        check_soundness(copy)
        upgrade(copy)
        with closing(connect(copy, "rw")) as connection:
            for table, column in ("passes", "picture"), ("faults", "frame"):
                rows = connection.execute(f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL").fetchall()
                for row_id, name in with_progress(rows):
                    try:
                        archive.writestr(name, (folder / name).read_bytes(), ZIP_STORED)
                        count += 1
                    except FileNotFoundError:
                        # The station has removed it since the copy was made.
                        connection.execute(f"UPDATE {table} SET {column} = NULL WHERE id = ?", (row_id,))
        archive.write(copy, LOG_FILE, ZIP_DEFLATED, 1)
        for name, content in site_parts.items():
            archive.writestr(f"{SITES_FOLDER}/{name}", content)
    return count


def restore(file: Path, folder: Path) -> None:
    """The log that was there is set aside, not overwritten."""
    is_demo = None
    with suppress(DamagedLogError):
        is_demo = _holds_demo(folder / LOG_FILE)
    try:
        with ZipFile(file) as archive:
            folder.mkdir(parents=True, exist_ok=True)
            if sum(part.file_size for part in archive.infolist()) > shutil.disk_usage(folder).free:
                raise InputError(tr("{folder} has too little free space for {file}").format(folder=folder, file=file))
            with TemporaryDirectory(dir=folder) as scratch:
                log = Path(archive.extract(LOG_FILE, scratch))
                if is_demo is not None and _holds_demo(log) not in (None, is_demo):
                    raise InputError(tr("the demo's log and a real belt's cannot take each other's place"))
                stored_format(log)
                check_soundness(log)
                upgrade(log)
                for name in with_progress(archive.namelist(), "file"):
                    if _PICTURE.fullmatch(name) or _SITE_PART.fullmatch(name):
                        write_whole(folder / name, archive.read(name), durable=False)
                log.replace(folder / RESTORED_FILE)
    except (BadZipFile, KeyError, ZlibError) as error:
        raise InputError(tr("{file} is not a whole Beltwatch backup").format(file=file)) from error
    _hand_over(folder)


def _holds_demo(file: Path) -> bool | None:
    if not stored_format(file):
        return None
    check_soundness(file)
    with closing(connect(file, "ro")) as connection:
        row = connection.execute("SELECT demo FROM belts").fetchone()
    return row and bool(row[0])


def _hand_over(folder: Path) -> None:
    """Only the folder's writer may swap the log: a running station, or else this program."""
    deadline_s = time.monotonic() + _TAKE_UP_S
    while (folder / RESTORED_FILE).exists():
        with suppress(FolderInUseError):
            Recorder(folder).close()
        if time.monotonic() > deadline_s:
            raise InputError(
                tr(
                    "the Beltwatch that writes to {folder} does not answer; the backup is taken up when it restarts"
                ).format(folder=folder)
            )
        time.sleep(0.1)
