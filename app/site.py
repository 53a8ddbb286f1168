"""The site file: the settings of one camera on one conveyor."""

import hashlib
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, get_args

import tomlkit
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from tomlkit.exceptions import TOMLKitError

from app.files import read_text, write_whole
from app.numbers_table import read_numbers_table
from inference.errors import InputError
from inference.pictures import encode_picture, read_picture
from inference.settings import BeltFacts, Mounting, Section, Settings, SitePictures
from inference.types import Array

_WORD_KEYS = ("direction", "face", "trigger")


class Camera(Mounting):
    source: str | None = None
    folder_frames_per_s: float = Field(default=25.0, gt=0, le=10_000)


class Belt(BeltFacts):
    model_config = ConfigDict(from_attributes=True)

    numbers_file: str | None = None


class BaslerSettings(Section):
    """Whatever is None stays as the camera, or its .pfs file, has it."""

    features_file: str | None = None
    pixel_format: str | None = None
    region: tuple[int, int, int, int] | None = None
    exposure_us: float | None = Field(default=None, gt=0)
    gain_db: float | None = None
    frames_per_s: float | None = Field(default=None, gt=0)
    trigger: Literal["off", "line1", "line2", "line3", "line4"] | None = None
    line_rate_hz: float | None = Field(default=None, gt=0)
    packet_size: int | None = Field(default=None, ge=220, le=16_404)
    packet_delay: int | None = Field(default=None, ge=0)


class ModelFolders(Section):
    edges: str | None = None
    damage: str | None = None
    opinion: str | None = None
    digits: str | None = None


class Site(Settings):
    name: str | None = Field(default=None, min_length=1, max_length=80)
    camera: Camera = Camera()
    belt: Belt = Belt()
    basler: BaslerSettings = BaslerSettings()
    models: ModelFolders = ModelFolders()


@dataclass(frozen=True)
class SiteFile:
    """A site and the pictures it names. Changes make a new one, and reach the disk only through `save`."""

    site: Site = field(default_factory=Site)
    path: Path | None = None
    pictures: Mapping[str, Array] = field(default_factory=dict, compare=False)

    @classmethod
    def load(cls, path: Path) -> "SiteFile":
        site = _validated(_lower_keys(_document(path).unwrap()), f"{path}: ")
        loaded = cls(site, path, {name: read_picture(path.parent / name) for name in _picture_names(site)})
        if not site.belt.numbers_file:
            return loaded
        if site.belt.numbers:
            raise InputError(f"{path}: give belt.numbers or belt.numbers_file, not both")
        return loaded.changed(belt={"numbers": read_numbers_table(loaded.resolve(site.belt.numbers_file))})

    @property
    def name(self) -> str:
        return self.site.name or (self.path.stem if self.path else "belt")

    @property
    def site_pictures(self) -> SitePictures:
        calibration = self.site.calibration
        return SitePictures(
            self.pictures[calibration.picture] if calibration else None,
            [self.pictures[lesson.picture] for lesson in self.site.taught],
        )

    def resolve(self, name: str) -> Path:
        """Paths in a site file count from its folder."""
        return (self.path.parent if self.path else Path()) / name

    def model_folders(self) -> dict[str, Path]:
        return {model: self.resolve(folder) for model, folder in self.site.models if folder}

    def changed(self, **sections: Any) -> "SiteFile":
        """A dict changes some of a section's keys; anything else replaces the section."""
        values = self.site.model_dump()
        for name, change in sections.items():
            values[name] = (values[name] or {}) | change if isinstance(change, dict) else change
        return replace(self, site=_validated(values, ""))

    def with_picture(self, purpose: str, picture: Array) -> tuple["SiteFile", str]:
        """Also gives the picture's name. It depends on the content, so no earlier picture is overwritten."""
        name = f"site-pictures/{purpose}-{hashlib.sha256(picture.tobytes()).hexdigest()[:10]}.png"
        return replace(self, pictures={**self.pictures, name: picture}), name

    def save(self) -> None:
        """Writes only the keys that differ, so a person's comments and layout stay."""
        if self.path is None:
            raise InputError("this site has no file yet")
        document = _document(self.path) if self.path.exists() else tomlkit.document()
        values, belt = self.site.model_dump(mode="json"), self.site.belt
        if belt.numbers_file:
            # A table that no longer matches its spreadsheet is written out instead.
            values["belt"][
                "numbers" if belt.numbers == read_numbers_table(self.resolve(belt.numbers_file)) else "numbers_file"
            ] = None
        _merge(document, values, Site().model_dump(mode="json"))
        try:
            for name in _picture_names(self.site):
                if not self.resolve(name).exists():
                    write_whole(self.resolve(name), encode_picture(self.pictures[name], ".png"))
            write_whole(self.path, tomlkit.dumps(document).encode())
        except OSError as error:
            raise InputError(f"{self.path} cannot be saved: {error.strerror}") from error


def _picture_names(site: Site) -> list[str]:
    return [part.picture for part in (site.calibration, *site.taught) if part]


def _document(path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse("\n".join(read_text(path).splitlines()) + "\n")
    except (TOMLKitError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error


def _lower_keys(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        lowered = {name.lower(): _lower_keys(part, name.lower()) for name, part in value.items()}
        if len(lowered) < len(value):
            raise InputError(f"the site file gives a key of [{key}] twice, in different letter case")
        return lowered
    if isinstance(value, list):
        return [_lower_keys(part) for part in value]
    return value.lower() if isinstance(value, str) and key in _WORD_KEYS else value


def _validated(values: dict[str, Any], prefix: str) -> Site:
    try:
        return Site.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            known = _keys(Site)
            guesses = [name for name in known if name.endswith(f".{problem['loc'][-1]}")] or get_close_matches(
                key, known, 1
            )
            raise InputError(
                f"{prefix}unknown key {key}" + (f"; did you mean {guesses[0]}?" if guesses else "")
            ) from None
        # The value is left out, since it might be an address with a password.
        raise InputError(f"{prefix}{key + ': ' if key else ''}{problem['msg'].removeprefix('Value error, ')}") from None


def _keys(model: type[BaseModel]) -> list[str]:
    keys = []
    for name, info in model.model_fields.items():
        sections = [
            kind
            for kind in (info.annotation, *get_args(info.annotation))
            if isinstance(kind, type) and issubclass(kind, Section)
        ]
        keys += [name, *(f"{name}.{key}" for section in sections for key in _keys(section))]
    return keys


def _merge(table: MutableMapping[str, Any], values: dict[str, Any], defaults: dict[str, Any]) -> None:
    spellings = {name.lower(): name for name in table}
    for key, value in values.items():
        name = spellings.get(key, key)
        if value is None or value == []:
            table.pop(name, None)
        elif name not in table and value == defaults.get(key):
            continue
        elif isinstance(value, dict):
            if name not in table:
                table[name] = tomlkit.table()
            _merge(table[name], value, defaults.get(key) or {})
        elif name not in table or _lower_keys(table[name], key) != value:
            is_long = isinstance(value, list) and isinstance(value[0], list) and len(value) > 2
            table[name] = tomlkit.array(str(value)).multiline(True) if is_long else value
