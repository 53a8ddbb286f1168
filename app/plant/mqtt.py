"""One belt's connection to a broker: its retained state, its events, and what other stations publish."""

import json
import logging
import re
import socket
import ssl
import threading
import time
from collections import deque
from typing import Any
from urllib.parse import quote

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from pydantic import AwareDatetime, BaseModel, ValidationError

from app.alarms.rules import RULES
from app.plant.readings import Outlet, Readings
from app.reports.fault_list import fault_fields
from app.site import SiteFile
from app.site_keys import MqttSettings
from app.storage.journal import note_published
from app.storage.recorder import Recorder
from app.storage.records import FAULT, SETTINGS, JournalLine, Search
from inference.errors import InputError
from inference.words import tr

_log = logging.getLogger(__name__)
_KEEP_ALIVE_S, _STATE_EVERY_S, _STALE_S = 5, 1.0, 4.0
_EVENTS_AT_ONCE = 20
_LARGEST_MESSAGE_BYTES, _MOST_REMOTE_BELTS = 100_000, 500


class _Acknowledgement(BaseModel):
    rule: str
    since: AwareDatetime
    by: str = ""


def belt_topic(settings: MqttSettings, belt: str) -> str:
    """A name stays one level of the topic, and is never a wildcard."""
    return f"{settings.topic}/" + re.sub(r"[/+#%\x00-\x1f\x7f-\x9f]", lambda found: quote(found[0], safe=""), belt)


class _Connection:
    """Connects, and reconnects, by itself."""

    def __init__(self, site_file: SiteFile, settings: MqttSettings) -> None:
        self.settings = settings
        self.problem: str | None = tr("the broker has not answered yet")
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set(settings.user, settings.password)
        if settings.uses_tls:
            authority = settings.ca_file and site_file.resolve(settings.ca_file)
            try:
                client.tls_set_context(ssl.create_default_context(cafile=authority or None))
            except OSError as error:
                raise InputError(
                    tr("mqtt.ca_file {authority} is not a readable PEM certificate").format(authority=authority)
                ) from error
        client.reconnect_delay_set(1, 4)
        client.connect_timeout = 2
        client.on_connect, client.on_message = self._connected, lambda _, __, message: self._received(message)
        client.on_connect_fail = lambda *_: self._fail(
            tr("the broker does not answer, or its certificate is not trusted")
        )
        client.on_disconnect = lambda *_: self._fail(self.problem or tr("the connection to the broker was lost"))
        self._closing = False

    def start(self) -> None:
        self.client.connect_async(self.settings.host, self.settings.port_in_use, _KEEP_ALIVE_S)
        self.client.loop_start()

    def close(self) -> None:
        self._closing = True
        self.client.disconnect()
        self.client.loop_stop()

    def _connected(self, client: Client, _: Any, flags: Any, reason: Any, properties: Any) -> None:
        if reason.is_failure:
            self._fail(tr("the broker refuses the user or the password"))
        else:
            self.problem = None
            self._subscribe()

    def _fail(self, problem: str) -> None:
        if problem != self.problem and not self._closing:
            _log.warning("MQTT at %s: %s; trying again", self.settings.host, problem)
        self.problem = problem

    def _subscribe(self) -> None:
        raise NotImplementedError

    def _received(self, message: MQTTMessage) -> None:
        raise NotImplementedError


