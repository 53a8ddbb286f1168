"""Checks a PC and its sites, and packs what a helper would ask for."""

import ctypes
import io
import os
import platform
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from app.cameras.choice import make_source
from app.program_log import program_log
from app.site import SiteFile
from app.site_keys import ModelFolders
from app.storage.database import LOG_FILE, check_soundness, stored_format
from inference.errors import InputError
from inference.pipeline import Pipeline
from inference.settings import Settings
from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.types import Frame
from inference.vision.models import Models
lazy from app.cameras.basler import driver_version

_LIBRARIES = ("beltwatch", "openvino", "opencv-python-headless", "numpy", "PySide6-Essentials", "pypylon", "SQLAlchemy")


def checks(sites: Sequence[Path], folder: Path) -> Iterator[tuple[bool, str]]:
    """Only the cameras that the sites name are contacted."""
    probes: list[tuple[str, Callable[[], str]]] = [
        ("system", _system),
        ("display", _display),
        ("models", lambda: _models(SiteFile())),
        ("data folder", partial(_data_folder, folder)),
        ("Basler driver", _basler),
        *((f"site {path}", partial(_site, path)) for path in sites),
        ("speed", _speed),
    ]
    for name, probe in probes:
        try:
            yield True, f"{name}: {probe()}"
        except (InputError, OSError, ImportError) as error:
            yield False, f"{name}: {error}"


def support_bundle(report: Sequence[str], sites: Sequence[Path]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("report.txt", "\n".join(report) + "\n")
        for count, path in enumerate(sites, 1):
            # One that cannot be parsed cannot be rid of its passwords either.
            with suppress(InputError):
                archive.writestr(f"site-{count}.toml", SiteFile.load(path).exported()["site.toml"])
        for file in program_log().parent.glob("*.log*"):
            archive.write(file, f"messages/{file.name}")
    return content.getvalue()


def _system() -> str:
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    return f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}, {versions}"


def _display() -> str:
    if sys.platform != "linux":
        return "Qt needs nothing further here"
    spec = find_spec("PySide6")
    if not spec or not spec.submodule_search_locations:
        raise InputError("PySide6 is not installed")
    try:
        ctypes.CDLL(str(Path(spec.submodule_search_locations[0], "Qt/plugins/platforms/libqxcb.so")))
    except OSError as error:
        raise InputError(f"the window needs a system library, which docs/installer.md lists: {error}") from error
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return "Qt's libraries load; " + (f"the display is {display}" if display else "with no display, use --headless")


def _models(site_file: SiteFile) -> str:
    models, names = Models(**site_file.model_folders()), site_file.model_folders() or ModelFolders.model_fields
    for model in map(models.bundle, names):
        model.run(np.zeros((*model.card.input_size[::-1], model.card.channels), np.uint8))
    return ", ".join(f"{name} {models.bundle(name).card.version}" for name in names)


def _data_folder(folder: Path) -> str:
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    TemporaryFile(dir=existing).close()
    if version := stored_format(folder / LOG_FILE):
        check_soundness(folder / LOG_FILE)
    free_gb = shutil.disk_usage(existing).free / 1e9
    if free_gb < 1:
        raise InputError(f"{folder} has only {free_gb:.2f} GB free")
    return f"{folder}, {free_gb:.0f} GB free, " + (f"a sound log of format {version}" if version else "no log yet")


def _basler() -> str:
    return f"pylon {driver_version()}"


def _site(path: Path) -> str:
    site_file = SiteFile.load(path)
    own = f"; its models run: {_models(site_file)}" if site_file.model_folders() else ""
    if not (word := site_file.site.camera.source):
        return f"it names no camera{own}"
    with closing(make_source(word, site_file)) as source:
        source.open()
        if not (frame := source.read()):
            raise InputError(f"{source.name} has no picture")
    return f"{source.name} sends {frame[0].shape[1]} by {len(frame[0])} pixels{own}"


def _speed() -> str:
    scenario = demo_scenario()
    conveyor, pipeline, spent_s = Conveyor(scenario), Pipeline(Models(), Settings(belt=scenario.facts)), []
    for index in range(75):
        frame, started_s = Frame(conveyor.picture(index / 25), index, index / 25), time.perf_counter()
        pipeline.process(frame)
        spent_s.append(time.perf_counter() - started_s)
    rate = 1 / np.mean(spent_s[35:])  # the first ones include compiling
    if rate < 25:
        raise InputError(f"{rate:.0f} frames/s is too slow for one camera at 25")
    return f"{rate:.0f} frames/s on one core for the rendered 720p belt, without decoding"
