"""A chat's knowledge: its concepts, photos, confusions and corrected answers, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlite_utils import Database
from starlette.exceptions import HTTPException
from starlette.responses import Response

from bot.admin import pseudonyms
from bot.admin.insight import queries
from bot.admin.insight.queries import Subject
from bot.admin.insight.standings import Standings, confusions
from bot.admin.pages import Console, Visit
from bot.store import concepts
from bot.store.concepts import Concept
from bot.web.incoming import number

T = TypeVar("T")

CARDS_A_PAGE = 18
PHOTOS_A_PAGE = 60
PHOTOS_A_CARD = 4


@dataclass(frozen=True)
class Pager:
    number: int
    pages: int
    size: int

    @classmethod
    def of(cls, visit: Visit, total: int, size: int) -> "Pager":
        """A page past the end is the last, since the chat may have forgotten things meanwhile."""
        pages = max(1, -(-total // size))
        return cls(min(max(1, number(visit.request, "page", 1)), pages), pages, size)

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.size

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.skip : self.skip + self.size]


@dataclass(frozen=True)
class Summary:
    """What every page about a knowledge shows or needs."""

    name: str
    subject: Subject
    arms: list[Subject]
    concepts: dict[int, Concept]
    #: Each concept's number of examples, and of counter-examples.
    counts: dict[int, tuple[int, int]]
    unnamed: int
    corrections: int
    unencoded: int


class KnowledgePages:
    def __init__(self, console: Console) -> None:
        self._read, self._standings = console.read, Standings(console)

    async def concepts(self, visit: Visit) -> Response:
        known = await self._summary(visit)
        words = visit.request.query_params.get("find", "").strip()
        found = [each for each in known.concepts.values() if _mentions(each, words.casefold())]
        pager = Pager.of(visit, len(found), CARDS_A_PAGE)
        shown = [each.id for each in pager.cut(sorted(found, key=lambda c: c.name.casefold()))]
        return visit.render(
            "insight/concepts.html",
            known=known,
            pager=pager,
            words=words,
            standings=await self._standings.of(known.subject.knowledge, shown),
            examples=await self._read(_examples, shown),
        )

    async def concept(self, visit: Visit) -> Response:
        known, concept = await self._summary(visit), number(visit.request, "concept")
        if concept not in known.concepts:
            raise HTTPException(404, "This chat has no such concept. It may have been forgotten.")
        denied = visit.request.query_params.get("photos") == "counter"
        pager = Pager.of(visit, known.counts[concept][denied], PHOTOS_A_PAGE)
        photos = await self._read(queries.labelled, concept, not denied, pager.size, pager.skip)
        return visit.render(
            "insight/concept.html",
            known=known,
            pager=pager,
            concept=known.concepts[concept],
            standing=(await self._standings.of(known.subject.knowledge, [concept]))[concept],
            denied=denied,
            photos=await self._read(_described, photos),
        )

    async def confusions(self, visit: Visit) -> Response:
        known = await self._summary(visit)
        standings = await self._standings.of(known.subject.knowledge, known.concepts)
        # The report may be of a later moment than the names.
        found = [each for each in confusions(standings) if each.taken_for in known.concepts]
        pager = Pager.of(visit, len(found), CARDS_A_PAGE)
        shown = pager.cut(found)
        return visit.render(
            "insight/confusions.html",
            known=known,
            pager=pager,
            confusions=shown,
            checked=sum(standing.checked for standing in standings.values()),
            missed=sum(len(each.photos) for each in found),
            examples=await self._read(_examples, [each.taken_for for each in shown]),
            most=PHOTOS_A_CARD,
        )

    async def corrected(self, visit: Visit) -> Response:
        known = await self._summary(visit)
        pager = Pager.of(visit, known.corrections, CARDS_A_PAGE)
        turns = await self._read(queries.corrections, known.subject, pager.size, pager.skip)
        return visit.render("insight/corrected.html", known=known, pager=pager, turns=turns)

    async def unnamed(self, visit: Visit) -> Response:
        known = await self._summary(visit)
        pager = Pager.of(visit, known.unnamed, PHOTOS_A_PAGE)
        ids = await self._read(queries.unnamed, known.subject.knowledge, pager.size, pager.skip)
        photos = await self._read(_described, ids)
        return visit.render("insight/unnamed.html", known=known, pager=pager, photos=photos)

    async def _summary(self, visit: Visit) -> Summary:
        chat, arm = number(visit.request, "chat"), visit.request.query_params.get("arm")
        return await self._read(self._summarise, chat, arm)

    def _summarise(self, db: Database, chat: int, arm: str | None) -> Summary:
        subjects = queries.subjects(db, chat)
        fitting = [each for each in subjects if not arm or each.arm == arm]
        if not fitting:
            raise HTTPException(404, f"There is no such {'arm' if subjects else 'chat'}.")
        subject = fitting[-1]
        return Summary(
            pseudonyms.chat(db, chat),
            subject,
            [each for each in subjects if each.arm],
            concepts.concepts(db, subject.knowledge),
            queries.label_counts(db, subject.knowledge),
            queries.count_unnamed(db, subject.knowledge),
            queries.count_corrections(db, subject),
            self._standings.unencoded(db, subject.knowledge),
        )


def _mentions(concept: Concept, words: str) -> bool:
    facts = (text for texts in concept.facts.values() for text in texts)
    return any(words in text.casefold() for text in (concept.name, *facts))


def _examples(db: Database, wanted: list[int]) -> dict[int, list[int]]:
    return {concept: queries.labelled(db, concept, True, PHOTOS_A_CARD) for concept in wanted}


def _described(db: Database, photos: list[int]) -> list[dict[str, Any]]:
    return [queries.photo(db, photo) for photo in photos]
