"""The site file's keys and their limits. docs/site-file.md describes each."""

from difflib import get_close_matches
from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from app.alarms.rules import RULES
from inference.errors import InputError
from inference.settings import BeltFacts, Mounting, Section, Settings
from inference.words import tr


class Camera(Mounting):
    source: str | None = None
    folder_frames_per_s: float = Field(default=25.0, gt=0, le=10_000)


class Belt(BeltFacts):
    model_config = ConfigDict(from_attributes=True)

    numbers_file: str | None = None


class BaslerSettings(Section):
    """Whatever is None stays as the camera, or its .pfs file, has it."""

    features_file: str | None = None
    pixel_format: str | None = None
    region: tuple[int, int, int, int] | None = None
    exposure_us: float | None = Field(default=None, gt=0)
    gain_db: float | None = None
    frames_per_s: float | None = Field(default=None, gt=0)
    trigger: Literal["off", "line1", "line2", "line3", "line4"] | None = None
    line_rate_hz: float | None = Field(default=None, gt=0)
    packet_size: int | None = Field(default=None, ge=220, le=16_404)
    packet_delay: int | None = Field(default=None, ge=0)


class ModelFolders(Section):
    edges: str | None = None
    damage: str | None = None
    opinion: str | None = None
    digits: str | None = None
    foreign: str | None = None
    steel: str | None = None
    strip: str | None = None


class AlarmSettings(Section):
    out_of_service: tuple[str, ...] = ()

    @field_validator("out_of_service")
    @classmethod
    def _are_rules(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        names = tuple(name.strip().lower() for name in names)
        if unknown := set(names) - set(RULES):
            raise ValueError(
                tr("there is no alarm {unknown}; they are {rules}").format(unknown=min(unknown), rules=", ".join(RULES))
            )
        return names


class Retention(Section):
    picture_days: float = Field(default=365.0, gt=0, le=36_500)
    record_days: float = Field(default=3650.0, gt=0, le=36_500)
    least_free_mb: float = Field(default=1000.0, ge=0)


class _Link(Section):
    host: str = Field(default="127.0.0.1", pattern=r"^[\w.:-]+$")
    allow_replay: bool = False


class ModbusSettings(_Link):
    port: int = Field(default=5020, ge=1, le=65_535)
    unit: int = Field(default=1, ge=1, le=247)


class MqttSettings(_Link):
    port: int | None = Field(default=None, ge=1, le=65_535)
    tls: bool | None = None
    ca_file: str | None = None
    user: str | None = None
    password: str | None = Field(default=None, repr=False)
    topic: str = Field(default="beltwatch", pattern=r"^[\w -]+(/[\w -]+)*$", max_length=200)
    show_remote: bool = True
    remote_acknowledge: bool = True

    @property
    def uses_tls(self) -> bool:
        """Unless told otherwise, nothing leaves this PC in the clear."""
        stays_here = self.host.lower() in ("127.0.0.1", "localhost", "::1")
        return bool(self.ca_file or not stays_here) if self.tls is None else self.tls

    @property
    def port_in_use(self) -> int:
        return self.port or (8883 if self.uses_tls else 1883)


class Site(Settings):
    name: str | None = Field(default=None, min_length=1, max_length=80)
    camera: Camera = Camera()
    belt: Belt = Belt()
    basler: BaslerSettings = BaslerSettings()
    gpu: bool = False
    models: ModelFolders = ModelFolders()
    earlier_models: ModelFolders = ModelFolders()
    """What a roll-back returns to; where None, the shipped model."""
    alarms: AlarmSettings = AlarmSettings()
    storage: Retention = Retention()
    modbus: ModbusSettings | None = None
    mqtt: MqttSettings | None = None


def validated_site(values: dict[str, Any], prefix: str) -> Site:
    try:
        return Site.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            known = _keys(Site)
            guesses = [name for name in known if name.endswith(f".{problem['loc'][-1]}")] or get_close_matches(
                key, known, 1
            )
            raise InputError(
                prefix
                + tr("unknown key {key}").format(key=key)
                + (tr("; did you mean {key}?").format(key=guesses[0]) if guesses else "")
            ) from None
        wording = {
            "int_from_float": tr("must be a whole number"),
            "float_parsing": tr("must be a number"),
            "float_type": tr("must be a number"),
            "greater_than": tr("must be more than {gt:g}"),
            "greater_than_equal": tr("must be at least {ge:g}"),
            "less_than": tr("must be less than {lt:g}"),
            "less_than_equal": tr("must be at most {le:g}"),
            "literal_error": tr("must be one of {expected}"),
        }.get(problem["type"])
        # The value is left out, since it might be an address with a password.
        cause = wording.format(**problem.get("ctx", {})) if wording else problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{prefix}{key + ': ' if key else ''}{cause}") from None


def _keys(model: type[BaseModel]) -> list[str]:
    keys = []
    for name, info in model.model_fields.items():
        sections = [
            kind
            for kind in (info.annotation, *get_args(info.annotation))
            if isinstance(kind, type) and issubclass(kind, Section)
        ]
        keys += [name, *(f"{name}.{key}" for section in sections for key in _keys(section))]
    return keys
