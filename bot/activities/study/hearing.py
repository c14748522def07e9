"""Which of a participant's words are for the study, and so never reach the language model."""

import re

from bot.activities.phrases import tidy, which
from bot.activities.study import queries
from bot.activities.study.progress import DETOURS, LESSON, PHASES, Standing
from bot.privacy import is_about_their_data
from bot.store import frames

#: What each command asks of the study. They work in every step.
COMMANDS = {
    "start": "show",
    "help": "help",
    "gallery": "gallery",
    "done": "done",
    "leave": "leave",
    "privacy": "privacy",
    "mydata": "download",
    "withdraw": "withdraw",
    "erase": "withdraw",
}

# Narrow on purpose: each must match a whole message that could mean nothing else.
_YES = r"(yes|yeah|yep|ok(ay)?|sure)( please)?"
_NO = r"(no|nope|nah)( thanks)?"
_WITHDRAW = r"(i (want|wish|would like) to )?(withdraw|quit|leave)( from)?( the study)?"
_IN_PHASE = {
    "done": r"((ok(ay)?|i think|i|i'?m|am|we'?re|all|have|i'?ve) )*(done|finish(ed)?)"
    r"( with)?( teaching)?( you)?( now| thanks)?|(end|stop) (the )?(teaching|learning)( phase)?",
    "gallery": r"(show )?(me )?(the )?(gallery|more photos|next page)",
}
_ABOUT_THE_STUDY = re.compile("teaching|learning|study|withdraw")
_GO_ON = {"continue": rf"{_YES}|continue|next|begin|start|go|ready"}
_IN_STAGE = {
    "consent": {"agree": r"(yes )?(i )?agree", "decline": r"i (do not|don'?t) agree"},
    "instructions": _GO_ON,
    "introduction": _GO_ON,
    "tested": _GO_ON,
}
# "Correct, it's not a cow" holds both a yes and a no, so only bare words give a verdict.
_VERDICTS = {
    "right": rf"{_YES}|(yes )?(that'?s |it was )?(right|correct)",
    "wrong": rf"{_NO}|(no )?(that'?s |it was )?(wrong|incorrect)",
}
# It cannot be undone, so a typed yes only brings the button back.
_WITHDRAWING = {"withdraw": rf"{_YES}( withdraw)?", "stay": _NO}


class Hearing:
    """Made where the store can be read, and then used on any thread."""

    def __init__(self, standing: Standing, with_photos: bool) -> None:
        stage, question = standing.step.stage, standing.step.question
        #: Outside a phase, whatever is no request answers the step.
        self._otherwise = None if stage in (*PHASES, LESSON) else "answer"
        self._other_command = "only_the_lesson" if stage == LESSON else self._otherwise
        #: Whether a lesson or a routine is going on, which "done", "quit" and /help are then for.
        self._is_busy = stage in PHASES and any(
            frame["kind"] in DETOURS for frame in frames.load(standing.db, standing.ids)
        )
        self._urgent = _WITHDRAWING if standing.bookmark.withdrawing and not with_photos else {}
        self._phrases: dict[str, str] = {}
        # Free text is kept as typed, whatever it says.
        self._plain_words = not (with_photos or (question and question.type == "text"))
        if self._plain_words:
            self._phrases["withdraw"] = _WITHDRAW
            self._phrases |= _IN_PHASE if stage in PHASES else _IN_STAGE.get(stage, {})
            if question and question.optional:
                self._phrases["skip"] = "skip"
            if stage == "testing" and queries.unjudged(standing.db, standing.sitting_id):
                self._phrases |= _VERDICTS

    def request(self, text: str) -> str | None:
        """What it asks of the study. None if it is for the learner."""
        if text.startswith("/"):
            form = COMMANDS.get(text.lower().split()[0][1:], self._other_command)
            return None if self._is_busy and text.lower() == "/help" else form
        if self._plain_words and is_about_their_data(text):
            return "privacy"
        phrase = tidy(text)
        form = which(self._phrases, phrase)
        if self._is_busy and form in ("done", "withdraw") and not _ABOUT_THE_STUDY.search(phrase):
            form = None
        return which(self._urgent, phrase) or form or self._otherwise
