"""Before any action: catch readings that are too doubtful, or too dangerous, to act on."""

from dataclasses import asdict, replace

from bot.activities.teaching.scene import look
from bot.activities.teaching.wording import ask_choice, saying, thing
from bot.dialogue import Choice, Turn, Utterance, action
from nlu import Mention, Reading, cues
from nlu.safety import is_only_safety, touches_safety
from nlu.vocabulary import describes
from nlu.words import split_words

# A reading that would change what Tutee knows must be this likely. Any other need only be likeliest
# by some way, because a wrong answer costs nothing but a second try.
TO_CHANGE, TO_ANSWER, NAME, WORTH_OFFERING = 0.7, 0.35, 0.3, 0.12
CHANGING = frozenset(
    "description confirmation rejection undo remove_photo rename merge alias kind note "  # noqa: SIM905
    "ask_less share".split()
)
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
_NAMING = ("description", "confirmation", "rejection")
_OF_TWO_NAMES = ("rename", "merge", "alias", "kind", "note")
_LONGEST_BARE_NAME = 4


def begin(turn: Turn) -> None:
    look(turn)
    turn.queue = [(_screen(turn, said) if typed else said, typed) for said, typed in turn.queue]


def _screen(turn: Turn, said: Utterance) -> Utterance:
    reading = said.reading
    if reading.text.startswith("/"):
        return said
    if _asks_about_safety(reading):
        return replace(said, reading=Reading("safety_query", reading.text))
    if _denies_in_general(reading):
        # "Cups aren't weeds" gets the cup's card, whose buttons can drop a kind.
        subject = [m for m in reading.mentions[:1] if cues.is_general(reading)]
        known = tuple(
            replace(m, role="name") for m in subject if turn.knowledge.vocabulary.find(m.text)
        )
        harmless = Reading(
            "concept_query" if known else "other", reading.text, "okay", mentions=known
        )
        return replace(said, reading=harmless)
    if reading.intent == "confirmation":
        # "Yes, but it's dirty" gives no name.
        names = (m for m in reading.mentions if not all(map(describes, m.text.lower().split())))
        reading = replace(reading, mentions=tuple(names))
        said = replace(said, reading=reading)
    least = TO_CHANGE if reading.intent in CHANGING else TO_ANSWER
    # In a short, clear sentence there is nothing else that the name could be.
    plain = reading.confidence > 0.9 and len(split_words(reading.text)) <= _LONGEST_BARE_NAME
    shaky = any(mention.confidence < NAME for mention in reading.mentions)
    shaky_name = reading.intent in CHANGING and shaky and not plain
    confidence = reading.confidence
    if reading.named() and reading.intent in _NAMING:
        # "Sorry, it's a cube" may describe or correct, but either way it is a cube.
        confidence += sum(chance for intent, _, chance in reading.rivals if intent in _NAMING)
    odd_kind = any(not cues.sounds_like_a_kind(reading, kind) for kind in reading.named("kind"))
    if confidence < least or odd_kind or shaky_name or _could_be_a_name(turn, said):
        return Utterance(Reading("unsure"), said.photos, {"heard": said.to_json()})
    return said


def _denies_in_general(reading: Reading) -> bool:
    """Whether a "not" in it is about a command or a concept, and not about any photo."""
    if reading.intent in ("forget", "remove_photo", "undo", "share"):
        return cues.forbids(reading)
    general = reading.intent in _NAMING and cues.is_general(reading)
    return (general or reading.intent in ("merge", "rename", "alias", "kind")) and cues.is_negated(
        reading
    )


def _asks_about_safety(reading: Reading) -> bool:
    if not touches_safety(reading.text):
        return False
    if reading.intent in (*_NAMING, "kind"):
        return "?" in reading.text or any(map(is_only_safety, reading.names))
    return reading.intent in ("confirmation_query", "demonstration_query", "label_query")


def _could_be_a_name(turn: Turn, said: Utterance) -> bool:
    """A word or two that Tutee took for small talk, just where a name was due."""
    reading = said.reading
    is_due = bool(said.photos) or turn.frame.expecting == "label"
    short = len(split_words(reading.text)) <= _LONGEST_BARE_NAME
    as_name = sum(chance for intent, _, chance in reading.rivals if intent == "description")
    return is_due and short and reading.intent == "other" and as_name > WORTH_OFFERING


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
    words = split_words(reading.text)
    if not mentions and form == "bare" and 0 < len(words) <= _LONGEST_BARE_NAME:
        mentions = (Mention(reading.text.strip(" .!?")),)
    names = [mention for mention in mentions if mention.role == "name"]
    fits = names or not OFFERED.get(intent)
    if _denies_in_general(replace(reading, intent=intent, mentions=mentions)):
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


def decline_to_judge(turn: Turn) -> None:
    turn.say("cannot_judge_safety", photos=turn.fresh, show=False)


ACTIONS = [action(offer_readings), action(decline_to_judge)]
