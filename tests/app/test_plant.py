"""The plant link, against mbpoll and Mosquitto."""

import re
import signal
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from app.alarms.board import Detail
from app.alarms.rules import RULES
from app.plant.modbus import UNKNOWN
from app.site import SiteFile
from app.site_keys import Site
from app.station.job import Job
from app.station.stop_cue import StopCue
from app.station.workstation import Workstation
from inference.errors import InputError
from tests.broker import PASSWORD, Broker
from tests.support import (
    DEMO_SITE,
    Camera,
    FedCamera,
    beltwatch,
    errors_of_a_run_until,
    free_port,
    listens,
    logged,
    needs,
    started,
    wait_for,
)

needs_broker = needs("mosquitto", "openssl")


def mbpoll(port, *words, unit=1):
    command = ["mbpoll", "-1", "-0", "-p", str(port), "-a", str(unit), *words]
    return subprocess.run(command, capture_output=True, text=True)


def poll(port, unit=1):
    return [
        int(value)
        for value in re.findall(
            r"\]:\s+(\d+)", mbpoll(port, "-t", "3", "-r", "0", "-c", "20", "127.0.0.1", unit=unit).stdout
        )
    ]


def site(folder, name, text):
    (folder / f"{name}.toml").write_text(text)
    return SiteFile.load(folder / f"{name}.toml")


def fed(site_file, folder, scene):
    return Job(FedCamera(scene), "fed", site_file, folder / "log")


@needs("mbpoll")
def test_modbus_gives_signed_readings_and_turns_unknown_with_the_camera(conveyor, tmp_path):
    port, steady = free_port(), replace(conveyor.scenario, drifts_mm=((0, -70), (1, -70)))
    first = site(tmp_path, "first", f"{DEMO_SITE}repair_station_m = 9\n[modbus]\nport = {port}\n")
    second = site(tmp_path, "second", f"[modbus]\nport = {port}\nunit = 2\n")
    with closing(Workstation()) as workstation:
        workstation.watch(job := fed(first, tmp_path, type(conveyor)(steady).picture), fed(second, tmp_path, None))
        wait_for(
            lambda: poll(port)[10] != UNKNOWN and poll(port)[2] & 1 and logged(workstation.recorder, kind="damage")
        )
        registers = poll(port)
        assert (registers[1], registers[9], registers[10], 35 <= registers[11] <= 40) == (1, 1, 0, True)
        assert (registers[6] - 65536, registers[7] - 65536, registers[8]) == pytest.approx((-700, -700, 2500), rel=0.08)
        fault = wait_for(lambda: [fault for fault in logged(workstation.recorder, kind="damage") if fault.place])[0]
        workstation.post.stop_cue = StopCue(fault, first.site.belt)
        wait_for(lambda: poll(port)[14] in (1, 2, 3))
        assert poll(port, unit=2)[1:3] == [0, 1 << list(RULES).index("no_frames")]
        assert "Illegal" in mbpoll(port, "-t", "4", "-r", "1", "127.0.0.1", "1").stderr
        job.source.scene = None
        wait_for(lambda: poll(port)[1] == 0)
        beat, *_ = registers = poll(port)
        assert registers[6:12] == [UNKNOWN] * 5 + [0]
        wait_for(lambda: poll(port)[0] != beat)
    assert not listens(port)


def test_a_replay_opens_no_port_and_a_busy_port_is_named(tmp_path):
    text = f"[modbus]\nport = {(port := free_port())}\n"
    with closing(Workstation()) as workstation, closing(Workstation()) as other:
        workstation.watch(Job.of("demo", site(tmp_path, "site", text), None))
        assert not listens(port)
        workstation.watch(job := Job.of("demo", site(tmp_path, "site", text + "allow_replay = true\n"), None))
        assert listens(port)
        with pytest.raises(InputError, match="the port is in use"):
            other.watch(replace(job, data=tmp_path / "other"))


def test_nothing_leaves_the_pc_in_the_clear_unless_asked():
    assert [Site(mqtt=keys).mqtt.uses_tls for keys in ({}, {"host": "broker"}, {"host": "broker", "tls": False})] == [
        False,
        True,
        False,
    ]


@needs_broker
def test_events_outlast_an_outage_and_a_restart(tmp_path):
    with Broker(tmp_path) as broker:
        site_file = site(
            tmp_path, "belt", "name = 'a/b #1'\n[alarms]\nout_of_service = ['no_frames']\n" + broker.site_lines
        )
        for run in range(2):
            with closing(Workstation(headless=True)) as workstation:
                workstation.watch(fed(site_file, tmp_path, None))
                camera = Camera(workstation.recorder, f"run {run}", name=site_file.name)
                camera.sees(1 + 2 * run, 5)
                wait_for(lambda run=run: sum(event["type"] == "fault" for event in broker.events) > 2 * run)
                broker.stop()
                camera.sees(2 + 2 * run, 5)
                workstation.post.alarms.occur("rip", Detail())
                if run:
                    broker.start()
                    wait_for(
                        lambda: (
                            len(
                                {
                                    event["id"]
                                    for event in broker.events
                                    if event.get("rule") == "rip" and event["action"] == "raised"
                                }
                            )
                            == 2
                        )
                    )
            if not run:
                broker.start()
        assert sorted({event["fault"]["number"] for event in broker.events if event["type"] == "fault"}) == [1, 2, 3, 4]
        assert list(broker.states) == ["beltwatch/a%2Fb %231/state"]


@needs_broker
def test_a_headless_station_shows_at_a_workstation_and_leaves_a_will(tmp_path):
    with Broker(tmp_path) as broker, closing(Workstation()) as desk:
        site_file = site(tmp_path, "site", broker.site_lines + "allow_replay = true\n")
        desk.listen([site_file])
        with started("run", "demo", "--headless", "--site", site_file.path) as station:
            wait_for(lambda: any(belt.valid and belt.alarms for _, belt in desk.remote_belts()), 60)

            def is_acknowledged():
                [(remote, belt)] = desk.remote_belts()
                remote.acknowledge(belt.belt, belt.alarms[0].rule, belt.alarms[0].since)
                return any(event["action"] == "acknowledged" for event in broker.events)

            wait_for(is_acknowledged)
            station.send_signal(signal.SIGKILL)
        wait_for(lambda: not broker.states["beltwatch/DEMO/state"]["online"] and not desk.remote_belts()[0][1].valid)


@needs_broker
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(PASSWORD, "wr0ng-secret", "refuses the user"), ("ca_file", "tls = true\n#", "not trusted")],
)
def test_a_refusing_broker_is_named_but_no_password(tmp_path, old, new, cause):
    with Broker(tmp_path) as broker:
        site_file = site(tmp_path, "site", broker.site_lines.replace(old, new) + "allow_replay = true\n")
        errors = errors_of_a_run_until(cause, "run", "demo", "--headless", "--site", site_file.path)
    assert ("secret" in errors, broker.states) == (False, {})
    assert not any(b"secret" in file.read_bytes() for file in (tmp_path / "home").rglob("*") if file.is_file())


@needs("strace")
def test_a_default_run_makes_no_network_connection(demo_video, tmp_path):
    done = beltwatch(
        "run",
        demo_video,
        "--seconds",
        4,
        under=["strace", "-f", "--seccomp-bpf", "-e", "trace=%network", "-o", tmp_path / "calls"],
    )
    assert done.returncode == 0
    assert "exited with 0" in (calls := (tmp_path / "calls").read_text())
    assert "AF_INET" not in calls
