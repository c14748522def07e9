"""Words that ask for something of a saved routine. They are matched against the chat's own."""

import re
from dataclasses import replace

from bot.activities.phrases import is_command, is_sure, plain
from bot.activities.routine.state import KIND, request
from bot.activities.teaching.scene import fresh_focus
from bot.activities.teaching.wording import saying
from bot.dialogue import Turn, Utterance
from bot.store import routines
from nlu import Mention, Reading, names
from nlu.routines.finding import SURE, match

_LIST = re.compile(
    r"((what|which)( are| do you know about)?|list|show( me)?|tell me"
    r"|do (you|i|we) (know|have)|have you got)?"
    r"( ?(all|of|any|my|your|our|the|saved))* ?routines"
    r"( (do|did|have|can|are|you|i|we|know|got|taught|teach|learned|learnt|saved|there|run))*"
)
_HOW = re.compile(
    r"((how (do|can|would|to)|can|may|let me|let'?s|i'?ll|i will)( i| we)? )?"
    r"(teach( you)?|make|create|add|write|define|set up)( an?| another| you)?( new)? routines?"
)
# Tried in order. The group is what may be the name.
_VERBS = (
    ("python", r"(?:export|show(?: me)?|give me|write|print|convert) (.+?) (?:as|in|to) python.*"),
    ("python", r"(?:(?:show|give)(?: me)? )?(?:the )?(?:python(?: code)?|code) (?:for|of) (.+)"),
    ("python", r"export (.+?)(?: as code)?"),
    ("forget", r"(?:forget(?: about| how to)?|delete|remove|unlearn|get rid of) (.+)"),
    ("change", r"(?:change|edit|fix|replace|update) (.+)"),
    ("show", r"(?:what are|show(?: me)?|list|tell me) the steps (?:of|for|in|to) (.+)"),
    ("show", r"what does (.+) (?:do|mean)"),
    ("show", r"(?:show(?: me)?(?: how to)?|describe|explain|tell me about|what(?:'s| is)) (.+)"),
    ("show", r"(?:what(?:'s| is) in|how do (?:i|you|we)(?: do)?) (.+)"),
    (
        "run",
        r"(?:let'?s )?(?:(?:walk|take|run) me through|run|start|begin|do|execute|perform) (.+)",
    ),
)
_ROUTINE = re.compile(r"^(the |my |our |your )?routine (called |named |for )?| routine$")
_AS_PYTHON = (" as python", " in python", " to python")
_WANTING = re.compile(r"(?:i(?:'d| would) like|i want|i need|(?:it'?s )?time for|how about) (.+)")
# It has the words of "what do you know?", and may be read as that.
_LOOP = re.compile(r"for (each|every) .{1,40} you know (show|say|tell me|quiz me|ask)\b")
# Readings that say only that the words were none of Tutee's own acts.
_VAGUE = ("other", "description", KIND)


def wish_in(turn: Turn, text: str, heard: Utterance) -> Utterance | None:
    """What the words ask of a routine. `heard` is what the language model made of them."""
    words, reading = plain(text), heard.reading
    if _LIST.fullmatch(words):
        return request("list", text)
    if _HOW.fullmatch(words):
        return Utterance(Reading("help", text, "routines"))
    if re.fullmatch(r"(forget|delete|remove)( (all|of|my|your|our|the))* routines", words):
        return request("forget", text)
    if reading.intent == "knowledge_query" and _LOOP.match(words):
        return Utterance(replace(reading, intent=KIND, form="commands", tags=()))
    known = list(routines.ids(turn.db, turn.ids.knowledge))
    if renaming := _renaming(turn, text, known):
        return renaming
    if is_command(reading):
        if reading.intent != "forget" or not reading.names:
            return None
        words = f"forget {plain(reading.names[0])}"
    if name := _exactly(words, known):
        # A routine may be called "stop" or "help", and then takes "run" before it.
        return None if " " not in words and _is_own_act(reading) else _run(turn, name, heard, True)
    for form, pattern in _VERBS:
        if (found := re.fullmatch(pattern, words)) and (
            wish := _about(turn, form, found[1], known, heard)
        ):
            return wish
    is_taught = reading.intent == KIND and reading.form == "teach"
    if is_command(reading) or not known:
        return None
    if not (guess := match(text, known)):
        # "I'd like some tea" may be asking for "make tea".
        wanted = _WANTING.fullmatch(words) if reading.intent == "other" else None
        guess = match(f"run {wanted[1]}", known) if wanted else None
        return _run(turn, guess.name, heard, sure=False) if guess else None
    if guess.sure >= SURE and (" " in guess.name or reading.intent in _VAGUE):
        return _run(turn, guess.name, heard, sure=True)
    is_vague = reading.intent == "other" or reading.form == "bare" or not is_sure(reading)
    return _run(turn, guess.name, heard, sure=False) if is_vague and not is_taught else None


def _renaming(turn: Turn, text: str, known: list[str]) -> Utterance | None:
    words = plain(text)
    for parting in re.finditer(" (?:to|as) ", words) if re.match("/?rename ", words) else ():
        old = words[: parting.start()].partition(" ")[2]
        name = _exactly(old, known) or _exactly(_ROUTINE.sub("", old), known)
        if name and turn.knowledge.vocabulary.find(old) is None:
            return request("rename", text, name=name, new=words[parting.end() :])
    return None


def _about(
    turn: Turn, form: str, words: str, known: list[str], heard: Utterance
) -> Utterance | None:
    text, bare = heard.reading.text, _ROUTINE.sub("", words)
    name, is_explicit = _exactly(words, known) or _exactly(bare, known), bare != words
    if name is None:
        is_long = heard.reading.intent == KIND and len(words.split()) > 5
        is_explicit = is_explicit or (form == "python" and plain(text).endswith(_AS_PYTHON))
        # "Run me through what you know" asks for no routine.
        says_run = form == "run" and plain(text).startswith("run ")
        if is_long or not (is_explicit or (says_run and not _is_own_act(heard.reading))):
            return None
        unnamed = bare in ("a", "the", "my", "that", "this")
        return Utterance(Reading(KIND, text, form, mentions=() if unnamed else (Mention(bare),)))
    if is_explicit or not turn.knowledge.vocabulary.answering_to(words):
        return request(form, text, name=name)
    if form == "forget":
        return request(form, text, name=name, instead=heard.to_json())
    return None if form == "show" else request(form, text, name=name)


def _run(turn: Turn, name: str, heard: Utterance, sure: bool) -> Utterance | None:
    """Words with no verb of running, which may instead be naming a photo."""
    question, photos = turn.question, []
    if turn.frame.kind == "teaching":
        if question and question.kind in ("label", "confirmation"):
            return None
        photos = question.photos if question else fresh_focus(turn)
    may_name = heard.reading.intent == "description" and any(
        photo in turn.knowledge.unnamed for photo in photos
    )
    if sure and not may_name:
        return request("run", heard.reading.text, name=name)
    if may_name and not (sure and heard.reading.form == "bare"):
        return None
    instead = Utterance(heard.reading, tuple(photos)) if may_name else saying("other")
    return request("run", heard.reading.text, name=name, instead=instead.to_json())


def _is_own_act(reading: Reading) -> bool:
    return reading.intent not in _VAGUE and is_sure(reading)


def _exactly(words: str, known: list[str]) -> str | None:
    return next((name for name in known if words and names.same(plain(name) or name, words)), None)
