"""Opens the log's SQLite file, for its one writer or for any number of readers."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from sqlalchemy import Engine, NullPool, StaticPool, create_engine, event
lazy from alembic import command
lazy from alembic.config import Config

from inference.errors import InputError
from inference.words import tr

LOG_FILE = "beltwatch.db"
MIGRATIONS = Path(__file__).with_name("migrations")
_CHECKED_AT_START_BYTES = 50_000_000
"""Checking a larger log would delay the first frame. Its damage shows when it is met."""


class DamagedLogError(InputError):
    """The file is not a sound database."""


def known_formats() -> list[str]:
    """Oldest first. Read from the file names, since Alembic is slow to import."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def shows_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def stored_format(file: Path) -> str | None:
    """None for a log not yet written."""
    if not file.exists():
        return None
    try:
        with closing(connect(file, "ro")) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "alembic_version" not in tables:
                raise InputError(tr("{file} is not a Beltwatch log").format(file=file))
            version: str | None = (
                connection.execute("SELECT version_num FROM alembic_version").fetchone()[0] if tables else None
            )
    except sqlite3.Error as error:
        kind = DamagedLogError if shows_damage(error) else InputError
        raise kind(
            tr("{file} cannot be read as a log ({cause}); it was left untouched").format(file=file, cause=error)
        ) from error
    if version and version not in known_formats():
        raise InputError(tr("{file} was written by a newer Beltwatch; it was left untouched").format(file=file))
    return version


def check_soundness(file: Path) -> None:
    try:
        with closing(connect(file, "ro")) as connection:
            verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        if not shows_damage(error):
            raise InputError(tr("{file} cannot be checked: {cause}").format(file=file, cause=error)) from error
        verdict = str(error)
    if verdict != "ok":
        raise DamagedLogError(tr("{file} is damaged").format(file=file))


def writing_engine(file: Path) -> Engine:
    """One connection. The file is created, or copied aside and migrated, first."""
    version = stored_format(file)
    if version and file.stat().st_size < _CHECKED_AT_START_BYTES:
        check_soundness(file)
    if version and version != known_formats()[-1]:
        copy_log(file, file.with_name(f"beltwatch-format-{version}.db"))
    return _current_engine(file, version)


def upgrade(file: Path) -> None:
    """For a scratch copy."""
    _current_engine(file, stored_format(file)).dispose()


def copy_log(file: Path, copy: Path) -> None:
    """Whole and consistent, also while the log is being written."""
    try:
        with closing(connect(file, "ro")) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise InputError(tr("{file} cannot be copied: {cause}").format(file=file, cause=error)) from error


def set_aside(folder: Path, why: str) -> Path:
    """Moves the log into a new folder beside it. Its pictures stay where they are."""
    aside = Path(mkdtemp(prefix=f"{why}-{datetime.now(UTC):%Y%m%d-%H%M%S}-", dir=folder))
    # The write-ahead file goes first, or a crash could leave it to be taken for the next log's.
    for ending in ("-wal", "-shm", ""):
        if (file := folder / (LOG_FILE + ending)).exists():
            file.replace(aside / file.name)
    return aside


def reading_engine(file: Path) -> Engine:
    return create_engine("sqlite://", creator=lambda: connect(file, "ro"), poolclass=NullPool)


def connect(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )


def _current_engine(file: Path, version: str | None) -> Engine:
    engine = create_engine("sqlite://", creator=lambda: connect(file, "rwc"), poolclass=StaticPool)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    # Python's driver would otherwise commit a migration's statements one by one.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    if version != known_formats()[-1]:
        _migrate(engine)
    return engine


def _migrate(engine: Engine) -> None:
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
