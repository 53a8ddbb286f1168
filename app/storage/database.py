"""Opens the log's SQLite file, for its one writer or for any number of readers."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, NullPool, StaticPool, create_engine, event

from inference.errors import InputError

LOG_FILE = "beltwatch.db"
MIGRATIONS = Path(__file__).with_name("migrations")


def known_formats() -> list[str]:
    """Oldest first. Read from the file names, since Alembic is slow to import."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_format(file: Path) -> str | None:
    """None for a log not yet written."""
    if not file.exists():
        return None
    try:
        with closing(_connect(file, "ro")) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if tables and "alembic_version" not in tables:
                raise InputError(f"{file} is not a Beltwatch log")
            version: str | None = (
                connection.execute("SELECT version_num FROM alembic_version").fetchone()[0] if tables else None
            )
    except sqlite3.Error as error:
        raise InputError(f"{file} cannot be read as a log ({error}); it was left untouched") from error
    if version and version not in known_formats():
        raise InputError(f"{file} was written by a newer Beltwatch; it was left untouched")
    return version


def writing_engine(file: Path) -> Engine:
    """One connection. The file is created or migrated first."""
    version = stored_format(file)
    engine = create_engine("sqlite://", creator=lambda: _connect(file, "rwc"), poolclass=StaticPool)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")

    # Python's driver would otherwise commit a migration's statements one by one.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    if version != known_formats()[-1]:
        if version:
            with (
                closing(_connect(file, "ro")) as old,
                closing(sqlite3.connect(file.with_name(f"beltwatch-format-{version}.db"))) as copy,
            ):
                old.backup(copy)
        _migrate(engine)
    return engine


def reading_engine(file: Path) -> Engine:
    return create_engine("sqlite://", creator=lambda: _connect(file, "ro"), poolclass=NullPool)


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{file.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )


def _migrate(engine: Engine) -> None:
    from alembic import command
    from alembic.config import Config

    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
