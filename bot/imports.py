"""The slow half of an import. Photos are stored out of sight, for one turn to take in."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import ExitStack, aclosing
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

import media
from bot.messages import Bundle
from bot.store import Store, collections, photos
from bot.store.identities import Ids
from learner import Encoder
from media import About, Collection, CollectionError, Item, PhotoError, Progress
from media.parallel import AHEAD, AT_ONCE
from nlu.names import MAX_NAME
from nlu.routines import Routine, RoutineError, from_json

# Photos a commit: few enough that no other chat's turn notices the wait.
_BATCH = 16

Seen = tuple[str, bytes, np.ndarray]


@dataclass(frozen=True)
class StagedPhoto:
    digest: str
    place: str
    name: str | None
    denied: list[str]


@dataclass
class Staged:
    concepts: dict[str, About] = field(default_factory=dict)
    photos: list[StagedPhoto] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    #: Files that were left out, and whole zips or folders, each as (name, reason).
    skipped: list[tuple[str, str]] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)


class Importer:
    def __init__(
        self, store: Store, encoder: Encoder, in_turn: Callable[..., Awaitable[Any]], limit: int
    ) -> None:
        """`in_turn(job, *args)` runs a job on the workers that chats share photo by photo."""
        self._store, self._encoder, self._in_turn = store, encoder, in_turn
        #: The most photos that a chat may hold.
        self._limit = limit

    async def stage(self, ids: Ids, bundles: Sequence[Bundle]) -> Staged:
        await self._store.write(collections.sweep)
        staged = Staged()
        for bundle in bundles:
            name = media.readable(bundle.name)
            try:
                with ExitStack() as stack:
                    opening = media.open_collection(await bundle.fetch(), name)
                    collection = await asyncio.to_thread(stack.enter_context, opening)
                    within = f"{name}/" if len(bundles) > 1 else ""
                    await self._stage(ids, collection, staged, within, bundle.progress)
                    await asyncio.to_thread(_read_routines, collection, staged, within)
            except (CollectionError, PhotoError) as error:
                staged.refused.append((name, str(error)))
        return staged

    async def copy(self, ids: Ids, knowledge: int) -> Staged:
        """Stage another knowledge's collection. A share link leaves its routines behind."""
        staged = Staged()
        collection = await asyncio.to_thread(collections.read, self._store, knowledge)
        try:
            media.check_limits(collection)
        except CollectionError as error:
            return Staged(refused=[("that collection", str(error))])
        await self._stage(ids, collection, staged, "", media.no_progress)
        return staged

    async def _stage(
        self, ids: Ids, collection: Collection, staged: Staged, within: str, progress: Progress
    ) -> None:
        items = _usable_items(collection, staged, within)
        held = photos.digests(self._store.db, ids.knowledge) | {p.digest for p in staged.photos}
        done, batch = 0, []
        async with aclosing(self._see_all(ids.knowledge, items)) as sights:
            while done < len(items) and len(held) < self._limit:
                progress(done := done + 1, len(items))
                item, seen = items[done - 1], await anext(sights)
                if isinstance(seen, PhotoError):
                    staged.skipped.append((item.place, str(seen)))
                    continue
                batch.append(seen)
                held.add(digest := seen[0])
                staged.photos.append(StagedPhoto(digest, item.place, item.name, item.denied))
                if len(batch) == _BATCH:
                    await self._store.write(collections.stage, ids, self._encoder.name, batch)
                    batch = []
        await self._store.write(collections.stage, ids, self._encoder.name, batch)
        full = f"A chat holds at most {self._limit:,} photos."
        staged.skipped += [(item.place, full) for item in items[done:]]

    async def _see_all(
        self, knowledge: int, items: list[Item]
    ) -> AsyncGenerator[Seen | PhotoError, None]:
        """In order. Another chat's photo waits for no more than those already being read."""
        new = sum(not item.id for item in items)
        encoder = await asyncio.to_thread(self._encoder.for_pairs, new)
        lanes = asyncio.Semaphore(AT_ONCE)

        async def see(item: Item) -> Seen | PhotoError:
            async with lanes:
                return await self._in_turn(self._see, encoder, knowledge, item)

        tasks = (asyncio.create_task(see(item)) for item in items)
        begun = deque(islice(tasks, AHEAD))
        try:
            while begun:
                yield await begun.popleft()
                begun += islice(tasks, 1)
        finally:
            for task in begun:
                task.cancel()

    def _see(self, encoder: Encoder, knowledge: int, item: Item) -> Seen | PhotoError:
        try:
            photo, db = media.read_photo(item.read()), self._store.db
        except PhotoError as error:
            return error
        # A photo that is stored already, here or in the chat that shares it, has its vector.
        stored = item.id or photos.find(db, knowledge, photo.digest)
        vector = photos.vector(db, stored, encoder.name) if stored else None
        if vector is None:
            vector = encoder.encode([photo.image])[0]
        return photo.digest, photo.jpeg, vector


def _usable_items(collection: Collection, staged: Staged, within: str) -> list[Item]:
    """Stage the concepts whose names can be kept, and return the photos that speak of them."""
    usable = {name for name in collection.concepts if name.strip() and len(name) <= MAX_NAME}
    staged.skipped += [(within + place, reason) for place, reason in collection.skipped]
    for name, about in collection.concepts.items():
        if name not in usable:
            reason = f"A name must have from 1 to {MAX_NAME} characters."
            staged.skipped.append((f"{within}{name[:MAX_NAME]}…", reason))
        elif earlier := staged.concepts.get(name):
            earlier.facts += about.facts
        else:
            staged.concepts[name] = replace(about, facts=list(about.facts))
    items = []
    for item in collection.items:
        place, denied = within + item.place, [name for name in item.denied if name in usable]
        its_name = item.name if item.name in usable else None
        if its_name is not None or denied:
            items.append(replace(item, place=place, name=its_name, denied=denied))
        elif item.name is None:
            staged.skipped.append((place, "No manifest says what it is not."))
    return items


def _read_routines(collection: Collection, staged: Staged, within: str) -> None:
    for number, tree in enumerate(collection.routines, 1):
        try:
            routine = from_json(tree)
            if routine.name is None:
                raise RoutineError("It has no name.")
            staged.routines.append(routine)
        except RoutineError as error:
            staged.skipped.append((f"{within}routine {number}", str(error)))
