"""Kills a headless run at random moments, and checks the log after each."""

import random
import sqlite3
import time
from contextlib import closing

from app.storage.reader import LogReader
from app.storage.records import Search
from inference.pictures import read_picture
from tests.support import DEMO_SITE, started, wait_for


def kill_and_check(video, folder, kills, seed):
    """The video is the demo's first six seconds. Returns the count of passes that were committed."""
    (site := folder / "site.toml").write_text(DEMO_SITE)
    log, frames, rng, known = folder / "log", folder / "frames", random.Random(seed), {}
    for kill in range(kills):
        frames.write_text("")
        with started("run", video, "--headless", "--site", site, "--data", log, "--frames", frames) as process:
            # The first run sees both damages with their places; later ones die anywhere, start-up included.
            if wanted := max(0, rng.randrange(-15, 150)) if kill else 140:
                wait_for(lambda wanted=wanted: frames.read_bytes().count(b"\n") >= wanted, 120)
            time.sleep(rng.uniform(0, 0.02 if wanted else 1))
            known |= {fault.id: fault for fault in LogReader(log).faults(Search()) if fault.place}
            process.kill()
        with closing(sqlite3.connect(log / "beltwatch.db")) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        reader = LogReader(log)
        faults = {fault.id: fault for fault in reader.faults(Search())}
        assert known.keys() <= faults.keys(), "a committed fault is gone"
        numbers = [fault.position.number for fault in faults.values() if fault.place]
        assert len(numbers) == len(set(numbers)), "a fault is there twice"
        for fault_id in faults:
            assert [read_picture(photo.file) for photo in reader.story(fault_id).photos], "a fault has no picture"
    print(f"{kills} kills: {len(numbers)} placed faults, {len(faults) - len(numbers)} left unplaced by a kill")
    return sum(fault.passes for fault in faults.values())
