"""A read-only Modbus TCP server, with one unit for each belt. docs/plant-link.md gives the map."""

import asyncio
import logging
import threading
from collections.abc import Callable, Mapping
from functools import partial

from pymodbus.constants import ExcCodes
from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

from app.alarms.board import Alarm
from app.alarms.rules import RULES
from app.plant.readings import Readings
from inference.belt.arrival import Cue
from inference.errors import InputError
from inference.types import Motion
from inference.words import tr

UNKNOWN = 0x8000
"""-32768 as a signed register; also the high word of an unknown 32-bit value."""
_READ_REGISTERS = (3, 4)
_MOTIONS = {Motion.UNKNOWN: UNKNOWN, Motion.STOPPED: 0, Motion.RUNNING: 1}
_CUES = {None: 0, Cue.WAIT: 1, Cue.READY: 2, Cue.STOP: 3, Cue.THERE: 4}
_BITS = {name: 1 << index for index, name in enumerate(RULES)}

# It reports every stray byte from a port scanner, with a dump.
logging.getLogger("pymodbus").setLevel(logging.CRITICAL)


def registers(readings: Readings) -> list[int]:
    def bits(is_set: Callable[[Alarm], bool]) -> list[int]:
        value = sum(_BITS[alarm.rule] for alarm in readings.alarms if is_set(alarm))
        return [value & 0xFFFF, value >> 16]

    return [
        readings.heartbeat & 0xFFFF,
        readings.valid,
        # Shelving quietens the screen; it does not hide a rip from the PLC.
        *bits(lambda alarm: alarm.present and not alarm.out_of_service),
        *bits(lambda alarm: alarm.awaits_acknowledging),
        _short(readings.offtrack_mm, 10),
        _short(readings.offtrack_percent, 100),
        _short(readings.speed_m_s, 1000),
        _MOTIONS[readings.motion],
        *_long(readings.number, 1),
        *_long(readings.offset_m, 100),
        _CUES[readings.cue],
        _short(readings.seconds_to_discharge, 10),
        *_long(readings.metres_to_go, 100),
        _short(readings.coverage, 1000),
        readings.replay,
    ]


def _short(value: float | None, scale: int) -> int:
    return UNKNOWN if value is None else max(-32767, min(32767, round(value * scale))) & 0xFFFF


def _long(value: float | None, scale: int) -> list[int]:
    """High word first."""
    whole = UNKNOWN << 16 if value is None else round(value * scale)
    return [whole >> 16 & 0xFFFF, whole & 0xFFFF]


class ModbusServer:
    def __init__(self, host: str, port: int, units: Mapping[int, Callable[[], Readings]]) -> None:
        self._loop = asyncio.new_event_loop()
        try:
            self._server = self._loop.run_until_complete(_listen(host, port, units))
        except RuntimeError:
            self._loop.close()
            raise InputError(
                tr(
                    "Modbus cannot listen on {host}:{port}: the port is in use or not allowed, or the host is not "
                    "this PC"
                ).format(host=host, port=port)
            ) from None
        self._thread = threading.Thread(target=self._loop.run_forever, name="plant-modbus", daemon=True)
        self._thread.start()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._server.shutdown(), self._loop).result()
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0.01), self._loop).result()  # lets the sockets close
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _listen(host: str, port: int, units: Mapping[int, Callable[[], Readings]]) -> ModbusTcpServer:
    block = SimData(0, len(registers(Readings(belt=""))), datatype=DataType.REGISTERS, readonly=True)
    devices = [SimDevice(unit, block, action=partial(_answer, read)) for unit, read in units.items()]
    server = ModbusTcpServer(devices, address=(host, port), max_silence=600)
    await server.serve_forever(background=True)
    return server


async def _answer(
    read: Callable[[], Readings], function: int, start: int, address: int, count: int, block: list[int], written: object
) -> ExcCodes | None:
    if function not in _READ_REGISTERS:
        return ExcCodes.ILLEGAL_FUNCTION
    values = registers(read())
    block[: len(values)] = map(int, values)
    return None
