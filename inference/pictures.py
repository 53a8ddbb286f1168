"""Picture files, and the few pixel operations that every model shares."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from natsort import natsorted, ns

from inference.errors import InputError
from inference.types import Array, Box, Evidence, Point
from inference.words import tr

_EVIDENCE_WIDTH = 640
PICTURE_SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm"})


def picture_files(folder: Path) -> list[Path]:
    """The folder's pictures in natural order, without hidden or stray files."""
    files = [
        file
        for file in folder.iterdir()
        if file.suffix.lower() in PICTURE_SUFFIXES and not file.name.startswith(".") and file.is_file()
    ]
    if not files:
        raise InputError(tr("{folder} holds no pictures").format(folder=folder))
    return natsorted(files, key=lambda file: file.name, alg=ns.IGNORECASE)


def read_picture(file: Path) -> Array:
    """8-bit BGR, turned as its EXIF tag says."""
    try:
        # imread cannot open non-ASCII paths on Windows.
        content = np.fromfile(file, np.uint8)
    except OSError as error:
        raise InputError(tr("{file} cannot be read: {cause}").format(file=file, cause=error.strerror)) from error
    picture = cv2.imdecode(content, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH) if content.size else None
    if picture is None:
        raise InputError(tr("{file} is not a readable picture").format(file=file))
    if picture.dtype == np.uint8:
        return picture
    # Cameras keep 10- and 12-bit values in 16-bit files, which a fixed shift would turn black.
    bits = max(8, int(picture.max()).bit_length())
    return cv2.convertScaleAbs(picture, alpha=255 / (2 ** (bits + bits % 2) - 1))


def picture_size(file: Path) -> tuple[int, int]:
    """Width and height."""
    return _size(file, file.stat().st_mtime_ns)


@lru_cache(100_000)
def _size(file: Path, changed_ns: int) -> tuple[int, int]:
    height, width = read_picture(file).shape[:2]
    return width, height


def encode_picture(picture: Array, suffix: str = ".jpg") -> bytes:
    return cv2.imencode(suffix, picture, [cv2.IMWRITE_JPEG_QUALITY, 90] if suffix == ".jpg" else [])[1].tobytes()


def to_grey(picture: Array) -> Array:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def to_colour(picture: Array) -> Array:
    return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)


def resized(picture: Array, width: int, height: int) -> Array:
    """Resize with little aliasing. Area averaging is fast only for whole ratios, so halve last."""
    if picture.shape[1] > 1.5 * width or picture.shape[0] > 1.5 * height:
        picture = cv2.resize(picture, (2 * width, 2 * height))
    return cv2.resize(picture, (width, height))


def at_most(picture: Array, longest_px: int) -> Array:
    scale = longest_px / max(picture.shape[:2])
    return picture if scale >= 1 else resized(picture, round(picture.shape[1] * scale), round(picture.shape[0] * scale))


def evidence_picture(evidence: Evidence) -> Array:
    """With a box it is a close-up, with the whole view above it."""
    picture, box_xyxy = evidence.picture, evidence.box_xyxy
    if not box_xyxy:
        return at_most(picture, 1280)
    corners, extent = np.reshape(box_xyxy, (2, 2)), np.array(picture.shape[1::-1])
    side = np.clip(max(1.6 * np.ptp(corners, axis=0).max(), 0.3 * extent.min()) * np.array([1.4, 1]), 1, extent)
    start = np.clip(corners.mean(axis=0) - side / 2, 0, extent - side)
    views = []
    for (left, top), (width, height) in (((0, 0), extent), (start.astype(int), side.astype(int))):
        scale = _EVIDENCE_WIDTH / width
        views.append(resized(picture[top : top + height, left : left + width], _EVIDENCE_WIDTH, round(height * scale)))
        # Drawn clear of what it marks.
        x0, y0, x1, y1 = np.round((corners - (left, top)) * scale + [[-6], [6]]).astype(int).ravel().tolist()
        cv2.rectangle(views[-1], (x0, y0), (x1, y1), (30, 170, 255), 2)
    return np.vstack([views[0], np.zeros((4, _EVIDENCE_WIDTH, 3), np.uint8), views[1]])


def turned(picture: Array, clockwise_deg: int) -> Array:
    codes = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
    return cv2.rotate(picture, codes[clockwise_deg]) if clockwise_deg else picture


def turned_point(point: Point, shape: tuple[int, ...], clockwise_deg: int) -> Point:
    """Where a point of a picture of that shape lies once the picture is turned."""
    (x, y), (height, width) = point, shape[:2]
    return {0: (x, y), 90: (height - y, x), 180: (width - x, height - y), 270: (y, width - x)}[clockwise_deg % 360]


def is_masked(box_xyxy: Box, shape: tuple[int, ...], masks: tuple[Box, ...]) -> bool:
    x, y = (box_xyxy[0] + box_xyxy[2]) / 2 / shape[1], (box_xyxy[1] + box_xyxy[3]) / 2 / shape[0]
    return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in masks)


def masked(picture: Array, masks: tuple[Box, ...]) -> Array:
    """The picture with those areas, given in shares of it, wiped smooth."""
    picture = picture.copy() if masks else picture
    for mask in masks:
        x0, y0, x1, y1 = np.multiply(mask, picture.shape[1::-1] * 2).astype(int)
        if (area := picture[y0:y1, x0:x1]).size:
            area[:] = cv2.resize(cv2.resize(area, (2, 2), interpolation=cv2.INTER_AREA), area.shape[1::-1])
    return picture
