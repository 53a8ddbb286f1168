import os
import threading
from contextlib import closing
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# With this set, only Basler's emulator is enumerated, and nothing on the network.
os.environ["PYLON_CAMEMU"] = "2"
# Tests run side by side, and torch's waiting threads would spin on the other one's core.
os.environ["OMP_NUM_THREADS"] = "1"

import pytest
from hypothesis import settings

from app.storage.recorder import Recorder
from inference.simulation.belt import demo_scenario
from inference.simulation.conveyor import Conveyor
from inference.vision.models import Models
from tests.support import wait_for, write_video

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home_and_no_leaked_thread(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "home"))
    yield
    ours = ("capture", "inspect", "record", "window-work", "supervise", "plant")
    wait_for(lambda: not [thread for thread in threading.enumerate() if thread.name.startswith(ours)], 8)


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("BELTWATCH_DATA", Path(__file__).resolve().parents[2] / "shared/data"))
    if not folder.is_dir():
        pytest.skip("the real pictures are absent; set BELTWATCH_DATA to their folder")
    return folder


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture
def recorder(tmp_path):
    with closing(Recorder(tmp_path / "log")) as opened:
        yield opened


@pytest.fixture
def conveyor():
    return Conveyor(demo_scenario())


@pytest.fixture(scope="session")
def demo_video(tmp_path_factory):
    """Six seconds of the demo belt: three numbers, a tear, the splice and a hole."""
    belt = Conveyor(demo_scenario())
    return write_video(
        tmp_path_factory.mktemp("video") / "belt.avi", (belt.picture(index / 25) for index in range(150))
    )
