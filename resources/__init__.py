"""Files that ship with the program."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
MODELS, TRANSLATIONS = _HERE / "models", _HERE / "translations"
ICON, ALARM_SOUND = _HERE / "icons/beltwatch.png", _HERE / "sounds/alarm.wav"
