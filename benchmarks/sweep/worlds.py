"""Two data folders that differ only in size, and the files that go with them."""

import asyncio
import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks import large_chat, large_log
from benchmarks.large_chat import NAMES, Taught
from benchmarks.photo_sets import IMAGES, photo_sets
from bot.activities.lesson import reviews, subjects
from bot.activities.study import enrolment, opening
from bot.activities.study.reading import read_design
from bot.activities.study.simulation.line import Line
from bot.activities.study.simulation.protocol import take_part
from bot.config import Config, load_config
from bot.engine import Engine
from bot.messages import OWNER, Address, Incoming
from bot.models import load_models
from bot.store import Store, access, concepts, examples, identities, studies
from tests.bot.activities.study.studies import install_tiny, small

SCALES = (1, 10)
PRESET = "light"
# At the usual size. The first four are those of each of the three chats.
THINGS, PHOTOS, TURNS, ROUTINES = 20, 200, 800, 5
OTHERS_TURNS, PARTICIPANTS, FILES, EXAMPLES = 10_000, 4, 20, 20
CHATS = {
    "Telegram": Address("telegram", "77000001", "77000001"),
    "Browser": OWNER,
    "Terminal": Address("terminal", "sweep", "sweep"),
}
# Every thing was last reviewed then, and so is due.
_LONG_AGO = time.time() - 30 * 86_400
_SETTINGS = f"tutee:\n  preset: {PRESET}\n  messages_per_minute: 0\n"


@dataclass(frozen=True)
class World:
    folder: Path
    scale: int

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.yml"

    @property
    def design(self) -> Path:
        return self.folder / "study.yml"

    @property
    def pictures(self) -> Path:
        """A folder per class of photos that no chat has seen."""
        return self.folder / "pictures"

    @property
    def config(self) -> Config:
        return load_config(self.data, self.settings)

    def copy(self, parent: Path) -> "World":
        return World(shutil.copytree(self.folder, parent / str(self.scale)), self.scale)


def build(parent: Path) -> list[World]:
    worlds = [World(parent.absolute() / str(scale), scale) for scale in SCALES]
    for world in worlds:
        if not (world.folder / "built").exists():
            shutil.rmtree(world.folder, ignore_errors=True)
            _build(world)
            (world.folder / "built").touch()
    return worlds


def unseen() -> Iterator[Path]:
    """Photos of the classes that the smaller chats know, which no chat has been taught."""
    spare = [path for photos in _classes()[:THINGS] for path, _ in photos[PHOTOS // THINGS :]]
    return (spare[at] for at in np.random.default_rng(0).permutation(len(spare)))


@cache
def _classes() -> list[Taught]:
    """The classes of every set, shuffled, with the large ones cut into several."""
    found, size = [], PHOTOS // THINGS + 10
    for each in photo_sets().values():
        files, vectors = each.columns["file"], each.vectors(PRESET)
        for label in range(each.classes):
            rows = np.flatnonzero(each.labels == label)
            for at in range(0, len(rows) - size + 1, size):
                found.append(
                    [(IMAGES / each.name / files[r], vectors[r]) for r in rows[at:][:size]]
                )
    return [found[at] for at in np.random.default_rng(0).permutation(len(found))]


def _build(world: World) -> None:
    world.data.mkdir(mode=0o700, parents=True)
    world.settings.write_text(_SETTINGS)
    world.design.write_text(small(participants=1000).json())
    spare = [photos[PHOTOS // THINGS :] for photos in _classes()[THINGS:]]
    for number, photos in enumerate(spare[: FILES * world.scale // 10]):
        (world.pictures / f"kind {number}").mkdir(parents=True)
        for at, (path, _) in enumerate(photos):
            shutil.copy(path, world.pictures / f"kind {number}" / f"{at}{path.suffix}")
    config, things = world.config, THINGS * world.scale
    taught = [photo for photos in _classes()[:things] for photo in photos[: PHOTOS // THINGS]]
    with closing(Engine(config, load_models(config))) as engine:
        store = engine.store
        large_log.fill(store, OTHERS_TURNS * world.scale, per_chat=50)
        for address in CHATS.values():
            with store.transaction() as db:
                ids = identities.ensure(db, address, PRESET)
                if address.channel == "telegram":
                    access.admit(db, ids.chat, access.standing_invite(db))
                    access.consent(db, ids)
            large_chat.fill(store, ids, taught, engine.encoder_name, things, TURNS * world.scale)
            with store.transaction() as db:
                for each in concepts.concepts(db, ids.knowledge).values():
                    reviews.record(db, ids, subjects.OWN, each.id, each.name, True, _LONG_AGO)
            asyncio.run(_add_routines(engine, address, ROUTINES * world.scale))
        _add_examples(store, EXAMPLES * world.scale)
        asyncio.run(_run_study(engine, world))


def _add_examples(store: Store, count: int) -> None:
    with store.transaction() as db:
        for name in NAMES[:count]:
            examples.keep_written(db, f"how much does a {name} cost", "prices", None, "written")


async def _add_routines(engine: Engine, address: Address, count: int) -> None:
    for name in NAMES[-count:]:
        words = f"{name} drill means show me a {NAMES[0]} and then say well done"
        draft = await engine.handle(Incoming(address, words))
        await engine.handle(Incoming(address, press=draft.replies[-1].buttons[0].id))


async def _run_study(engine: Engine, world: World) -> None:
    install_tiny(engine.config)
    study = opening.freeze(engine.store, engine.config, read_design(world.design), "live")
    truth = studies.classes(engine.store.db, study.id)
    for number in range(PARTICIPANTS * world.scale):
        participant = await engine.store.write(enrolment.arrive, study, "web", f"teacher-{number}")
        await take_part(Line(engine, participant), truth, str(number), {})
