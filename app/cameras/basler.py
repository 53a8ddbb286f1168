"""Basler cameras; the only module that touches pypylon."""

import os
import time
from pathlib import Path
from typing import Any

from pypylon import genicam, pylon

from app.cameras.source import CameraError
from app.site_keys import BaslerSettings
from inference.types import Array
from inference.words import tr

_SILENCE_S = 2.0
_HEARTBEAT_MS = 2000
"""How long a GigE camera stays claimed after a crash."""


def _devices() -> list[Any]:
    factory = pylon.TlFactory.GetInstance()
    if "PYLON_CAMEMU" not in os.environ:
        return list(factory.EnumerateDevices())
    emulated = pylon.DeviceInfo()
    emulated.SetDeviceClass("BaslerCamEmu")
    return list(factory.EnumerateDevices([emulated]))


def driver_version() -> str:
    return str(pylon.GetPylonVersionString())


def list_cameras() -> list[tuple[str, str]]:
    """The serial number and model of each camera."""
    return [(device.GetSerialNumber(), device.GetModelName()) for device in _devices()]


class BaslerCamera:
    is_live = True

    def __init__(self, serial: str, settings: BaslerSettings, features_file: Path | None) -> None:
        """With no serial it takes the first camera, and from then on only that one."""
        self.name = f"basler:{serial}"
        self.failed_grabs = 0
        self.exposure_us: float | None = None
        self.device: Any = None
        self._serial, self._settings, self._features_file = serial, settings, features_file
        self._converter = pylon.ImageFormatConverter()
        self._converter.OutputPixelFormat = pylon.PixelType_BGR8packed

    def open(self) -> None:
        devices = _devices()
        chosen = next((device for device in devices if self._serial in ("", device.GetSerialNumber())), None)
        if chosen is None:
            present = ", ".join(device.GetSerialNumber() for device in devices)
            raise CameraError(
                tr("no Basler camera {serial}was found").format(serial=f"{self._serial} ".lstrip())
                + (tr("; present: {serials}").format(serials=present) if present else "")
            )
        self._serial = chosen.GetSerialNumber()
        self.name = f"basler:{self._serial}"
        try:
            self.device = pylon.InstantCamera(pylon.TlFactory.GetInstance().CreateDevice(chosen))
            self.device.Open()
            self._configure()
            exposure = self._feature("ExposureTime", "ExposureTimeAbs")
            self.exposure_us = None if exposure is None else exposure.GetValue()
            self.device.StartGrabbing(pylon.GrabStrategy_OneByOne)
        except genicam.GenericException as error:
            raise CameraError(
                tr("{name} cannot be opened: {reason}").format(name=self.name, reason=_reason(error))
            ) from error

    def read(self) -> tuple[Array, float]:
        deadline_s = time.monotonic() + _SILENCE_S
        try:
            # Removal callbacks get missed, so poll.
            while time.monotonic() < deadline_s and not self.device.IsCameraDeviceRemoved():
                with self.device.RetrieveResult(200, pylon.TimeoutHandling_Return) as grab:
                    if grab.IsValid() and grab.GrabSucceeded():
                        return self._converter.Convert(grab).GetArray(), time.monotonic()
                    self.failed_grabs += grab.IsValid()
        except genicam.GenericException as error:
            raise CameraError(tr("{name} failed: {reason}").format(name=self.name, reason=_reason(error))) from error
        raise CameraError(tr("{name} stopped sending").format(name=self.name))

    def save_features(self, file: Path) -> None:
        """Call it from the reading thread."""
        # A file saved while grabbing lacks the picture's size and format.
        self.device.StopGrabbing()
        try:
            pylon.FeaturePersistence.Save(str(file), self.device.GetNodeMap())
        except genicam.GenericException as error:
            raise CameraError(
                tr("{file} cannot be saved: {reason}").format(file=file, reason=_reason(error))
            ) from error
        finally:
            self.device.StartGrabbing(pylon.GrabStrategy_OneByOne)

    def close(self) -> None:
        if self.device is not None:
            self.device.DestroyDevice()
            self.device = None

    def _configure(self) -> None:
        settings = self._settings
        if self.device.IsGigE():
            pylon.IntegerParameter(self.device.GetTLNodeMap(), "HeartbeatTimeout").TrySetValue(_HEARTBEAT_MS)
        if self._features_file:
            pylon.FeaturePersistence.Load(str(self._features_file), self.device.GetNodeMap(), True)
        self._set("pixel_format", settings.pixel_format, "PixelFormat")
        if settings.region:
            left, top, width, height = settings.region
            # Offsets go to zero first, since they limit the size. Line-scan cameras have no OffsetY.
            for value, name in (
                (0, "OffsetX"),
                (0, "OffsetY"),
                (width, "Width"),
                (height, "Height"),
                (left, "OffsetX"),
                (top, "OffsetY"),
            ):
                self._set("region", value, name, needed=bool(value))
        for key, automatic, names in (
            ("exposure_us", "ExposureAuto", ("ExposureTime", "ExposureTimeAbs")),
            ("gain_db", "GainAuto", ("Gain", "GainAbs")),
        ):
            if (value := getattr(settings, key)) is not None:
                self._set(key, "Off", automatic, needed=False)
                self._set(key, value, *names)
        if settings.frames_per_s:
            self._set("frames_per_s", True, "AcquisitionFrameRateEnable", needed=False)
            self._set("frames_per_s", settings.frames_per_s, "AcquisitionFrameRate", "AcquisitionFrameRateAbs")
        if settings.trigger:
            self._set("trigger", "FrameStart", "TriggerSelector")
            self._set("trigger", "Off" if settings.trigger == "off" else "On", "TriggerMode")
            self._set("trigger", None if settings.trigger == "off" else settings.trigger.capitalize(), "TriggerSource")
        self._set("line_rate_hz", settings.line_rate_hz, "AcquisitionLineRate", "AcquisitionLineRateAbs")
        self._set("packet_size", settings.packet_size, "GevSCPSPacketSize")
        self._set("packet_delay", settings.packet_delay, "GevSCPD")

    def _feature(self, *names: str) -> Any:
        """Older models know a feature by another name."""
        return next((feature for name in names if (feature := getattr(self.device, name)).IsWritable()), None)

    def _set(self, key: str, value: object, *names: str, needed: bool = True) -> None:
        if value is None:
            return
        feature = self._feature(*names)
        if feature is None and needed:
            raise CameraError(tr("{name} has no setting for basler.{key}").format(name=self.name, key=key))
        try:
            if feature is not None:
                feature.SetValue(value)
        except genicam.GenericException as error:
            raise CameraError(
                tr("{name} refuses basler.{key} = {value}: {reason}").format(
                    name=self.name, key=key, value=value, reason=_reason(error)
                )
            ) from error


def _reason(error: Exception) -> str:
    return " ".join(str(error).split(" : ")[0].split())