class Publisher(_Connection):
    """Events come from the journal, and its mark moves on only when the broker has taken them."""

    def __init__(self, outlet: Outlet, settings: MqttSettings, recorder: Recorder) -> None:
        super().__init__(outlet.site_file, settings)
        self._outlet, self._recorder, self._belt = outlet, recorder, outlet.site_file.name
        self._topic = belt_topic(settings, self._belt)
        self._gone = Readings(belt=self._belt, is_strip=outlet.site_file.site.profile == "strip").model_dump_json()
        self.client.will_set(f"{self._topic}/state", self._gone, qos=1, retain=True)
        self._taken: deque[int] = deque(maxlen=50 * _EVENTS_AT_ONCE)
        self.client.on_publish = lambda _, __, message_id, *rest: self._taken.append(message_id)
        self._waiting: set[int] = set()
        self._generation, self._revision, self._sent_id, self._marked_id = -1, -1, 0, -1
        self._find_place()
        self._state: tuple[object, float] = None, 0.0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="plant-mqtt", daemon=True)

    def start(self) -> None:
        super().start()
        self._thread.start()

    def close(self) -> None:
        """Gives the last events a moment; whatever is left goes out after the next start."""
        self._stopping.set()
        self._thread.join()
        deadline_s = time.monotonic() + 2
        while not self.problem and self._send_events() and time.monotonic() < deadline_s:
            time.sleep(0.02)
        # A clean goodbye cancels the will.
        self.client.publish(f"{self._topic}/state", self._gone, retain=True)
        super().close()

    def _find_place(self) -> None:
        self._generation, self._sent_id = self._recorder.generation, self._recorder.reader.published_id(self._belt)
        self._mark()

    def _mark(self) -> None:
        if self._marked_id != self._sent_id:
            self._marked_id = self._sent_id
            self._recorder.keep(note_published, self._belt, self._sent_id)

    def _run(self) -> None:
        while not self._stopping.wait(0.05):
            if not self.problem:
                self._send_state()
                self._send_events()

    def _send_state(self) -> None:
        readings, (before, sent_s) = self._outlet.read(), self._state
        if (
            gist := (readings.valid, readings.alarms, readings.cue)
        ) != before or time.monotonic() - sent_s >= _STATE_EVERY_S:
            self._state = gist, time.monotonic()
            self.client.publish(f"{self._topic}/state", readings.model_dump_json(), retain=True)

    def _send_events(self) -> bool:
        """Says whether any may be left. The client itself sends again what a broken connection cut off."""
        while self._taken:
            self._waiting.discard(self._taken.popleft())
        if self._waiting:
            return True
        try:
            self._find_place() if self._generation != self._recorder.generation else self._mark()
            if (revision := self._recorder.revision) == self._revision:
                return False
            lines = self._recorder.reader.journal_after(self._belt, self._sent_id, _EVENTS_AT_ONCE)
            events = [self._event(line) for line in lines if self.settings.allow_replay or not line.replay]
        except InputError:
            return False  # the log is being replaced
        self._waiting = {self.client.publish(f"{self._topic}/events", event, qos=1).mid for event in events}
        self._sent_id, self._revision = (lines[-1].id, -1) if lines else (self._sent_id, revision)
        return bool(lines)

    def _event(self, line: JournalLine) -> str:
        event: dict[str, Any] = {
            "id": f"{line.time:%Y%m%d%H%M%S}-{line.id}",
            "belt": line.belt,
            "time": line.time,
            "type": line.subject if line.subject in (FAULT, SETTINGS) else "alarm",
            "action": line.action,
            "detail": line.detail.model_dump(exclude_none=True),
            "text": line.text,
            "replay": line.replay,
        }
        if rule := RULES.get(line.subject):
            event |= {"rule": rule.name, "priority": rule.priority}
        elif line.detail.fault:
            event["fault"] = next(
                map(fault_fields, self._recorder.reader.faults(Search(ids=(line.detail.fault,)))), None
            )
        return json.dumps(event, default=lambda time: time.isoformat(timespec="milliseconds"))

    def _subscribe(self) -> None:
        self._state = None, 0.0
        if self.settings.remote_acknowledge:
            self.client.subscribe(f"{self._topic}/acknowledge", qos=1)

    def _received(self, message: MQTTMessage) -> None:
        try:
            asked = _Acknowledgement.model_validate_json(message.payload[:_LARGEST_MESSAGE_BYTES])
        except ValidationError:
            return
        if asked.rule in RULES:
            self._outlet.acknowledge(asked.rule, asked.since, asked.by[:80] or "MQTT")


class RemoteBelts(_Connection):
    """The other stations on a broker."""

    def __init__(self, site_file: SiteFile, settings: MqttSettings) -> None:
        super().__init__(site_file, settings)
        self._heard: dict[str, tuple[Readings, float]] = {}

    @property
    def belts(self) -> list[Readings]:
        """A belt that has gone quiet keeps its last alarms, but no readings."""
        return [
            readings if time.monotonic() - heard_s < _STALE_S else readings.gone()
            for readings, heard_s in list(self._heard.values())
        ]

    def acknowledge(self, belt: str, rule: str, since: AwareDatetime) -> None:
        if self.problem:
            raise InputError(self.problem)
        asked = _Acknowledgement(rule=rule, since=since, by=socket.gethostname())
        self.client.publish(f"{belt_topic(self.settings, belt)}/acknowledge", asked.model_dump_json(), qos=1)

    def _subscribe(self) -> None:
        self.client.subscribe(f"{self.settings.topic}/+/state")

    def _received(self, message: MQTTMessage) -> None:
        if not message.payload:
            self._heard.pop(message.topic, None)
            return
        try:
            readings = Readings.model_validate_json(message.payload[:_LARGEST_MESSAGE_BYTES])
        except ValidationError:
            return
        if message.topic in self._heard or len(self._heard) < _MOST_REMOTE_BELTS:
            # A retained message may be of any age.
            self._heard[message.topic] = readings, float("-inf") if message.retain else time.monotonic()
