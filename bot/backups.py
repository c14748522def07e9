"""A backup is one zip of the database and the galleries. All of this blocks."""

import os
import re
import shutil
import sqlite3
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bot import locks
from bot.config import Config
from bot.errors import TuteeError
from bot.store import Store, copies, ledger
from bot.store.database import refuse_newer

_DAY = 24 * 3600
# What a backup must leave free, so that it is never what fills the disk.
SPARE_BYTES = 100 * 10**6
_OURS = re.compile(r"(backup|replaced)-\d{8}-\d{6}(-\d+)?\.zip")
_SCRATCH = ".tutee-partial-"
_DATABASE, _JOURNAL, _GALLERIES = "tutee.db", "tutee.db-wal", "galleries"


def make(config: Config, file: Path | None = None) -> Path:
    """Safe beside a server. The file appears whole or not at all."""
    if not config.database.exists():
        raise TuteeError(f"There is no database in {config.data}. Name its folder with --data.")
    refuse_newer(config.database)
    folder = file.parent if file else config.backups
    with locks.using(config.data), _explained(f"write the backup in {folder}"):
        file = file or _new_name(config, "backup")
        # The unzipped copy stays on the data's own volume, which may be the only encrypted one.
        with _scratch(config.data) as scratch:
            _check_room(config.data, config.database.stat().st_size)
            copies.copy(config.database, scratch / _DATABASE)
            _pack(config, [scratch / _DATABASE], file)
        copy_ledger(config)
    return file


def copy_ledger(config: Config) -> None:
    """The backups may be on another disk and outlive this one, so erasures are noted there too."""
    if config.backups.is_dir():
        ledger.append(config.backups, ledger.read(config.data))


@dataclass(frozen=True)
class Restored:
    #: The backup of what was replaced.
    kept: Path | None
    #: How many ledger entries were applied again.
    applied: int
    #: Messages that were waiting for their turn, and will now get none.
    dropped: int
    #: Whether there was nowhere to learn of later erasures from.
    blind: bool


def restore(config: Config, file: Path) -> Restored:
    # These bring numpy, which making a backup need not wait for.
    from bot.store import blocks, erasure, wiping

    data = config.data
    blind = not (config.database.exists() or ledger.read(data) or ledger.read(file.parent))
    with locks.alone(data), _explained(f"restore {file}"), _scratch(data) as scratch:
        _unpack(file, scratch)
        # A backup brings the ledger as it then stood, and a newer copy may lie beside it.
        for folder in (data, file.parent):
            ledger.append(scratch, ledger.read(folder))
        if (data / ledger.KEY_FILE).exists():
            shutil.copy(data / ledger.KEY_FILE, scratch)
        with closing(Store(scratch / _DATABASE)) as store:
            if problem := copies.damage(store):
                raise TuteeError(f"The database in {file} is damaged: {problem}.")
            with store.transaction() as db:
                copies.drop_messages_in_transit(db)
                applied = erasure.catch_up(db)
                dropped = copies.carry_over(db, config.database)
                blocks.stop_reminders(db)
            wiping.rewrite(store)
        old = _as_it_stands(config, scratch / "replaced")
        kept = _new_name(config, "replaced") if old or config.galleries.exists() else None
        if kept:
            _pack(config, old, kept)
        ledger.append(data, ledger.read(scratch))
        for name in (_JOURNAL, f"{_DATABASE}-shm"):
            (data / name).unlink(missing_ok=True)
        (scratch / _DATABASE).replace(config.database)
        if config.galleries.exists():
            config.galleries.rename(scratch / "old")
        if (scratch / _GALLERIES).exists():
            (scratch / _GALLERIES).rename(config.galleries)
    return Restored(kept, applied, dropped, blind)


def _as_it_stands(config: Config, folder: Path) -> list[Path]:
    """The database less its messages in transit, or byte for byte if it is too damaged to open."""
    if config.database.exists():
        folder.mkdir()
        with suppress(sqlite3.DatabaseError):
            copies.copy(config.database, folder / _DATABASE)
            return [folder / _DATABASE]
    return [config.data / name for name in (_DATABASE, _JOURNAL) if (config.data / name).exists()]


