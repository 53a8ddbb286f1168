import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from app.storage import edits
from app.storage.edits import note_heading, note_tracking
from app.storage.reader import LogReader, parse_numbers
from app.storage.recorder import Recorder
from app.storage.records import Search
from app.storage.tables import Base, State
from inference.errors import InputError
from inference.settings import BeltFacts
from inference.types import Place
from tests.support import Camera, logged


@pytest.fixture
def camera(recorder):
    return Camera(recorder)


def places(recorder, **search):
    return [
        (fault.position.number, round(fault.position.offset_m, 2), fault.passes) for fault in logged(recorder, **search)
    ]


def test_the_migrations_make_the_tables_that_the_code_expects(recorder):
    assert (
        recorder.submit(
            lambda session: compare_metadata(MigrationContext.configure(session.connection()), Base.metadata)
        ).result()
        == []
    )


def test_later_laps_add_passes_also_across_the_wrap(recorder, camera):
    for number, offset_m in ((10, 19.98), (1, 0.04), (10, 19.95)):
        camera.sees(number, offset_m)
    [fault] = logged(recorder)
    assert (fault.passes, fault.position.number, fault.model, fault.calibration) == (3, 10, "damage 1", 2)
    assert fault.last_seen.tzinfo is UTC


def test_neighbours_and_the_other_face_are_other_faults(recorder, camera):
    camera.sees(3, 5, time_s=10)
    camera.sees(3, 5.3, time_s=10.1)
    camera.sees(3, 5, across=0.7, time_s=10)
    Camera(recorder, run="below", face="pulley").sees(3, 5)
    assert [fault.passes for fault in logged(recorder)] == [1, 1, 1, 1]


def test_a_pass_seen_before_any_number_joins_its_record_once_placed(recorder, camera):
    camera.sees(3, 5)
    key = camera.sees(None, None, jpeg=b"picture")
    recorder.submit(edits.add_note, 2, "looks deep").result()
    assert [fault.position is None for fault in logged(recorder)] == [False, True]
    camera.sees(3, 5.02, key=key)
    story = recorder.reader.story(1)
    assert places(recorder) == [(3, 5.01, 2)]
    assert story.fault.note == "looks deep"
    assert story.photos[0].file.read_bytes() == b"picture"


def test_a_wrong_first_guess_leaves_the_record_it_was_put_under(recorder, camera):
    camera.sees(3, 5)
    camera.sees(3, 9, key=camera.sees(3, 6, uncertainty_m=2))
    assert places(recorder) == [(3, 5, 1), (3, 9, 1)]


def test_false_stays_quiet_until_it_grows_and_repaired_until_it_is_seen(recorder, camera):
    camera.sees(3, 5)
    camera.sees(6, 5)
    recorder.submit(edits.set_state, 1, State.FALSE)
    recorder.submit(edits.set_state, 2, State.REPAIRED).result()
    for length_mm in (210, 190, 330, 205):
        camera.sees(3, 5, length_mm=length_mm)
    assert [fault.state for fault in logged(recorder)] == ["false", "repaired"]
    camera.sees(3, 5, length_mm=340)
    camera.sees(6, 5)
    grown, back = logged(recorder)
    assert (grown.state, grown.grown, grown.severity, back.state) == ("new", True, 3, "new")
    assert [action for _, action, _ in recorder.reader.story(1).history] == ["false", "grown"]


def test_a_corrected_position_stays_and_still_takes_its_passes(recorder, camera):
    camera.sees(3, 5)
    recorder.submit(edits.correct_position, 1, Place(4, 1.5)).result()
    camera.sees(3, 5)
    assert places(recorder) == [(4, 1.5, 2)]
    with pytest.raises(InputError, match="no number 77"):
        recorder.submit(edits.correct_position, 1, Place(77, 1)).result()


def test_merged_faults_stay_one(recorder, camera):
    def lap(time_s):
        camera.sees(3, 5, time_s=time_s)
        camera.sees(3, 5.6, time_s=time_s + 0.2)

    lap(0)
    recorder.submit(edits.merge, 1, 2).result()
    lap(100)
    assert places(recorder) == [(3, 5, 2)]


def test_a_fault_added_by_hand_takes_the_cameras_passes(recorder, camera):
    recorder.submit(
        edits.add_by_hand, camera.belt_id, "wear", Place(3, 5), 310, 150, "carrying", "seen on foot"
    ).result()
    camera.sees(3, 5.05)
    [fault] = logged(recorder)
    assert (fault.label, fault.state, fault.passes, fault.note) == ("wear", "confirmed", 1, "seen on foot")


