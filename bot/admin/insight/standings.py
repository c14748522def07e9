"""The learner's leave-one-out report on a knowledge, from a learner that is the console's own."""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sqlite_utils import Database

from bot.admin.pages import Console
from bot.knowledge import Knowledge
from bot.store import concepts, identities, photos
from learner import Learner, Standing

_KNOWLEDGES_KEPT = 16


@dataclass(frozen=True)
class Confusion:
    concept: int
    taken_for: int
    #: The photos of `concept` that would be mistaken so, of the `checked` that were tried.
    photos: list[int]
    checked: int


class Standings:
    """The engine's learners belong to its writing thread, so this builds and drops its own.

    What it keeps between pages is ids and counts: no word or vector that an erasure must reach.
    """

    def __init__(self, console: Console) -> None:
        self._console = console
        self._kept: OrderedDict[tuple[int, int], dict[int, Standing]] = OrderedDict()
        # One at a time, so that reloading a slow page cannot pile up learners in memory.
        self._busy = asyncio.Lock()

    async def of(self, knowledge: int, wanted: Collection[int]) -> dict[int, Standing]:
        async with self._busy:
            key, learner, complete = await self._console.read(self._load, knowledge, wanted)
            found = self._kept.pop(key, {})
            if learner:
                # After the snapshot has ended, since an erasure's wiping waits for readers.
                missing = [concept for concept in wanted if concept not in found]
                found |= dict.fromkeys(missing, Standing(0, None, None))
                report: dict[Any, Standing] = await asyncio.to_thread(learner.report, missing)
                found |= report
            # Encoding the missing photos will change the report, but not the revision.
            if complete:
                self._kept[key] = found
            if len(self._kept) > _KNOWLEDGES_KEPT:
                self._kept.popitem(last=False)
            return {concept: found[concept] for concept in wanted}

    def unencoded(self, db: Database, knowledge: int) -> int:
        """How many photos came under another preset, and so are left out of the report."""
        return len(photos.unencoded(db, knowledge, self._preset(db, knowledge)[1]))

    def _load(
        self, db: Database, knowledge: int, wanted: Collection[int]
    ) -> tuple[tuple[int, int], Learner | None, bool]:
        key = (knowledge, concepts.revision(db, knowledge))
        if self._kept.get(key, {}).keys() >= set(wanted):
            return key, None, True
        known = Knowledge(db, knowledge, *self._preset(db, knowledge))
        return key, known.learner, known.complete

    def _preset(self, db: Database, knowledge: int) -> tuple[str, str]:
        own = (self._console.config.preset, self._console.engine.encoder_name)
        return identities.pin(db, knowledge) or own


def confusions(standings: Mapping[int, Standing]) -> list[Confusion]:
    """Those that cost the most photos come first."""
    pairs: defaultdict[tuple[int, Any], list[int]] = defaultdict(list)
    for concept, standing in standings.items():
        for photo, guess in standing.mistaken.items():
            pairs[concept, guess].append(photo)
    found = [Confusion(*pair, missed, standings[pair[0]].checked) for pair, missed in pairs.items()]
    return sorted(found, key=lambda each: (-len(each.photos), each.checked, each.concept))
