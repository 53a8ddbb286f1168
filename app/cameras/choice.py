"""Makes the source that a SOURCE word names."""

import re
from pathlib import Path

from app.addresses import shown_address
from app.cameras.demo import DEMO, DemoCamera
from app.cameras.recording import open_recording
from app.cameras.source import Source
from app.cameras.stream import StreamCamera
from app.site import SiteFile
from inference.errors import InputError
from inference.words import tr
lazy from app.cameras.basler import BaslerCamera


def make_source(word: str, site_file: SiteFile) -> Source:
    """Files are checked here; cameras are first asked when the source is opened."""
    kind, colon, rest = word.strip().partition(":")
    kind = kind.lower()
    if kind == DEMO:
        return DemoCamera(word.strip().lower())
    if kind == "basler" and colon:
        settings = site_file.site.basler
        return BaslerCamera(
            rest, settings, site_file.resolve(settings.features_file) if settings.features_file else None
        )
    if kind == "usb" and colon:
        if not re.fullmatch(r"\d{1,2}", rest):
            raise InputError(tr("{word} is not a USB camera: write usb:0 for the first").format(word=word))
        return StreamCamera(int(rest))
    if rest.startswith("//"):
        if kind not in ("rtsp", "rtsps", "http", "https"):
            raise InputError(
                tr("{shown_address} is not an rtsp:// or http:// address").format(shown_address=shown_address(word))
            )
        return StreamCamera(word.strip())
    # A path on the command line counts from the current folder, and one in a site file from that file.
    path = site_file.resolve(word) if word == site_file.site.camera.source else Path(word)
    if not path.exists():
        raise InputError(
            tr("{path} does not exist").format(path=path)
            if "@" not in word
            else tr("the source is neither a file nor an rtsp:// or http:// address")
        )
    return open_recording(path, site_file.site.camera.folder_frames_per_s)
