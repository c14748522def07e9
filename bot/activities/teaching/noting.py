"""The action for what is said of a thing: another name, its kind, or a note."""

from dataclasses import replace

from bot.activities.teaching import facts, labelling
from bot.activities.teaching.naming import known_concept, subject
from bot.activities.teaching.scene import scene_of, to_be_named
from bot.activities.teaching.wording import offer_merge, report_change
from bot.dialogue import Turn, action


def tell_fact(turn: Turn) -> None:
    """ "Also called digitalis", "nettles are weeds", "note: water on Sundays" """
    said, known = turn.said, turn.knowledge
    role, named = said.reading.intent, said.reading.named()
    facts_said = said.reading.named(role)
    labelling.take_back_if_replaced(turn)
    if _names_the_photo(turn):
        # With no other name, "it's a kind of fern" is the best name there is.
        mentions = said.reading.mentions if named else (replace(facts_said[0], role="name"),)
        turn.then(
            replace(said, reading=replace(said.reading, intent="description", mentions=mentions))
        )
        return
    if not facts_said:
        turn.say(f"how_to_{role}")
        return
    subjects = [] if named else [subject(turn)]
    for name in named:
        # "Weeds are plants" is true of every weed.
        members = known.vocabulary.answering_to(name.text) if role == "kind" else []
        subjects += members or [known_concept(turn, name)]
    for concept in filter(None, subjects):
        for fact in facts_said:
            other = known.vocabulary.find(fact.text) if role == "alias" else None
            if other is not None and other != concept:
                offer_merge(turn, concept, other)
                continue
            replaces = role == "note" and known.concepts[concept].facts.get("note")
            if facts.keep(turn, concept, fact):
                report_change(
                    turn, "replaced_note" if replaces else f"kept_{role}", concept, text=fact.text
                )


def _names_the_photo(turn: Turn) -> bool:
    """Whether a fact also names the photo in view, as "foxglove, also called digitalis" does."""
    reading = turn.said.reading
    named, told = reading.named(), reading.named(reading.intent)
    if named and turn.fresh:
        return True
    if not told or not to_be_named(turn):
        return False
    if not named:
        return reading.intent == "kind" and not scene_of(turn).lesson
    states_a_fact = {"is", "are"} & {*reading.text[named[0].end : told[0].start].lower().split()}
    is_new = not turn.knowledge.vocabulary.answering_to(named[0].text)
    return reading.intent == "alias" and is_new and not states_a_fact


ACTIONS = [action(tell_fact)]
