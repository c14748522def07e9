"""The action for words that were too doubtful to act on: their likeliest readings, as buttons."""

from dataclasses import asdict, replace

from bot.activities.teaching.doubting import WORTH_OFFERING, denies_in_general, is_short
from bot.activities.teaching.wording import ask_choice, saying, thing
from bot.dialogue import Choice, Turn, Utterance, action
from nlu import Mention, Reading
from nlu.words import split_words

# What a button can stand for, and whether that needs a name.
OFFERED = {
    "description": True,
    "confirmation_query": True,
    "demonstration_query": True,
    "concept_query": True,
    "photos_query": True,
    "forget": True,
    "confirmation": False,
    "rejection": False,
    "label_query": False,
    "knowledge_query": False,
    "undo": False,
    "remove_photo": False,
    "ask_less": False,
    "ask_more": False,
    "sort_pile": False,
    "why": False,
    "help": False,
}
_OF_TWO_NAMES = ("rename", "merge", "alias", "kind", "note")


def offer_readings(turn: Turn) -> None:
    heard = Utterance.from_json(turn.said.data["heard"])
    question = turn.question
    if turn.insists and not turn.fresh:
        turn.say("not_understood")
        turn.ask_again()
        return
    reading, turn.said = heard.reading, heard
    candidates = [(reading.intent, reading.form, reading.confidence), *reading.rivals]
    offers: dict[str, Choice] = {}
    for intent, form, chance in candidates:
        worthwhile = chance > WORTH_OFFERING and turn.permissions.allows(intent)
        if worthwhile and (choice := _offer(turn, heard, intent, form)):
            offers.setdefault(choice.label, choice)
    if not offers:
        turn.say("not_understood")
        return
    choices = [*list(offers.values())[:3], Choice("none_of_these", saying("other"))]
    photos = heard.photos or (question.photos if question else ())
    interrupted = question and question.data.get("interrupted", asdict(question))
    ask_choice(turn, "which_reading", choices, optional=True, photos=photos, show=False)
    assert turn.question
    turn.question.data["interrupted"] = interrupted


def _offer(turn: Turn, heard: Utterance, intent: str, form: str) -> Choice | None:
    reading = heard.reading
    mentions = reading.mentions or reading.spare
    if not mentions and form == "bare" and split_words(reading.text) and is_short(reading):
        mentions = (Mention(reading.text.strip(" .!?")),)
    names = [mention for mention in mentions if mention.role == "name"]
    fits = names or not OFFERED.get(intent)
    if denies_in_general(replace(reading, intent=intent, mentions=mentions)):
        return None
    if intent in ("confirmation", "rejection") and names:
        label = "description"
    elif intent == "rejection" and mentions:
        label, names = "denial", list(mentions)
    elif (intent in _OF_TWO_NAMES and len(mentions) == 2) or (intent in OFFERED and fits):
        label = intent
    else:
        return None
    sure = tuple(replace(mention, confidence=1.0) for mention in mentions)
    meant = Reading(intent, reading.text, form, mentions=sure if OFFERED.get(label, True) else ())
    # Later, "this" would be another photo.
    says = replace(heard, reading=meant, data=heard.data | {"only_while_open": True})
    values = {
        "thing": thing(names[0]) if names else "",
        "one": mentions[0].text if mentions else "",
        "other": mentions[-1].text if mentions else "",
    }
    return Choice(f"reading_{label}", says, values)


ACTIONS = [action(offer_readings)]
