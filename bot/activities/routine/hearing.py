"""Whether a message is for a routine: an answer to its question, a fix, or a wish about one."""

import re

from bot.activities.phrases import GO_ON, is_command, is_sure, plain, wants_help, which
from bot.activities.routine import drafting, nesting
from bot.activities.routine.state import KIND, Sheet, request, sheet_of
from bot.activities.routine.wishes import wish_in
from bot.dialogue import Frame, Turn, Utterance
from bot.store import routines
from nlu import Reading
from nlu.routines import SURE, RoutineError, match

#: The forms that the frame on top deals with itself.
_OWN = ("answer", "fix", "unclear", "help")
_LONGEST_NAME = 6
_WORDS = {
    "stop": r"(stop|cancel|quit|abort|end|discard)( it| that| (the|this) routine)?|never ?mind",
    "done": r"(ok |yes |all |it'?s |that'?s |i'?m |i'?ve |i have )*(done|finished)( it| that)?"
    r"|(i )?did (it|that)|next( step)?|ready",
    "skip": r"skip( (it|that|this)( one| step)?| the step)?|pass",
    "continue": rf"{GO_ON}( the routine)?",
    "pause": r"pause( it| the routine)?|later|not now",
    "back": r"(oops |no |wait )*(undo( it| that)?|(go |step )?back|previous( step)?)",
    "save": r"(yes )?(save|keep)( it| that)?",
    "replace": r"(yes )?(replace|overwrite)( it| that)?",
    "yes": r"yes|yeah|yep|y|ok|okay|sure|it is|true",
    "no": r"no|nope|n|not yet|it is not|it isn'?t|false|don'?t( save)?( it)?",
}
# A yes to an outline, but no tick for a step.
_APPROVAL = r"(yes )?((that |it )?(looks|sounds) |that'?s |all )?(good|great|fine|right|perfect)"
# What each stands for where the question has no such button.
_OR_ELSE = {
    "done": ("continue", "save"),
    "yes": ("done", "continue", "save", "replace"),
    "no": ("discard",),
    "save": ("replace",),
}


def overhear(turn: Turn) -> None:
    """Before any activity sees the message. Words beside a photo are about the photo."""
    typed = [said for said, is_typed in turn.queue if is_typed]
    if not (typed and turn.permissions.allows(KIND)) or turn.frame.kind not in ("teaching", KIND):
        return
    if turn.fresh or turn.blind or any(s.photos or s.reading.intent == "study" for s in typed):
        return
    text, first = " ".join(said.reading.text for said in typed), typed[0]
    if turn.frame.kind == KIND:
        heard = _for_frame(turn, text, first)
    else:
        heard = _for_waiting(turn, text, first) or _for_offer(turn, text)
    heard = heard or wish_in(turn, text, first)
    if not heard and turn.frame.kind == KIND and _is_unclear(turn, first.reading):
        heard = request("unclear", text)
    if heard:
        turn.queue, turn.heard_as = [(heard, True)], KIND


def begin(turn: Turn) -> None:
    """Take a photo that was asked for, and step aside for whatever else the message holds."""
    sheet, question = sheet_of(turn), turn.question
    if turn.fresh and question and question.data["photo"]:
        take_photo(sheet, turn.fresh[0])
        turn.close_question()
        if len(turn.fresh) > 1:
            turn.say("routine_first_photo")
        turn.queue = [entry for entry in turn.queue if _says_more(entry[0].reading)]
    if turn.blind or not all(_is_own(turn, *entry) for entry in turn.queue):
        nesting.step_aside(turn)


def take_photo(sheet: Sheet, photo: int) -> None:
    sheet.photo, sheet.answer, sheet.identified, sheet.seen = photo, "photo", False, None
    sheet.interruptions = 0


def _says_more(caption: Reading) -> bool:
    """ "Here you go" only hands the photo over, whereas "this is a nettle" is still a lesson."""
    is_clear = bool(caption.mentions) and is_sure(caption)
    return is_clear or is_command(caption)


def _is_own(turn: Turn, said: Utterance, is_typed: bool) -> bool:
    reading = said.reading
    if reading.intent == KIND:
        return reading.form in _OWN
    # With no question open, it is the run that asks for the lesson.
    return reading.intent == "lesson" and not is_typed and not turn.question


