"""What to watch, with which settings, and where to log it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from app.cameras.choice import make_source
from app.cameras.demo import DEMO, DemoCamera
from app.cameras.source import Source, is_replay
from app.files import home, write_whole
from app.site import SiteFile
from app.site_keys import Site
from inference.errors import InputError
from inference.words import tr

_MOST_BELTS = 32
_KEPT_BY_THE_DEMO = ("offtrack", "alarms", "storage", "modbus", "mqtt")


@dataclass(frozen=True)
class Job:
    source: Source
    word: str
    """The SOURCE as it was given; it may hold a password."""
    site_file: SiteFile
    data: Path | None
    """None for the usual folder."""

    @classmethod
    def of(cls, word: str | None, site_file: SiteFile | None, data: Path | None) -> Job:
        if site_file and not (word := word or site_file.site.camera.source):
            raise InputError(tr("{path} names no camera.source, so give a SOURCE").format(path=site_file.path))
        word, site_file = word or DEMO, site_file or SiteFile()
        source = make_source(word, site_file)
        if isinstance(source, DemoCamera):
            # A real site's limits and links apply, but not its belt or calibration; nor is its file overwritten.
            kept = {section: getattr(site_file.site, section) for section in _KEPT_BY_THE_DEMO}
            if (mqtt := site_file.site.mqtt) and mqtt.ca_file:
                kept["mqtt"] = mqtt.model_copy(update={"ca_file": str(site_file.resolve(mqtt.ca_file))})
            word, site_file = source.word, demo_site(source.word).changed(**kept)
        return cls(source, word, site_file, data)

    @classmethod
    def several(cls, word: str | None, paths: Sequence[Path], data: Path | None) -> list[Job]:
        """With several sites, the SOURCE serves those that name none."""
        site_files = [SiteFile.load(path) for path in paths]
        if len(site_files) < 2:
            return [cls.of(word, site_files[0] if site_files else None, data)]
        jobs = [cls.of(site_file.site.camera.source or word, site_file, data) for site_file in site_files]
        return [
            replace(job, site_file=job.site_file.changed(name=f"DEMO {site_file.name}"[:80])) if job.is_demo else job
            for job, site_file in zip(jobs, site_files, strict=True)
        ]

    @property
    def is_demo(self) -> bool:
        return isinstance(self.source, DemoCamera)

    @property
    def is_replay(self) -> bool:
        return is_replay(self.source)

    @property
    def folder(self) -> Path:
        return self.data or usual_folder(self.is_demo)

    def switched(self, word: str | None, site_file: SiteFile | None) -> Job:
        """A chosen data folder is kept, unless that would mix the demo with a real belt."""
        job = Job.of(word, site_file, self.data)
        return job if job.is_demo == self.is_demo else replace(job, data=None)


def check_together(jobs: Sequence[Job]) -> None:
    names = [job.site_file.name for job in jobs]
    if len(jobs) > _MOST_BELTS:
        raise InputError(tr("one program watches up to {most_belts} cameras").format(most_belts=_MOST_BELTS))
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(tr('two sites are named "{twice}"; give each its own name').format(twice=twice))
    if len({job.is_demo for job in jobs}) > 1:
        raise InputError(tr("the demo cannot share a log with a real belt; watch it by itself"))


def demo_site(word: str = DEMO) -> SiteFile:
    camera = DemoCamera(word)
    return SiteFile(Site.model_validate(camera.facts | {"name": camera.name, "camera": {"source": word}}))


def usual_folder(demo: bool) -> Path:
    return home() / ("demo" if demo else "log")


def last_sites() -> list[Path]:
    note = home() / "last-site.txt"
    return [Path(line) for line in note.read_text("utf-8").splitlines()] if note.exists() else []


def remember_sites(site_files: Sequence[SiteFile]) -> None:
    """Only a site that names its camera can be started by itself."""
    paths = [site_file.path.resolve() for site_file in site_files if site_file.path and site_file.site.camera.source]
    if paths and paths != last_sites():
        write_whole(home() / "last-site.txt", "\n".join(map(str, paths)).encode())
