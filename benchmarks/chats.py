"""A real engine on a scratch store, for benchmarks that go through the whole dialogue."""

import asyncio
import csv
import itertools
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.photo_sets import IMAGES
from bot.config import load_config
from bot.engine import Engine
from bot.messages import Address, Attachment, Incoming, Outcome
from bot.models import load_models
from bot.store import concepts, identities

TEXT = IMAGES.with_name("text")

_numbers = itertools.count()


@contextmanager
def scratch_engine(preset: str = "default") -> Iterator[Engine]:
    with tempfile.TemporaryDirectory() as data:
        config = load_config(Path(data), preset=preset)
        with closing(Engine(config, load_models(config))) as engine:
            yield engine


def read_csv(name: str) -> list[dict[str, str]]:
    with (TEXT / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Chat:
    """A new chat."""

    def __init__(self, engine: Engine) -> None:
        name = str(next(_numbers))
        self._engine, self._address = engine, Address("terminal", name, name)

    def send(self, text: str = "", photos: Sequence[bytes | Path] = ()) -> Outcome:
        message = Incoming(self._address, text, tuple(map(Attachment.of, photos)))
        return asyncio.run(self._engine.handle(message))

    def labels(self) -> list[tuple[int, str, bool]]:
        """All that the store holds, as (photo, name, whether it is one)."""
        db = self._engine.store.db
        ids = identities.find(db, self._address)
        assert ids
        names = concepts.concepts(db, ids.knowledge)
        return [
            (row["photo_id"], names[row["concept_id"]].name, bool(row["truth"]))
            for row in concepts.labels(db, ids.knowledge)
        ]
