"""The pictures that a site has labelled for one model: a COCO set beside its site file."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from app.files import file_name_for, home, write_whole
from app.site import SiteFile
from app.teaching.formats.coco import coco_file, read_coco
from app.teaching.formats.common import PictureIndex
from inference.datasets import BoxedPicture
from inference.pictures import encode_picture, picture_size
from inference.types import Array


class Lessons:
    """Every change is on disk when its method returns."""

    def __init__(self, site_file: SiteFile, model: str) -> None:
        base = site_file.resolve("site-lessons") if site_file.path else home() / "lessons"
        self.model, self.folder = model, base / file_name_for(site_file.name) / model
        self.file, self.run_folder = self.folder / "labels.json", self.folder.with_name(f"{model}-run")
        self.pictures: list[BoxedPicture] = []
        self.problems: list[str] = []
        if self.file.exists():
            found = read_coco([self.file], PictureIndex(self.folder.glob("images/*")))
            if found.problems:
                # The next change would otherwise save over what could not be read.
                write_whole(
                    self.folder.with_name(f"{model}-labels-{self.file.stat().st_mtime_ns}.json"), self.file.read_bytes()
                )
            self.problems = found.problems
            self.pictures = found.pictures

    def keep(self, labels: BoxedPicture, picture: Array | None = None) -> BoxedPicture:
        """Changes a lesson's labels or, given its picture, adds one."""
        if picture is not None:
            labels = replace(
                labels, file=self._store(f"{datetime.now(UTC):%Y%m%d-%H%M%S}", ".jpg", encode_picture(picture))
            )
        self._save([labels])
        return labels

    def add(self, pictures: Iterable[BoxedPicture]) -> None:
        """A picture that is already there gets the new labels."""
        self._save(
            [
                replace(item, file=self._store(item.file.stem[:80], item.file.suffix, item.file.read_bytes()))
                for item in pictures
            ]
        )

    def remove(self, item: BoxedPicture) -> None:
        self.pictures = [other for other in self.pictures if other.file != item.file]
        self._save([])
        item.file.unlink(missing_ok=True)

    def _store(self, stem: str, suffix: str, content: bytes) -> Path:
        file = self.folder / "images" / f"{stem}-{hashlib.sha256(content).hexdigest()[:8]}{suffix}"
        write_whole(file, content)
        return file

    def _save(self, changed: list[BoxedPicture]) -> None:
        pictures = list({item.file: item for item in (*self.pictures, *changed)}.values())
        write_whole(
            self.file, coco_file((f"images/{item.file.name}", picture_size(item.file), item) for item in pictures)
        )
        self.pictures = pictures
