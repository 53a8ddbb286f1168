"""What to watch, with which settings, and where to log it."""

from dataclasses import dataclass, replace
from pathlib import Path

from app.cameras.choice import make_source
from app.cameras.demo import DEMO, DemoCamera
from app.cameras.source import Source
from app.files import home, write_whole
from app.site import Belt, Camera, Site, SiteFile
from inference.errors import InputError
from inference.simulation.belt import demo_scenario


@dataclass(frozen=True)
class Job:
    source: Source
    word: str
    """The SOURCE as it was given; it may hold a password."""
    site_file: SiteFile
    data: Path | None
    """None for the usual folder."""

    @classmethod
    def of(cls, word: str | None, site_file: SiteFile | None, data: Path | None) -> "Job":
        if site_file and not (word := word or site_file.site.camera.source):
            raise InputError(f"{site_file.path} names no camera.source, so give a SOURCE")
        word = word or DEMO
        source = make_source(word, site_file or SiteFile())
        if isinstance(source, DemoCamera):
            # A real site's limits apply, but not its belt or its calibration; nor may the demo overwrite its file.
            word, site_file = DEMO, demo_site().changed(offtrack=(site_file or SiteFile()).site.offtrack)
        return cls(source, word, site_file or SiteFile(), data)

    @property
    def is_demo(self) -> bool:
        return isinstance(self.source, DemoCamera)

    @property
    def folder(self) -> Path:
        return self.data or usual_folder(self.is_demo)

    def switched(self, word: str | None, site_file: SiteFile | None) -> "Job":
        """A chosen data folder is kept, unless that would mix the demo with a real belt."""
        job = Job.of(word, site_file, self.data)
        return job if job.is_demo == self.is_demo else replace(job, data=None)


def demo_site() -> SiteFile:
    return SiteFile(
        Site(name=DemoCamera.name, camera=Camera(source=DEMO), belt=Belt.model_validate(demo_scenario().facts))
    )


def usual_folder(demo: bool) -> Path:
    return home() / ("demo" if demo else "log")


def last_site() -> Path | None:
    note = home() / "last-site.txt"
    return Path(note.read_text("utf-8")) if note.exists() else None


def remember_site(site_file: SiteFile) -> None:
    """Only a site that names its camera can be started by itself."""
    if site_file.path and site_file.site.camera.source:
        write_whole(home() / "last-site.txt", str(site_file.path.resolve()).encode())