@pytest.mark.parametrize("rising", [True, False])
def test_a_resplice_keeps_history_on_its_rubber(recorder, camera, rising):
    recorder.submit(note_heading, "belt", rising, True)
    layout = camera.facts.layout()
    for offset_m in (2, 7, 15):
        place = layout.from_passing(Place(3, offset_m), rising)
        camera.sees(place.number, place.offset_m)
    after = recorder.submit(edits.resplice, camera.belt_id, Place(3, 5), 4, 1).result()
    place = after.from_passing(Place(3, 12), rising)
    Camera(recorder, run="later").sees(place.number, place.offset_m)
    assert places(recorder, states=("new",)) == [(3, 2, 1), (3, 12, 2)]
    assert [fault.id for fault in logged(recorder, states=("cut out",))] == [2]


def test_first_best_and_latest_pictures_outlive_the_thinning(recorder, camera):
    for lap in range(40):
        camera.sees(3, 5, jpeg=b"%d" % lap, score=0.95 if lap == 17 else 0.6)
    kept = [int(photo.file.read_bytes()) for photo in recorder.reader.story(1).photos]
    assert {0, 17, 39} < set(kept)
    assert len(kept) == len(list(recorder.reader.folder.rglob("*.jpg"))) == 12


def test_search(recorder, camera):
    for number, label, length_mm in ((1, "tear", 2000), (2, "wear", 50), (5, "hole", 150), (10, "tear", 50)):
        camera.sees(number, 5, label=label, length_mm=length_mm)

    def numbers(**search):
        return [fault.position.number for fault in logged(recorder, **search)]

    assert numbers(numbers=parse_numbers("005")) == [5]
    assert numbers(numbers=parse_numbers("no. 9 - 2")) == [1, 2, 10]
    assert numbers(label="tear", least_severity=2) == [1]
    assert numbers(label="'; drop table faults; --") == numbers(since=datetime.now(UTC) + timedelta(1)) == []
    [belt] = recorder.reader.belts()
    assert [(mark.fault_id, mark.count) for mark in recorder.reader.map_marks(Search(), belt, 0, 200, 2)] == [
        (1, 3),
        (4, 1),
    ]
    recorder.submit(note_heading, "belt", False, True)
    assert numbers(numbers=(1, 1)) == [1]
    assert numbers(numbers=(6, 6)) == [6]


def test_off_track_is_averaged_by_place(recorder, camera):
    for percent in (2, 4):
        recorder.submit(note_tracking, "belt", {0.125: percent}).result()
    assert recorder.reader.tracking(recorder.reader.belts()[0]) == [(0.125, 3)]


def test_passes_wait_while_the_disk_refuses_them(recorder, camera):
    obstacle = recorder.reader.folder / "pictures"
    obstacle.write_text("")
    camera.sees(3, 5, jpeg=b"picture")
    assert "cannot be written" in recorder.problem
    obstacle.unlink()
    recorder.record([])
    assert places(recorder) == [(3, 5, 1)]


def test_the_demo_and_a_second_writer_are_kept_out(recorder, camera):
    with pytest.raises(InputError, match="holds a real belt's log"):
        recorder.submit(edits.register_belt, "DEMO", True, BeltFacts()).result()
    with pytest.raises(InputError, match="already writing"):
        Recorder(recorder.reader.folder)


def test_a_newer_log_is_refused_untouched(tmp_path):
    Recorder(tmp_path).close()
    file = tmp_path / "beltwatch.db"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    content = file.read_bytes()
    for use in (Recorder, lambda folder: LogReader(folder).belts()):
        with pytest.raises(InputError, match="newer Beltwatch"):
            use(tmp_path)
    assert file.read_bytes() == content


@pytest.mark.parametrize(("twin_across", "unplaced"), [(0.7, 0), (0.32, 1)])
def test_a_pass_cut_off_before_its_place_joins_its_only_double_after_a_whole_lap(recorder, twin_across, unplaced):
    Camera(recorder, run="killed").sees(None, None, length_mm=120, time_s=0)
    camera = Camera(recorder)
    camera.sees(3, 5.0, time_s=1)
    camera.sees(6, 5.0, across=twin_across, time_s=3)
    assert len(logged(recorder)) == 3, "it may yet prove to be a damage of its own"
    camera.sees(3, 5.0, time_s=9)
    faults = logged(recorder)
    assert [fault.place is None for fault in faults] == [True] * unplaced + [False] * 2
    assert (faults[-2].passes, faults[-2].length_mm) == (3 - unplaced, 200)
