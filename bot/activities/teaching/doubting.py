"""Before any action: catch readings that are too doubtful, or too dangerous, to act on."""

from dataclasses import replace

from bot.activities.phrases import is_command
from bot.activities.teaching.scene import look
from bot.dialogue import Turn, Utterance
from nlu import Reading, cues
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
_NAMING = ("description", "confirmation", "rejection")
_LONGEST_BARE_NAME = 4


def begin(turn: Turn) -> None:
    look(turn)
    turn.queue = [(_screen(turn, said) if typed else said, typed) for said, typed in turn.queue]


def _screen(turn: Turn, said: Utterance) -> Utterance:
    reading = said.reading
    if is_command(reading):
        return said
    if _asks_about_safety(reading):
        return replace(said, reading=Reading("safety_query", reading.text))
    if denies_in_general(reading):
        return replace(said, reading=_made_harmless(turn, reading))
    said = replace(said, reading=_without_remarks(reading))
    if _is_doubtful(said.reading) or _could_be_a_name(turn, said):
        return Utterance(Reading("unsure"), said.photos, {"heard": said.to_json()})
    return said


def _made_harmless(turn: Turn, reading: Reading) -> Reading:
    """ "Cups aren't weeds" gets the cup's card, whose buttons can drop a kind."""
    subject = reading.mentions[:1] if cues.is_general(reading) else ()
    find = turn.knowledge.vocabulary.find
    known = tuple(replace(mention, role="name") for mention in subject if find(mention.text))
    return Reading("concept_query" if known else "other", reading.text, "okay", mentions=known)


def _without_remarks(reading: Reading) -> Reading:
    """ "Yes, but it's dirty" gives no name."""
    if reading.intent != "confirmation":
        return reading
    names = (m for m in reading.mentions if not all(map(describes, m.text.lower().split())))
    return replace(reading, mentions=tuple(names))


def _is_doubtful(reading: Reading) -> bool:
    if any(not cues.sounds_like_a_kind(reading, kind) for kind in reading.named("kind")):
        return True
    confidence = reading.confidence
    if reading.named() and reading.intent in _NAMING:
        # "Sorry, it's a cube" may describe or correct, but either way it is a cube.
        confidence += sum(chance for intent, _, chance in reading.rivals if intent in _NAMING)
    if reading.intent not in CHANGING:
        return confidence < TO_ANSWER
    # In a short, clear sentence there is nothing else that the name could be.
    plain = reading.confidence > 0.9 and is_short(reading)
    shaky = any(mention.confidence < NAME for mention in reading.mentions)
    return confidence < TO_CHANGE or (shaky and not plain)


def is_short(reading: Reading) -> bool:
    """Whether all of it could be one name."""
    return len(split_words(reading.text)) <= _LONGEST_BARE_NAME


def denies_in_general(reading: Reading) -> bool:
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
    as_name = sum(chance for intent, _, chance in reading.rivals if intent == "description")
    return is_due and is_short(reading) and reading.intent == "other" and as_name > WORTH_OFFERING
