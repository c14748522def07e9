"""The columns of each exported file, in order, and what they mean."""

from collections.abc import Iterator

from bot.activities.study.design import Design
from bot.activities.study.results.conduct import MOMENTS

_WHO = {
    "simulated": "1 if a program played the participant, 0 for a person.",
    "participant": "A random pseudonym, the same in every file.",
    "analysed": "1 if they completed the study and were not excluded. The report uses only these.",
}
_WHERE = _WHO | {
    "arm": "The arm's name in the design. Empty for a question that is about no one arm.",
    "position": "1 for the first learner or lesson that they met, 2 for the second, and so on.",
}
_PHOTOS = (
    " Gallery numbers with spaces between, or ids with own photos."
    " A negative number is a photo that the teacher later deleted."
)

COLUMNS = {
    "participants.csv": _WHO
    | {
        "channel": "How they took part: web, telegram, terminal or simulated.",
        "status": "active, completed or timed_out.",
        "stage": "The kind of step that they had reached.",
        "arms": "The arms assigned to them, in order, with ' > ' between.",
        "excluded": "The experimenter's reason for excluding them, if any.",
        "consent_version": "The version of the consent text that they agreed to.",
        "consented_at": "When they agreed, in UTC.",
        "finished_at": "When they completed the study, in UTC.",
        "minutes": "From consent to completion.",
        "attention_checks": "How many attention checks they were asked.",
        "attention_checks_failed": "How many of those they failed or skipped.",
        "versions": "The versions of Tutee's code that they met, with spaces between.",
    },
    "sittings.csv": _WHERE
    | {
        "policy": "When this arm's learner asks: a policy's name, or a trained policy's file.",
        "preset": "This arm's image learner.",
        "class_set": "Which of the design's class sets they were given, from 1. Empty if free.",
        "learning_seconds": "From the start of the sitting to the end of teaching.",
        "testing_seconds": "From the end of teaching to the end of testing.",
        "testing_accuracy": "The share of scored test queries that were right, from 0 to 1.",
        "label_accuracy": "The same, of label queries.",
        "confirmation_accuracy": "The same, of confirmation queries.",
        "demonstration_accuracy": "The same, of demonstration queries.",
        "untaught_testing_accuracy": "The same, of queries whose photo had not been taught.",
        "learning_accuracy": "The share of named photos that the final learner names as taught.",
        "leave_one_out_accuracy": "The share of named photos that the others suffice to name.",
        "unseen_accuracy": "The share of unseen photos named rightly. 'I don't know' is wrong.",
        "unseen_forced_accuracy": "The same, taking the likeliest name for 'I don't know'.",
        "unseen_photos": "Gallery photos of the taught classes that never came up in teaching.",
        "teacher_turns": "Messages and presses addressed to the learner, in both phases.",
        "learning_turns": "Those of the learning phase.",
        "descriptions": "Photos that had a name when teaching ended.",
        "learner_questions": "Label, confirmation and demonstration queries that it asked.",
    },
    "turns.csv": _WHERE
    | {
        "turn": "Counts the turns of a sitting, from 1.",
        "phase": "learning or testing.",
        "time": "When Tutee handled it, in UTC.",
        "seconds_since_previous": "Since their previous turn, be it to the learner or the study.",
        "tutee_milliseconds": "How long Tutee took over it.",
        "input": "typed, pressed (a button), or photos (without words).",
        "text": "What they typed, or the button's words. [id] stands for their id or link.",
        "photos": "The photos that they sent." + _PHOTOS,
        "predicted_intent": "What Tutee took it for.",
        "confidence": "Tutee's confidence in that, from 0 to 1.",
        "corrected_intent": "What it turned out to mean, by their own choice or an admin's.",
        "paper_intent": "Its row in Table 2: the corrected or else predicted intent, or other.",
        "labels_gained": "How many examples and counter-examples it added.",
        "labels_lost": "How many it removed.",
        "reply_acts": "The dialogue acts of the learner's replies, with spaces between.",
        "reply_text": "The learner's replies, a line each.",
        "reply_photos": "The photos that they showed or were about." + _PHOTOS,
    },
    "test_queries.csv": _WHERE
    | {
        "turn": "The turn that asked it, as in turns.csv.",
        "kind": "label, confirmation or demonstration.",
        "photos": "The photos asked about." + _PHOTOS,
        "photo": "The one that is judged: of a demonstration, the one that the learner chose.",
        "asked": "The name asked about, in the teacher's words.",
        "answer": "The learner's answer, in the teacher's words.",
        "truth": "The judged photo's class in the gallery. Empty with own photos.",
        "taught": "1 if that photo had been given a name or denied one while teaching.",
        "correct": "1 or 0. Empty while it waits for the teacher's verdict on their own photo.",
    },
    "answers.csv": _WHERE
    | {
        "moment": "before, after_arm or at_end.",
        "question": "The question's id. The codebook gives its words.",
        "type": "choice, likert, number, text or learner.",
        "value": "The answer; the arm's name where a learner was chosen. Empty if skipped.",
        "passed": "For an attention check, 1 or 0.",
        "time": "When it was answered, in UTC.",
        "seconds": "How long the question stood.",
    },
}


