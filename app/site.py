"""The site file: the settings of one camera on one conveyor."""

import hashlib
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from app.addresses import shown_address
from app.files import read_text, write_whole
from app.numbers_table import read_numbers_table
from app.site_keys import Site, validated_site
from inference.errors import InputError
from inference.pictures import encode_picture, read_picture
from inference.settings import SitePictures
from inference.types import Array
from inference.words import tr

_WORD_KEYS = ("direction", "face", "trigger", "profile")


@dataclass(frozen=True)
class SiteFile:
    """A site and the pictures it names. Changes make a new one, and reach the disk only through `save`."""

    site: Site = field(default_factory=Site)
    path: Path | None = None
    pictures: Mapping[str, Array] = field(default_factory=dict, compare=False)

    @classmethod
    def load(cls, path: Path) -> SiteFile:
        site = validated_site(_lower_keys(_document(path).unwrap()), f"{path}: ")
        loaded = cls(site, path, {name: read_picture(path.parent / name) for name in _picture_names(site)})
        if not site.belt.numbers_file:
            return loaded
        if site.belt.numbers:
            raise InputError(tr("{path}: give belt.numbers or belt.numbers_file, not both").format(path=path))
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

    def changed(self, **sections: Any) -> SiteFile:
        """A dict changes some of a section's keys; anything else replaces the section."""
        values = self.site.model_dump()
        for name, change in sections.items():
            values[name] = (values[name] or {}) | change if isinstance(change, dict) else change
        return replace(self, site=validated_site(values, ""))

    def with_picture(self, purpose: str, picture: Array) -> tuple[SiteFile, str]:
        """Also gives the picture's name. It depends on the content, so no earlier picture is overwritten."""
        name = f"site-pictures/{purpose}-{hashlib.sha256(picture.tobytes()).hexdigest()[:10]}.png"
        return replace(self, pictures={**self.pictures, name: picture}), name

    def without_secrets(self) -> SiteFile:
        source = self.site.camera.source
        hidden = self.changed(camera={"source": source and shown_address(source)})
        return hidden.changed(mqtt={"password": None}) if self.site.mqtt else hidden

    def shown_settings(self) -> dict[str, str]:
        """By dotted key, without passwords. A long value is given by its digest."""
        shown = {}
        for section, values in self.without_secrets().site.model_dump(mode="json", exclude_none=True).items():
            for key, value in values.items() if isinstance(values, dict) else [("", values)]:
                text = (
                    str(value) if len(str(value)) <= 80 else "#" + hashlib.sha256(str(value).encode()).hexdigest()[:8]
                )
                shown[f"{section}.{key}".rstrip(".")] = text
        return shown

    def exported(self) -> dict[str, bytes]:
        """The site as files that stand by themselves, without passwords."""
        values = (
            self.without_secrets().changed(name=self.name, belt={"numbers_file": None}).site.model_dump(mode="json")
        )
        _merge(document := tomlkit.document(), values, Site().model_dump(mode="json"))
        pictures = {name: encode_picture(self.pictures[name], ".png") for name in _picture_names(self.site)}
        return {"site.toml": tomlkit.dumps(document).encode(), **pictures}

    def save(self) -> None:
        """Writes only the keys that differ, so a person's comments and layout stay."""
        if self.path is None:
            raise InputError(tr("this site has no file yet"))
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
            raise InputError(
                tr("{path} cannot be saved: {cause}").format(path=self.path, cause=error.strerror)
            ) from error


def _picture_names(site: Site) -> list[str]:
    return [part.picture for part in (site.calibration, *site.taught) if part]


def _document(path: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse("\n".join(read_text(path).splitlines()) + "\n")
    except (TOMLKitError, RecursionError) as error:
        raise InputError(tr("{path} is not valid TOML: {cause}").format(path=path, cause=error)) from error


def _lower_keys(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        lowered = {name.lower(): _lower_keys(part, name.lower()) for name, part in value.items()}
        if len(lowered) < len(value):
            raise InputError(tr("the site file gives a key of [{key}] twice, in different letter case").format(key=key))
        return lowered
    if isinstance(value, list):
        return [_lower_keys(part) for part in value]
    return value.lower() if isinstance(value, str) and key in _WORD_KEYS else value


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