def _answer_to(frame: Frame, text: str, reading: Reading | None) -> Utterance | None:
    # With no question of its own, it is waiting for a lesson that has been paused.
    offered = [
        "stop",
        "pause",
        *(frame.question.data["answers"] if frame.question else ["continue"]),
    ]
    words = plain(text) or text.lower()
    said = which(_WORDS, words)
    if frame.state.draft and re.fullmatch(_APPROVAL, words):
        said = "yes"
    if not said and reading and is_sure(reading) and not reading.mentions:
        said = {"confirmation": "yes", "rejection": "no", "stop": "stop", "undo": "back"}.get(
            reading.intent
        )
    if said == "back":
        # After a message about something else, "undo" is about that.
        if frame.state.interruptions:
            return None
        offered.append(said)
    others = _OR_ELSE.get(said or "", ()) if frame.question else ()
    fitting = (answer for answer in (said, *others) if answer in offered)
    answer = next(fitting, "again" if said else None)
    return request("answer", text, answer=answer, frame=frame.state.id) if answer else None


def _for_frame(turn: Turn, text: str, heard: Utterance) -> Utterance | None:
    draft, reading = sheet_of(turn).draft, heard.reading
    if wants_help(reading):
        return request("help", text)
    if is_command(reading):
        # /done and /skip are no commands, but it is plain what they mean.
        return _answer_to(turn.frame, text[1:] if reading.form == "unknown" else text, reading)
    if answer := _answer_to(turn.frame, text, None):
        return answer
    if draft and _runs_the_draft(turn, text, draft["name"]):
        return request("unclear", text, unsaved=True)
    if draft and not _corrects_a_photo(turn, reading):
        is_name = not draft["name"] and len(text.split()) <= _LONGEST_NAME and "?" not in text
        is_name = is_name and reading.intent != "privacy"
        for words in (text, *[f"call it {text}"] * is_name):
            if fix := _fix(turn, draft, words, "fix"):
                return fix
        if reading.intent == "rejection":  # "That's wrong" wants it fixed, not thrown away.
            return request("unclear", text)
    return _answer_to(turn.frame, text, reading)


def _runs_the_draft(turn: Turn, text: str, name: str | None) -> bool:
    is_new = name not in routines.ids(turn.db, turn.ids.knowledge)
    found = match(text, [name]) if name and is_new else None
    return bool(found and found.sure >= SURE)


def _corrects_a_photo(turn: Turn, reading: Reading) -> bool:
    """ "No, it's a cup", after a photo that came in the middle."""
    is_correction = reading.intent == "rejection" and is_sure(reading)
    return bool(is_correction and reading.mentions and sheet_of(turn).interruptions)


def _for_waiting(turn: Turn, text: str, heard: Utterance) -> Utterance | None:
    """Teaching is on top, so only words that cannot be for it reach the routine below."""
    frame, words = nesting.waiting(turn), plain(text)
    if frame is None:
        return None
    if any(re.fullmatch(_WORDS[word], words) for word in ("done", "continue", "save")):
        return _answer_to(frame, text, None)
    stops = heard.reading.intent == "stop" and is_sure(heard.reading)
    stops = stops or bool(re.fullmatch(_WORDS["stop"], words))
    is_for_it = stops and (KIND in words or not nesting.teaching_asks(turn))
    return _answer_to(frame, "stop", None) if is_for_it else None


def _for_offer(turn: Turn, text: str) -> Utterance | None:
    """ "Call it breakfast", after Tutee offered to save some commands."""
    commands = turn.question and turn.question.data.get(KIND)
    if commands and re.fullmatch(r"(yes )?save (it|them|that)", plain(text)):
        return request("draft", text, tree=commands)
    if not (commands and re.search(r"\b(call|name|save)\b", text.lower())):
        return None
    return _fix(turn, commands, text, "draft")


def _fix(turn: Turn, tree: object, words: str, form: str) -> Utterance | None:
    try:
        routine = drafting.edited(turn, tree, words)
    except RoutineError as error:
        return request("unclear", words, reason=str(error))
    return request(form, words, tree=routine.to_json()) if routine else None


def _is_unclear(turn: Turn, reading: Reading) -> bool:
    """Words that missed their mark must not be taken for a lesson, or for a change to one."""
    if is_command(reading) or reading.intent == "privacy":
        return False
    if sheet_of(turn).draft and not _corrects_a_photo(turn, reading):
        changes = {"rename", "merge", "remove_photo", "description"}
        # A bare "undo" that gets here is about the message that interrupted.
        if not re.fullmatch(_WORDS["back"], plain(reading.text)):
            changes.add("undo")
        is_commands = reading.intent == KIND and reading.form == "commands"
        if reading.intent in changes or is_commands:
            return True
    return not is_sure(reading) or reading.intent in ("clarification", "dont_know")
