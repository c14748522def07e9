"""The skill that takes staged photos into a knowledge, changing nothing that it already says."""

from dataclasses import dataclass, field

from bot.activities.teaching.facts import MAX_FACTS, longest
from bot.dialogue import Turn
from bot.imports import Staged, StagedPhoto
from bot.store import concepts, photos, routines
from bot.store.events import Edit
from nlu import names
from nlu.routines import RoutineError, calls, check
from nlu.vocabulary import Vocabulary


@dataclass
class Summary:
    #: Examples that were new, and those that had this name already.
    added: int = 0
    known: int = 0
    counter_examples: int = 0
    facts: int = 0
    routines: int = 0
    #: The names that got examples, as they are spelled here.
    names: list[str] = field(default_factory=list)
    #: Each as (file or name, reason).
    skipped: list[tuple[str, str]] = field(default_factory=list)
    conflicts: list[tuple[str, str]] = field(default_factory=list)


def join(turn: Turn, staged: Staged) -> Summary:
    """One event, so that one undo takes all of it back."""
    with turn.edit("imported") as edit:
        return _Joiner(turn, edit, staged).run()


class _Joiner:
    def __init__(self, turn: Turn, edit: Edit, staged: Staged) -> None:
        self._turn, self._edit, self._staged = turn, edit, staged
        self._summary = Summary(skipped=list(staged.skipped))
        # The knowledge catches up only when the edit ends, so new names are tracked here.
        self._new: Vocabulary[int] = Vocabulary()
        self._found: dict[str, int] = {}
        self._spelling = {concept.id: concept.name for concept in turn.knowledge.concepts.values()}

    def run(self) -> Summary:
        stored = []
        for each in self._staged.photos:
            if photo := photos.find(self._turn.db, self._turn.ids.knowledge, each.digest):
                stored.append((photo, each))
            else:
                self._summary.skipped.append((each.place, "It was forgotten during the import."))
        for photo, each in stored:
            if each.name is not None:
                self._name(photo, each, each.name)
        # A concept that was renamed here must not come back empty for the sake of its notes.
        turned_away = {each.name for _, each in stored if each.name and not self._find(each.name)}
        for photo, each in stored:
            for name in each.denied:
                if name not in turned_away:
                    self._deny(photo, each, name)
        described = [
            n for n, a in self._staged.concepts.items() if a.facts and n not in turned_away
        ]
        # All concepts first, so that no alias can take the name of one still to come.
        for name, concept in [(n, self._ensure(n)) for n in described if self._has_room(n, n)]:
            self._describe(name, concept)
        self._summary.names = list(dict.fromkeys(self._summary.names))
        self._take_routines()
        return self._summary

    def _take_routines(self) -> None:
        turn, waiting = self._turn, list(self._staged.routines)
        held = routines.read(turn.db, turn.ids.knowledge)
        while waiting:
            # Those that it calls come first. One that is left with a call unmet fails its check.
            routine = next((each for each in waiting if calls(each) <= held.keys()), waiting[0])
            waiting.remove(routine)
            name = str(routine.name)
            if not turn.permissions.allows("routine"):
                self._summary.skipped.append((name, turn.wording("no_routines_here")))
            elif namesake := next((held[its] for its in held if names.same(its, name)), None):
                if namesake != routine:
                    self._conflict(name, "conflict_routine")
            elif len(held) >= routines.MAX_ROUTINES:
                self._skip(name, "routines_full", routines.MAX_ROUTINES)
            else:
                try:
                    check(routine, held)
                except RoutineError as error:
                    self._summary.skipped.append((name, str(error)))
                    continue
                routines.add(self._edit, routine)
                held[name] = routine
                self._summary.routines += 1

    def _name(self, photo: int, staged: StagedPhoto, name: str) -> None:
        concept, labels = self._find(name), self._labels(photo)
        current = next((its for its, truth in labels.items() if truth), None)
        if current is not None and current == concept:
            self._summary.known += 1
        elif current is not None:
            self._conflict(staged.place, "conflict_named", here=self._spelling[current], name=name)
        elif concept in labels:
            self._conflict(staged.place, "conflict_denied", name=name)
        elif self._has_room(staged.place, name):
            concept = self._ensure(name)
            self._label(photo, concept, truth=True)
            self._summary.added += 1
            self._summary.names.append(self._spelling[concept])

    def _deny(self, photo: int, staged: StagedPhoto, name: str) -> None:
        if not self._has_room(staged.place, name):
            return
        concept = self._ensure(name)
        truth = self._labels(photo).get(concept)
        if truth is None:
            self._label(photo, concept, truth=False)
            self._summary.counter_examples += 1
        elif truth:
            self._conflict(staged.place, "conflict_example", name=name)

    def _describe(self, name: str, concept: int) -> None:
        rows = concepts.facts_of(self._turn.db, concept)
        held = {_gist(row["role"], row["text"]) for row in rows}
        for fact in self._staged.concepts[name].facts:
            owner = self._find(fact.text) if fact.role == "alias" else None
            if _gist(fact.role, fact.text) in held or owner == concept:
                continue
            if owner is not None:
                self._conflict(name, "conflict_alias", alias=fact.text, here=self._spelling[owner])
                continue
            if fact.role == "note" and any(role == "note" for role, _ in held):
                self._conflict(name, "conflict_note")
                continue
            if len(fact.text) > longest(fact.role):
                self._skip(name, "too_long_to_keep", longest(fact.role))
                continue
            if len(held) >= MAX_FACTS:
                self._skip(name, "too_many_facts", MAX_FACTS)
                break
            self._edit.insert("facts", concept_id=concept, role=fact.role, text=fact.text)
            held.add(_gist(fact.role, fact.text))
            self._summary.facts += 1
            if fact.role == "alias":
                self._new.add(concept, fact.text)

    def _find(self, name: str) -> int | None:
        if name not in self._found:
            concept = self._turn.knowledge.vocabulary.find(name) or self._new.find(name)
            if concept is None:
                return None
            self._found[name] = concept
        return self._found[name]

    def _has_room(self, place: str, name: str) -> bool:
        limit = self._turn.config.max_concepts
        if len(self._spelling) < limit or self._find(name) is not None:
            return True
        self._skip(place, "concepts_full", limit)
        return False

    def _skip(self, place: str, response: str, limit: int) -> None:
        self._summary.skipped.append((place, self._turn.wording(response, limit=limit)))

    def _ensure(self, name: str) -> int:
        concept = self._find(name)
        if concept is None:
            article = self._staged.concepts[name].article
            concept = self._found[name] = self._edit.insert(
                "concepts", knowledge_id=self._turn.ids.knowledge, name=name, article=article
            )
            self._new.add(concept, name)
            self._spelling[concept] = name
        return concept

    def _labels(self, photo: int) -> dict[int | None, bool]:
        rows = concepts.labels_of_photo(self._turn.db, photo)
        return {row["concept_id"]: bool(row["truth"]) for row in rows}

    def _label(self, photo: int, concept: int, truth: bool) -> None:
        if not photos.exists(self._turn.db, self._turn.ids.knowledge, photo):
            self._edit.update("photos", photo, removed=0)
        self._edit.insert("labels", photo_id=photo, concept_id=concept, truth=int(truth))

    def _conflict(self, place: str, response: str, **values: str) -> None:
        self._summary.conflicts.append((place, self._turn.wording(response, **values)))


def _gist(role: str, text: str) -> tuple[str, str]:
    return role, text if role == "note" else names.key(text)
