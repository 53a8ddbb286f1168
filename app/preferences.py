"""What belongs to this PC rather than to a site: language, look, and the PIN that locks the settings."""

import hashlib
import hmac
import secrets
from typing import Literal

from pydantic import BaseModel, ValidationError

from app.files import home, read_text, write_whole
from inference.errors import InputError
from inference.words import tr

_FILE = "preferences.json"


class Preferences(BaseModel):
    language: Literal["en", "zh_CN"] | None = None
    """None follows the system."""
    light: bool = False
    pin_digest: str | None = None

    @classmethod
    def load(cls) -> Preferences:
        file = home() / _FILE
        try:
            return cls.model_validate_json(read_text(file)) if file.exists() else cls()
        except ValidationError as error:
            raise InputError(
                tr("{file} is damaged; delete it to start with the usual preferences").format(file=file)
            ) from error

    def save(self) -> None:
        write_whole(home() / _FILE, self.model_dump_json(indent=2).encode())

    def set_pin(self, pin: str) -> None:
        """An empty one takes the lock off."""
        if pin and not 4 <= len(pin) <= 64:
            raise InputError(tr("a PIN has 4 to 64 characters"))
        self.pin_digest = _digest(pin, secrets.token_hex(8)) if pin else None

    def accepts(self, pin: str) -> bool:
        digest = self.pin_digest
        return not digest or hmac.compare_digest(digest.encode(), _digest(pin, digest.partition(":")[0]).encode())


def _digest(pin: str, salt: str) -> str:
    return f"{salt}:{hashlib.scrypt(pin.encode(), salt=salt.encode(), n=2**13, r=8, p=1).hex()}"
