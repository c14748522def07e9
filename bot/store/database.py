"""Connections and transactions."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlite_utils import Database

from bot import locks
from bot.errors import TuteeError
from bot.store import spares
from bot.store.schema import migrations

T = TypeVar("T")

BUSY_SECONDS = 30


def refuse_newer(path: Path) -> None:
    """Raise if a later version has migrated the database. It writes nothing, journals included."""
    # Even a read-only connection makes journal files, or rebuilds their index, unless told not to.
    try:
        if not Path(f"{path}-wal").exists():
            how = "immutable=1"
        else:
            how = f"readonly_shm={int(Path(f'{path}-shm').exists())}"
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro&{how}", uri=True)) as db:
            applied = {row[0] for row in db.execute("SELECT name FROM _sqlite_migrations")}
    except (OSError, sqlite3.DatabaseError):
        return  # It is new, or opening it properly will say what is wrong.
    with closing(Database(memory=True, execute_plugins=False)) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    if applied - known:
        raise TuteeError(
            f"{path} was written by a newer version of Tutee, and has been left as it is."
            " Upgrade Tutee, or restore a backup that this version made."
        )


class Store:
    """Any thread may read through `db`. A server writes on one thread, through `write`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._local = threading.local()
        self._opened: list[Database] = []
        self._writer = ThreadPoolExecutor(1, "decide")
        self._held = ExitStack()
        refuse_newer(path)
        self._held.enter_context(locks.using(path.parent))
        try:
            # SQLite gives its journal files the mode of the database.
            path.touch(mode=0o600)
            self._migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            self.close()
            raise TuteeError(f"Cannot open the database {path}: {error}.") from error

    @property
    def db(self) -> Database:
        """This thread's connection."""
        if not hasattr(self._local, "db"):
            connection = sqlite3.connect(self.path, BUSY_SECONDS, check_same_thread=False)
            connection.row_factory = sqlite3.Row
            db = self._local.db = Database(connection, execute_plugins=False)
            self._opened.append(db)
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "secure_delete = ON"):
                db.execute(f"PRAGMA {pragma}")
        return self._local.db

    @contextmanager
    def transaction(self) -> Iterator[Database]:
        db = self.db
        # A deferred transaction that later writes fails at once beside another writer.
        db.execute("BEGIN IMMEDIATE")
        try:
            yield db
            db.commit()
        except BaseException:
            db.rollback()
            raise

    @contextmanager
    def snapshot(self) -> Iterator[Database]:
        """Several reads that see one moment, and hold up no writer."""
        db = self.db
        db.execute("BEGIN")
        try:
            yield db
        finally:
            db.rollback()

    async def write(self, change: Callable[..., T], *args: Any) -> T:
        """Run `change(db, *args)` in a transaction of its own, and return once it is on disk."""

        def run() -> T:
            with self.transaction() as db:
                return change(db, *args)

        return await self.on_writer(run)

    async def on_writer(self, job: Callable[..., T], *args: Any) -> T:
        """Run `job` on the writing thread, for callers that must see their own rollback."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, job, *args)

    def close(self) -> None:
        self._writer.shutdown()
        for db in self._opened:
            db.close()
        self._held.close()

    def _migrate(self) -> None:
        if migrations.pending(self.db):
            self.db.enable_wal()
            with self.transaction() as db:
                # The copies of a wipe that was cut short would miss the changes.
                spares.give_up(db)
                migrations.apply(db)
