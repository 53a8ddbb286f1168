"""Opens and closes the links that the sites ask for."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from app.plant.readings import Outlet, Readings
from app.site import SiteFile
from app.storage.recorder import Recorder
from inference.errors import InputError
from inference.words import tr
lazy from app.plant.modbus import ModbusServer
lazy from app.plant.mqtt import Publisher, RemoteBelts

_log = logging.getLogger(__name__)


class PlantLink:
    def __init__(self) -> None:
        self.remotes: list[RemoteBelts] = []
        self._publishers: dict[str, Publisher] = {}
        self._open = ExitStack()
        self._plan: object = None

    def problem(self, belt: str) -> str | None:
        publisher = self._publishers.get(belt)
        return publisher.problem if publisher else None

    def serve(self, outlets: Sequence[Outlet], recorder: Recorder | None, listeners: Sequence[SiteFile]) -> None:
        """`listeners` name the brokers whose other belts are wanted. Unchanged links stay open."""
        plan = (
            [
                (outlet.site_file.name, outlet.replay, outlet.read, site.modbus, site.mqtt)
                for outlet in outlets
                if (site := outlet.site_file.site).modbus or site.mqtt
            ],
            recorder,
            [site_file.site.mqtt for site_file in listeners],
        )
        if plan != self._plan:
            self.close()
            self._serve_modbus(outlets)
            self._serve_mqtt(outlets, recorder, listeners)
            self._plan = plan

    def close(self) -> None:
        self._publishers, self.remotes, self._plan = {}, [], None
        self._open.close()

    def _serve_modbus(self, outlets: Sequence[Outlet]) -> None:
        servers: defaultdict[tuple[str, int], dict[int, Callable[[], Readings]]] = defaultdict(dict)
        for outlet in outlets:
            if (settings := outlet.site_file.site.modbus) and _may_drive(outlet, "modbus", settings.allow_replay):
                units = servers[settings.host, settings.port]
                if settings.unit in units:
                    raise InputError(
                        tr("two sites have Modbus unit {unit} on port {port}; give each its own modbus.unit").format(
                            unit=settings.unit, port=settings.port
                        )
                    )
                units[settings.unit] = outlet.read
        for address, units in servers.items():
            self._open.callback(ModbusServer(*address, units).close)

    def _serve_mqtt(self, outlets: Sequence[Outlet], recorder: Recorder | None, listeners: Sequence[SiteFile]) -> None:
        for outlet in outlets:
            if (
                recorder
                and (settings := outlet.site_file.site.mqtt)
                and _may_drive(outlet, "mqtt", settings.allow_replay)
            ):
                self._publishers[outlet.site_file.name] = Publisher(outlet, settings, recorder)
        brokers = {
            (settings.host, settings.port_in_use, settings.topic): (site_file, settings)
            for site_file in listeners
            if (settings := site_file.site.mqtt) and settings.show_remote
        }
        self.remotes = [RemoteBelts(*broker) for broker in brokers.values()]
        for connection in (*self._publishers.values(), *self.remotes):
            connection.start()
            self._open.callback(connection.close)


def _may_drive(outlet: Outlet, section: str, allow_replay: bool) -> bool:
    if outlet.replay and not allow_replay:
        _log.warning("[%s] stays off for the demo and recordings, unless allow_replay = true", section)
    return allow_replay or not outlet.replay
