"""A real Mosquitto on loopback, with TLS and a password, and a subscriber that it remembers."""

import getpass
import json
import subprocess

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.support import free_port, listens, wait_for

PASSWORD = "br0ker#secret"


class Broker:
    def __init__(self, folder):
        self.port, self._folder, self._process = free_port(), folder, None
        self.events, self.states = [], {}
        certificate = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out ca.pem -subj /CN=test"
        for command in (
            f"{certificate} -addext subjectAltName=IP:127.0.0.1",
            f"mosquitto_passwd -c -b users plant {PASSWORD}",
        ):
            subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        (folder / "broker.conf").write_text(
            f"user {getpass.getuser()}\nlistener {self.port} 127.0.0.1\ncertfile ca.pem\nkeyfile key.pem\n"
            "password_file users\npersistence true\npersistence_location ./\n"
        )
        self.site_lines = (
            f"[mqtt]\nport = {self.port}\nca_file = '{folder / 'ca.pem'}'\nuser = 'plant'\npassword = '{PASSWORD}'\n"
        )
        self.client = client = Client(CallbackAPIVersion.VERSION2, "historian", clean_session=False)
        client.username_pw_set("plant", PASSWORD)
        client.tls_set(str(folder / "ca.pem"))
        client.reconnect_delay_set(1, 1)
        client.on_connect, client.on_message = lambda *_: client.subscribe("beltwatch/#", 1), self._received

    def __enter__(self):
        self.start()
        self.client.connect("127.0.0.1", self.port)
        self.client.loop_start()
        wait_for(self.client.is_connected)
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()
        self.stop()

    def start(self):
        self._process = subprocess.Popen(
            ["mosquitto", "-c", "broker.conf"], cwd=self._folder, stderr=subprocess.DEVNULL
        )
        wait_for(lambda: listens(self.port))

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def _received(self, _, __, message):
        if message.topic.endswith("/events"):
            self.events.append(json.loads(message.payload))
        elif message.topic.endswith("/state"):
            self.states[message.topic] = json.loads(message.payload or "null")