_SECONDS = " Measured at the server, so it includes delivery. Meaningless if simulated."
#: What a lesson study has in place of those, or beside them.
_OF_LESSONS = {
    "sittings.csv": _WHERE
    | {
        "strategy": "How this arm chooses the next teaching photo.",
        "preset": "Whose image features the strategy works on.",
        "class_set": "Which of the design's class sets they were taught, from 1.",
        "learning_seconds": "From the start of the lesson to the end of teaching.",
        "testing_seconds": "From the end of teaching to the end of testing.",
        "testing_accuracy": "The share of test photos that they named rightly, from 0 to 1.",
        "testing_response_time": "The median of their seconds to answer in the test." + _SECONDS,
        "learning_accuracy": "The share of teaching photos named rightly before being told.",
        "learning_response_time": "The median of their seconds to answer while being taught.",
    },
    "turns.csv": _WHERE
    | {
        column: meaning.replace("the learner", "the lesson").replace("The learner", "The lesson")
        for column, meaning in COLUMNS["turns.csv"].items()
        if column not in (*_WHERE, "photos", "paper_intent", "labels_gained", "labels_lost")
    },
    "test_queries.csv": _WHERE
    | {
        "trial": "Its place in the test, as in trials.csv, which has these rows too.",
        "photo": "The gallery's number for the photo.",
        "answer": "The class that they chose. Empty for 'I don't know'.",
        "truth": "The photo's class in the gallery.",
        "correct": "1 or 0.",
    },
}
_OF_LESSONS["trials.csv"] = (
    _WHERE
    | {"phase": "learning (with feedback) or testing (without)."}
    | _OF_LESSONS["test_queries.csv"]
    | {
        "trial": "Its place in the phase, from 1.",
        "seconds": "From the question to the answer." + _SECONDS,
        "input": "typed or pressed.",
    }
)


def columns(design: Design) -> dict[str, dict[str, str]]:
    return COLUMNS | _OF_LESSONS if design.is_lesson else COLUMNS


def entries(design: Design) -> Iterator[tuple[str, str, str]]:
    """A file, a column and its meaning; then the same for each question of the design."""
    for file, its in columns(design).items():
        yield from ((file, column, meaning) for column, meaning in its.items())
    for moment in MOMENTS:
        for q in design.questions(moment):
            arms = [arm.name for arm in design.arms] if q.type == "learner" else []
            scale = [f"from 1 ({q.low or 'lowest'}) to {q.points} ({q.high or 'highest'})"]
            values = " | ".join(scale if q.type == "likert" else arms + q.options) or q.type
            check = "" if q.expect is None else f" An attention check that expects: {q.expect}."
            meaning = f"{q.text} Asked: {moment}. Values: {values}.{check}"
            yield "answers.csv", f"question = {q.id}", meaning
