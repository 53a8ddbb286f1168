"""python -m tests.benchmarks.large_log: searches in a log of 100,000 faults and a million passes."""

import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app.reports.fault_list import WRITERS
from app.storage.recorder import Recorder
from app.storage.records import Search
from app.storage.tables import OPEN_STATES
from tests.support import Camera

FILL = """
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {faults}),
made AS (SELECT i, (i * 7919 % 200000) / 10.0 AS m, datetime('now', -(i * 31 % 365) || ' days') AS day FROM n)
INSERT INTO faults (belt_id, kind, label, face, state, state_since, severity, first_seen, last_seen, passes, loop_m,
    number, offset_m, uncertainty_m, from_left_share, length_mm, correction_m, reach_m, grown, by_hand, note)
SELECT 1, 'damage', iif(i % 50, iif(i % 3, 'wear', 'tear'), 'hole'), 'carrying', iif(i % 4, 'new', 'repaired'), day,
    1 + (i % 7 = 0) + (i % 91 = 0), day, day, 10, m, 1 + CAST(m / 20 AS INT), m - 20 * CAST(m / 20 AS INT), 0.06,
    i % 97 / 97.0, 90, 0, 0.14, 0, 0, '' FROM made;
WITH RECURSIVE laps(lap) AS (SELECT 1 UNION ALL SELECT lap + 1 FROM laps WHERE lap < 10)
INSERT INTO passes (fault_id, run, key, source, start_s, end_s, started, ended, label, score, counted, own, model,
    number, offset_m, uncertainty_m, from_left_share, length_mm)
SELECT id, lap, id, 'test', 0, 1, last_seen, last_seen, label, 0.8, 1, 1, '', number, offset_m, 0.06, from_left_share,
    90 FROM laps, faults;
"""


def timed(name, work, repeats=7):
    seconds = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    print(f"{1000 * median(seconds):7.0f} ms  {name}")


def fill(recorder, faults):
    """A year of them, with ten passes each, on a 20 km belt."""
    camera = Camera(recorder, last_number=1000)
    with closing(sqlite3.connect(recorder.reader.folder / "beltwatch.db")) as connection:
        connection.executescript(FILL.format(faults=faults))
    return camera


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Recorder(Path(folder))) as recorder:
        camera, reader = fill(recorder, 100_000), recorder.reader
        [belt], week = reader.belts(), datetime.now(UTC) - timedelta(7)
        searches = {
            "all open": Search(states=OPEN_STATES),
            "one number": Search(numbers=(37, 37)),
            "600 numbers across the wrap": Search(numbers=(700, 300)),
            "class, severity and date": Search(label="hole", least_severity=3, since=week),
            "between dates, with no match": Search(since=week + timedelta(99), until=week + timedelta(100)),
        }
        for name, search in searches.items():
            timed(f"search: {name}", lambda search=search: reader.faults(search, 500))
        for to_m in (20_000, 100):
            search = Search(states=OPEN_STATES, kind="damage")
            timed(
                f"map: {to_m} m",
                lambda search=search, to_m=to_m: (reader.map_marks(search, belt, 0, to_m), reader.splices_m(belt)),
            )
        timed("one fault's story", lambda: reader.story(50_000))
        timed("filing a pass", lambda: camera.sees(37, 5))
        for form in ("csv", "xlsx"):
            timed(f"export everything as {form}", lambda form=form: WRITERS[form](reader.faults(Search())), 1)
