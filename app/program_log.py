"""The program's own messages, in files that rotate."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from app.files import home

_FILE_BYTES, _OLD_FILES = 2_000_000, 4


def program_log() -> Path:
    return home() / "messages" / "beltwatch.log"


def keep_program_log() -> None:
    """A read-only home or a full disk must not stop the inspection."""
    logging.raiseExceptions = False
    with suppress(OSError):
        program_log().parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(program_log(), maxBytes=_FILE_BYTES, backupCount=_OLD_FILES, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.getLogger("app").setLevel(logging.INFO)