def newest(config: Config) -> Path | None:
    made = [file for file in _stored(config) if file.name.startswith("backup")]
    return max(made, key=lambda file: file.stat().st_mtime, default=None)


def check_folder(config: Config) -> None:
    """Raise if a backup could not be written now. It leaves nothing behind."""
    nearest = next(path for path in (config.backups, *config.backups.parents) if path.exists())
    with _explained(f"write in {config.backups}"), _scratch(nearest):
        _check_room(nearest, config.database.stat().st_size if config.database.exists() else 0)


def age(file: Path) -> float:
    return time.time() - file.stat().st_mtime


def keep_schedule(config: Config) -> None:
    """Make a backup if one is due, and delete the old. The newest stays, however old."""
    last = newest(config)
    try:
        if config.backup_hours and (last is None or age(last) >= config.backup_hours * 3600):
            last = make(config)
    finally:
        for file in _stored(config):
            if file != last and age(file) > config.backup_days * _DAY:
                file.unlink()
        for folder in (config.data, config.backups):
            for left in folder.glob(f"{_SCRATCH}*"):
                if age(left) > _DAY:
                    shutil.rmtree(left)
    copy_ledger(config)


def _stored(config: Config) -> list[Path]:
    return [file for file in config.backups.glob("*.zip") if _OURS.fullmatch(file.name)]


def _new_name(config: Config, kind: str) -> Path:
    config.backups.mkdir(mode=0o700, parents=True, exist_ok=True)
    stem = f"{kind}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}"
    names = (f"{stem}-{n}.zip" if n > 1 else f"{stem}.zip" for n in count(1))
    return next(config.backups / name for name in names if not (config.backups / name).exists())


def _pack(config: Config, database: list[Path], target: Path) -> None:
    members = {file.name: file for file in database}
    if (config.data / ledger.FILE).exists():
        members[ledger.FILE] = config.data / ledger.FILE
    for photo in sorted(config.galleries.glob("[!.]*/*/*.jpg")):
        members[str(photo.relative_to(config.data))] = photo
    with _scratch(target.parent) as scratch:
        _check_room(scratch, sum(file.stat().st_size for file in members.values()))
        (scratch / "new").touch(mode=0o600)
        with (scratch / "new").open("wb") as out:
            with zipfile.ZipFile(out, "w", strict_timestamps=False) as archive:
                for name, file in members.items():
                    archive.write(file, name)
            out.flush()
            os.fsync(out.fileno())
        (scratch / "new").replace(target)


def _unpack(file: Path, folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
        if not sizes.get(_DATABASE):
            raise TuteeError(f"{file} is not a backup. For an export, use `tutee import`.")
        _check_room(folder, sum(sizes.values()))
        ours = (_DATABASE, _JOURNAL, ledger.FILE, _GALLERIES)
        archive.extractall(folder, [name for name in sizes if name.split("/")[0] in ours])
    for path in folder.rglob("*"):
        path.chmod(0o700 if path.is_dir() else 0o600)


def _check_room(folder: Path, size: int) -> None:
    free, needed = shutil.disk_usage(folder).free, size + SPARE_BYTES
    if free < needed:
        raise OSError(f"it needs {needed / 1e6:,.0f} MB, and the disk has {free / 1e6:,.0f} free")


@contextmanager
def _scratch(parent: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=parent) as folder:
        yield Path(folder)


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except zipfile.BadZipFile as error:
        advice = "It is damaged, cut short or no backup. Copy it again, or take an older one."
        raise TuteeError(f"Cannot {what}: {error}. {advice}") from error
    except (OSError, sqlite3.DatabaseError) as error:
        raise TuteeError(f"Cannot {what}: {getattr(error, 'strerror', None) or error}.") from error
