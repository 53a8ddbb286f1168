"""Network and USB cameras."""

import time

import cv2

from app.addresses import join_address, shown_address, split_address
from app.cameras.source import CameraError
from inference.types import Array
from inference.words import tr

_TIMEOUTS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 3000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 2000]


class StreamCamera:
    is_live = True

    def __init__(self, address: str | int) -> None:
        """An rtsp:// or http:// address, or the index of a USB camera."""
        self.name = f"usb:{address}" if isinstance(address, int) else shown_address(address)
        parts = None if isinstance(address, int) else split_address(address)
        self._address = join_address(*parts) if parts else address
        self._video = cv2.VideoCapture()
        self._clock_offset_s: float | None = None

    def open(self) -> None:
        if isinstance(self._address, int):
            if not self._video.open(self._address):
                raise CameraError(tr("no USB camera {address} was found").format(address=self._address))
        # One decoding thread: each further one holds a frame back.
        elif not self._video.open(self._address, cv2.CAP_FFMPEG, [*_TIMEOUTS, cv2.CAP_PROP_N_THREADS, 1]):
            raise CameraError(
                tr("the camera at {name} does not answer, or refuses the path or the password").format(name=self.name)
            )
        self._clock_offset_s = None

    def read(self) -> tuple[Array, float]:
        while True:
            self.skip()
            found, picture = self._video.retrieve()
            # After lost packets an H.265 decoder gives plain mid-grey frames.
            if found and cv2.absdiff(sample := picture[::32, ::32], sample * 0 + 128).max() > 3:
                return picture, self._time_s()

    def skip(self) -> None:
        if not self._video.grab():
            raise CameraError(tr("the camera at {name} stopped sending").format(name=self.name))

    def _time_s(self) -> float:
        now_s = time.monotonic()
        if not self.name.lower().startswith("rtsp"):
            return now_s
        # RTSP frames arrive in bursts, so their own stamps space them, held to the PC's clock.
        stamp_s = self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._clock_offset_s is None or abs(stamp_s + self._clock_offset_s - now_s) > 3:
            self._clock_offset_s = now_s - stamp_s
        return stamp_s + self._clock_offset_s

    def close(self) -> None:
        self._video.release()
