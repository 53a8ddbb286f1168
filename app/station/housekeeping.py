"""Keeps the data folder within its age and space limits."""

import shutil
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from app.site import SiteFile
from app.storage.recorder import Recorder
from app.storage.retention import drop_pictures, drop_records

_REST_S, _REST_WHILE_LOW_S = 600, 30


class Housekeeping:
    def __init__(self, recorder: Recorder) -> None:
        self.is_low = False
        self._recorder = recorder
        self._idle_since_s = time.monotonic() - _REST_S + 5  # the start is busy enough

    def step(self, site_files: Sequence[SiteFile]) -> None:
        """Does a small share of whatever is due."""
        recorder, folder, now = self._recorder, self._recorder.reader.folder, datetime.now(UTC)
        least_mb = max(site_file.site.storage.least_free_mb for site_file in site_files)
        was_low, self.is_low = self.is_low, shutil.disk_usage(folder).free < least_mb * 1e6
        resting = time.monotonic() - self._idle_since_s < (_REST_WHILE_LOW_S if self.is_low else _REST_S)
        if resting and was_low >= self.is_low:
            return
        self._idle_since_s, names, records = time.monotonic(), [], 0
        for site_file in site_files:
            keep = site_file.site.storage
            names += recorder.submit(drop_pictures, site_file.name, now - timedelta(keep.picture_days)).result()
            count, files = recorder.submit(drop_records, site_file.name, now - timedelta(keep.record_days)).result()
            names, records = names + files, records + count
        if self.is_low and not names:
            names = recorder.submit(drop_pictures, None, now).result()
        for name in names:
            (folder / name).unlink(missing_ok=True)
        if names or records:
            self._idle_since_s = float("-inf")
