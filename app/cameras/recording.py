"""Video files and folders of pictures."""

import logging
from pathlib import Path

import cv2

from inference.errors import InputError
from inference.pictures import PICTURE_SUFFIXES, picture_files, read_picture
from inference.types import Array
from inference.words import tr

_log = logging.getLogger(__name__)
_BAD_FRAMES_SKIPPED = 200


class VideoFile:
    is_live = False

    def __init__(self, file: Path) -> None:
        self.name = file.name
        self._file = file
        self._video = cv2.VideoCapture()
        self._last_s, self._first_s = -1.0, 0.0
        self.open()
        self._frame_s = 1 / (self._video.get(cv2.CAP_PROP_FPS) or 25)
        self.duration_s = max(0, self._video.get(cv2.CAP_PROP_FRAME_COUNT)) * self._frame_s
        readable = self._video.isOpened() and self.read() is not None
        self._first_s = self._last_s
        self.close()
        if not readable:
            raise InputError(tr("{file} is not a readable video").format(file=file))

    def open(self) -> None:
        # Absolute, or FFmpeg would take a name with a colon for an address.
        self._video.open(str(self._file.resolve()), cv2.CAP_FFMPEG)
        self._video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        self._last_s = -1.0

    def read(self) -> tuple[Array, float] | None:
        # A spoilt frame looks like the end, but good ones may follow.
        for _ in range(_BAD_FRAMES_SKIPPED):
            found, picture = self._video.read()
            if found:
                time_s = self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000
                # A bare H.264 stream has no timestamps.
                self._last_s = time_s if time_s > self._last_s else self._last_s + self._frame_s
                return picture, self._last_s - self._first_s
        return None

    def seek(self, time_s: float) -> None:
        self._video.set(
            cv2.CAP_PROP_POS_MSEC, 1000 * (self._first_s + max(0, min(time_s, self.duration_s - self._frame_s)))
        )
        self._last_s = -1.0

    def close(self) -> None:
        self._video.release()


class PictureFolder:
    """A folder's pictures in natural order, or one picture."""

    is_live = False

    def __init__(self, path: Path, frames_per_s: float) -> None:
        self.name = path.name
        self._files = picture_files(path) if path.is_dir() else [path]
        self._frame_s = 1 / frames_per_s
        self._next = 0
        self.duration_s = len(self._files) * self._frame_s
        if len(self._files) == 1:
            read_picture(self._files[0])
        elif self.read() is None:
            raise InputError(tr("none of the pictures in {path} is readable").format(path=path))

    def open(self) -> None:
        self._next = 0

    def read(self) -> tuple[Array, float] | None:
        while self._next < len(self._files):
            self._next += 1
            try:
                return read_picture(self._files[self._next - 1]), (self._next - 1) * self._frame_s
            except InputError as error:
                _log.warning("%s; skipped", error)
        return None

    def seek(self, time_s: float) -> None:
        self._next = max(0, min(round(time_s / self._frame_s), len(self._files) - 1))

    def close(self) -> None:
        pass


def open_recording(path: Path, folder_frames_per_s: float) -> VideoFile | PictureFolder:
    is_pictures = path.is_dir() or path.suffix.lower() in PICTURE_SUFFIXES
    return PictureFolder(path, folder_frames_per_s) if is_pictures else VideoFile(path)
