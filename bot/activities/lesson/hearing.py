"""What a message means while a lesson is on top: an answer, an aside, or an interruption."""

import re
from dataclasses import replace

from bot.activities.lesson import queries, running
from bot.activities.lesson.choosing import subjects_for
from bot.activities.lesson.finding import find
from bot.activities.lesson.matching import Names, has_no_idea, words_in
from bot.activities.lesson.records import ANSWER
from bot.activities.lesson.sitting import Desk, Sitting
from bot.activities.lesson.wording import request
from bot.activities.phrases import GO_ON, is_command, is_sure, plain, wants_help, which
from bot.dialogue import Turn, Utterance
from bot.dialogue.permissions import Refused
from nlu import Mention, Reading

#: Dealt with on the spot.
ASIDES = frozenset({"lesson", "stop", "help", "progress", "remind"})
#: These pause the lesson and go to the activity below, as do photos and the other commands.
#: None changes what Tutee knows without asking, so an answer that is misread does no harm.
INTERRUPTIONS = frozenset(
    {"privacy", "receive", "import", "export", "share", "study", "routine"}
    | {"knowledge_query", "concept_query", "photos_query", "demonstration_query"}
)
# A student who says "undo" means their answer, and Tutee must not forget a photo for it.
_CHANGES = frozenset({"rename", "merge", "forget", "undo", "remove_photo"})
_THE_LESSON = r"(the|this|my) (lesson|quiz|test|review)"
# Heard before the names, so that "stop" is not taken for a slip for "step".
_CONTROLS = {
    form: rf"({verbs})( it| {_THE_LESSON})?"
    for form, verbs in {
        "pause": "stop|pause|quit|exit|enough|later",
        "drop": "drop|cancel|abandon",
        "resume": f"{GO_ON}|repeat",
        "help": "help",
    }.items()
}


def overhear(turn: Turn) -> None:
    """ "Go on", in free teaching, goes back to the lesson that was paused."""
    if turn.frame.kind != "teaching" or turn.fresh or len(turn.queue) != 1:
        return
    [(said, is_typed)] = turn.queue
    goes_on = re.fullmatch(rf"{GO_ON}( {_THE_LESSON})?", plain(said.reading.text))
    # To a question that has to be answered, it may be a yes. And an open routine comes first.
    if not (goes_on and is_typed) or turn.insists or any(f.kind == "routine" for f in turn.stack):
        return
    unfinished = queries.lessons_of(turn.db, turn.ids.person, turn.ids.chat, "open")
    if unfinished and turn.permissions.allows("lesson"):
        turn.queue, turn.heard_as = [(request("resume"), True)], "lesson"


def begin(turn: Turn) -> None:
    desk: Desk = turn.frame.state
    is_fixed = desk.lesson and queries.lesson(turn.db, desk.lesson).plan.fixed
    if turn.fresh and not is_fixed:
        running.pause(turn, "lesson_interrupted")
        return
    typed = [said for said, is_typed in turn.queue if is_typed]
    # A command is what it says, and so is a request that a host has read.
    if typed and not any(is_command(s.reading) or s.reading.intent == "study" for s in typed):
        heard = _answer(turn, typed, bool(is_fixed)) if desk.lesson else _choice(turn, typed)
        turn.queue = [(heard, True)]
    if is_fixed:
        return
    for place, (said, is_typed) in enumerate(turn.queue):
        if said.reading.intent == "stop":
            turn.queue[place] = request("pause"), is_typed
        elif wants_help(said.reading) and said.reading.intent != ANSWER:
            turn.queue[place] = request("help"), is_typed
        elif said.reading.intent not in (*ASIDES, ANSWER):
            if desk.lesson and not is_typed and said.reading.intent not in INTERRUPTIONS:
                raise Refused("lesson_pause_first")
            running.pause(turn, "lesson_interrupted")
            return


def end(turn: Turn) -> None:
    """After an aside, bring the question back."""
    is_old = not turn.question or turn.question.turn != turn.id
    if turn.frame.state.lesson and is_old and turn.said.reading.intent in ASIDES:
        running.ask_again(turn)


def _control(text: str) -> Utterance | None:
    form = which(_CONTROLS, plain(text))
    return request(form) if form else None


def _request_in(typed: list[Utterance]) -> Utterance | None:
    wanted = ASIDES | INTERRUPTIONS
    clear = (s for s in typed if s.reading.intent in wanted and is_sure(s.reading))
    return next(clear, None)


def _answer(turn: Turn, typed: list[Utterance], is_fixed: bool) -> Utterance:
    text = " ".join(said.reading.text for said in typed)
    sitting, question = Sitting.of(turn), turn.question

    def answer(key: str | None = None, problem: str = "") -> Utterance:
        turn.heard_as = ANSWER
        data = {"class": key, "asked": question and question.data}
        return Utterance(Reading(ANSWER, text, problem), data=data)

    names = sitting and Names(sitting.subject, sitting.keys)
    is_elsewhere = any(said.photos for said in typed)
    if names and question and not is_elsewhere:
        if key := names.exactly(text):
            return answer(key)
        if has_no_idea(text):
            return answer()
    if control := _control(text):
        return answer(problem="unclear") if is_fixed else control
    if names and question and not is_elsewhere and (key := names.nearly(text)):
        return answer(key)
    if not is_fixed and (wanted := _request_in(typed)):
        return wanted
    if not (names and question):
        return answer(problem="lost")
    reading = typed[0].reading
    if is_elsewhere or (reading.intent in _CHANGES and is_sure(reading)):
        return answer(problem="unclear" if is_fixed else "pause_first")
    if key := names.somewhere(text):
        return answer(key)
    is_skip = reading.intent == "dont_know" and is_sure(reading)
    return answer(problem="" if is_skip else "unclear")


def _choice(turn: Turn, typed: list[Utterance]) -> Utterance:
    """While choosing, words that are no request are the names of a subject or of classes."""
    desk: Desk = turn.frame.state
    text, first = " ".join(said.reading.text for said in typed), typed[0]
    agrees = first.reading.intent == "confirmation" and not first.reading.mentions
    words, source = " ".join(words_in(text)), desk.request.get("source")
    agrees = agrees or words in ("ok", "okay", "start", "go", "begin")
    if pressed := desk.buttons.get(words) or (agrees and desk.buttons.get("yes")):
        turn.heard_as = ANSWER
        return Utterance.from_json(pressed)
    if wanted := _control(text) or _request_in(typed):
        if wanted.reading.intent != "lesson" or not wanted.reading.mentions:
            return wanted
        return replace(wanted, data={"prefer": source})
    if first.reading.intent == "rejection" and not first.reading.mentions and len(text) < 10:
        return request("pause")
    is_sentence = first.reading.form != "bare" and is_sure(first.reading)
    # A change of subject. Nothing has begun, so the choosing just ends.
    if first.photos or (is_sentence and not find(subjects_for(turn, source), [text])):
        return first
    turn.heard_as = ANSWER
    reading = Reading("lesson", text, desk.request.get("form", ""), mentions=(Mention(text),))
    data = {"prefer": source, "questions": desk.request.get("questions")}
    return Utterance(reading, data=data)
