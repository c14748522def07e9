"""What a teacher says about a concept: its other names, its kind, and a note."""

from bot.activities.teaching.wording import thing_of
from bot.dialogue import Turn
from bot.store import concepts
from nlu import Mention, names
from nlu.safety import touches_safety

ROLES = ("alias", "kind", "note")
MAX_NOTE = 500
MAX_FACTS = 30


def longest(role: str) -> int:
    return MAX_NOTE if role == "note" else names.MAX_NAME


def keep(turn: Turn, concept: int, fact: Mention) -> bool:
    """Store a fact, or say why not. A note replaces the last one."""
    known = turn.knowledge
    limit = longest(fact.role)
    stored = concepts.facts_of(turn.db, concept)
    owner = known.vocabulary.find(fact.text) if fact.role == "alias" else None
    if len(fact.text) > limit:
        turn.say("too_long_to_keep", "refuse", limit=limit)
    elif len(stored) >= MAX_FACTS:
        turn.say("too_many_facts", "refuse", limit=MAX_FACTS)
    elif owner not in (None, concept):
        turn.say("name_taken", "refuse", name=fact.text)
    else:
        alike = [row for row in stored if row["role"] == fact.role]
        repeated = fact.role != "note" and any(names.same(r["text"], fact.text) for r in alike)
        with turn.edit(fact.role, concept) as edit:
            for row in alike if fact.role == "note" else ():
                edit.delete("facts", row["id"])
            if owner is None and not repeated:
                edit.insert("facts", concept_id=concept, role=fact.role, text=fact.text)
        return True
    return False


def keep_those_said(turn: Turn, concept: int) -> None:
    """Facts that came with a name: "a foxglove, also called digitalis"."""
    if len(turn.said.reading.named()) == 1:
        for fact in turn.said.reading.mentions:
            if (
                fact.role in ROLES
                and turn.permissions.allows(fact.role)
                and keep(turn, concept, fact)
            ):
                turn.add(f"kept_{fact.role}", thing=thing_of(turn, concept), text=fact.text)


def add_note(turn: Turn, concept: int) -> None:
    """Show a concept's note with the reply that recognised it."""
    for note in turn.knowledge.concepts[concept].facts.get("note", ()):
        turn.add("your_note", text=note)
        if touches_safety(note):
            turn.add("note_caution")
