"""A study as an ethics board needs it: what is done, what is said and what is kept, in Markdown."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from bot.activities.study.design import Design, Moment, Question
from bot.activities.study.fixed_texts import texts_in
from bot.commands import menu
from bot.config import Config

_BOT = Path(__file__).parents[2]
#: The files that hold Tutee's own words, as patterns within the `bot` package.
SOURCES = {
    "Guidance through the study": ["activities/study/domain.yml"],
    "When someone cannot take part": [
        "activities/study/enrolment.py",
        "activities/study/pages/door.py",
    ],
    "The browser page": [
        "activities/study/pages/participant/*.html",
        "activities/study/pages/participant/*.js",
        "web/templates/*.html",
        "web/static/*.js",
    ],
    "What a learner can say": ["activities/teaching/domain.yml"],
    "What a lesson can say": ["activities/lesson/domain.yml"],
    "What a routine can say": ["activities/routine/domain.yml"],
    "When a message or a photo cannot be used": [
        "dialogue/domain.yml",
        "activities/study/pages/taking_part.py",
        "web/incoming.py",
        "web/carrying.py",
        "../media/decode.py",
    ],
    "Telegram's notices": ["channels/telegram/notices.py"],
}


def describe(config: Config, design: Design) -> str:
    parts = (_outline(design), _protocol(design), _storage(config), _fixed_texts(design))
    return "\n\n".join(block for part in parts for block in part)


def stored() -> dict[str, dict[str, Any]]:
    """For each table: what it is `about`, its `columns` with their meanings, its `references`."""
    return yaml.safe_load(Path(__file__).with_name("stored.yml").read_bytes())


def _outline(design: Design) -> Iterator[str]:
    within = design.design == "within"
    meets = "every arm, in a counterbalanced order" if within else "one arm, assigned at random"
    yield f"# {design.title}"
    yield "Participants see this title. They do not see the outline below."
    yield _list(
        f"Name: {design.name}",
        f"Participants: {design.participants}. Each meets {meets}.",
        *(_lesson_outline(design) if design.is_lesson else _teaching_outline(design)),
        f"A place is freed after {design.timeout_minutes:g} minutes of silence",
        f"Primary outcome: {design.primary_outcome}",
    )


def _lesson_outline(design: Design) -> tuple[str, ...]:
    return (
        *(f"Arm {arm.name}: strategy {arm.strategy}, preset {arm.preset}" for arm in design.arms),
        f"Photos: shown by Tutee, from the gallery {design.gallery}",
        "Classes to learn: " + " or ".join(f"[{', '.join(names)}]" for names in design.class_sets),
        f"Teaching: {design.learning.photos} photos, each answered and then named",
        f"Test: {design.testing.photos} unseen photos, with no feedback and no score shown",
    )


def _teaching_outline(design: Design) -> tuple[str, ...]:
    photos = "their own" if design.own_photos else f"picked from the gallery {design.gallery}"
    budget = design.learning.budget
    return (
        *(
            f"Arm {arm.name}: policy {arm.policy_name}, preset {arm.preset}"
            + ("" if arm.threshold is None else f", threshold {arm.threshold:g}")
            for arm in design.arms
        ),
        f"Photos: {photos}",
        f"Classes to teach: {design.learning.classes}, "
        + (" or ".join(f"[{', '.join(names)}]" for names in design.class_sets) or "freely chosen"),
        "Teaching ends " + (f"once {budget} photos have a name" if budget else "when they say so"),
        "Test queries: " + ", ".join(f"{n} {kind}" for kind, n in design.checklist.items()),
        f"Allowed beyond teaching and asking: {', '.join(design.allow) or 'nothing'}",
    )


def _protocol(design: Design) -> Iterator[str]:
    recruiting = design.recruiting
    each = "lesson" if design.is_lesson else "learner"
    yield "## The study's texts, in order"
    yield from _section(f"Consent (version {design.consent.version})", design.consent.text)
    yield from _farewell("decline", recruiting.decline_code, recruiting.decline_link)
    yield from _section("Instructions", design.instructions)
    yield from _questionnaire(f"Questions before the first {each}", design, "before")
    names = ", then ".join(design.neutral_names[: design.arms_each])
    yield f"The next steps are taken with each {each}: {names}."
    yield from _section("Learning phase", design.learning.instructions)
    yield from _section("Testing phase", design.testing.instructions)
    yield from _questionnaire(f"Questions after each {each}", design, "after_arm")
    yield from _questionnaire("Questions at the end", design, "at_end")
    yield from _section("Debriefing", design.debriefing)
    yield from _farewell("finish", recruiting.completion_code, recruiting.completion_link)


def _section(heading: str, text: str) -> Iterator[str]:
    yield f"### {heading}"
    yield textwrap.indent(text, "> ", lambda line: True)


def _farewell(verb: str, code: str | None, link: str | None) -> Iterator[str]:
    given = [f"the {noun} {value}" for noun, value in (("code", code), ("link", link)) if value]
    if given:
        yield f"Those who {verb} are given {' and '.join(given)}"


def _questionnaire(heading: str, design: Design, moment: Moment) -> Iterator[str]:
    if design.questions(moment):
        yield f"### {heading}"
    for number, question in enumerate(design.questions(moment), 1):
        notes = [_answers(design, question)]
        if question.optional:
            notes.append("May be skipped.")
        if question.expect is not None:
            notes.append(f"An attention check, which expects: {question.expect}")
        yield f"{number}. {question.text}\n{textwrap.indent(_list(*notes), '    ')}"


def _answers(design: Design, question: Question) -> str:
    if question.type == "likert":
        ends = ((1, question.low), (question.points, question.high))
        return "From " + " to ".join(f"{n} ({word})" if word else str(n) for n, word in ends)
    if question.type == "number":
        limits = (("from", question.min), ("up to", question.max))
        return " ".join(["A number", *(f"{word} {n:g}" for word, n in limits if n is not None)])
    if question.type == "text":
        return "Free text"
    learners = design.neutral_names[: len(design.arms)] if question.type == "learner" else []
    return f"One of: {' / '.join(learners + question.options)}"


def _storage(config: Config) -> Iterator[str]:
    yield "## What is stored about a participant"
    yield (
        "All of it is in one database on the experimenter's machine, and none of it expires by"
        " itself. Withdrawing deletes all but the last two tables below. It does not reach"
        " files that were exported, Telegram's own copy of a chat, or backups, which are kept"
        f" for {config.backup_days:g} days (the newest for longer). Tutee stores no IP address; a"
        " reverse proxy in front of it may log them. A browser keeps the participant's key, so"
        " that they can resume, and its open tab keeps the message that they are typing."
    )
    for table, entry in stored().items():
        yield f"### {table}"
        yield entry["about"]
        yield _list(
            *(f"`{column}`: {meaning}" for column, meaning in entry["columns"].items()),
            ", ".join(f"`{column}`" for column in entry["references"]) + ": Links between records.",
        )


def _fixed_texts(design: Design) -> Iterator[str]:
    yield "## Tutee's own texts"
    yield (
        "These are the same in every study. A participant meets only some of them: many belong to"
        " features that a study has to allow, or to a learner that asks. Words in {braces} are"
        " filled in."
    )
    unmet = {
        "What a learner can say": design.is_lesson,
        "What a lesson can say": not design.is_lesson and "lessons" not in design.allow,
        "What a routine can say": "routines" not in design.allow,
    }
    for heading, patterns in SOURCES.items():
        if unmet.get(heading):
            continue
        files = [file for pattern in patterns for file in sorted(_BOT.glob(pattern))]
        yield f"### {heading}"
        yield _list(*dict.fromkeys(text for file in files for text in texts_in(file)))
    yield "### Telegram's menu of commands"
    yield _list(*(f"/{name}: {description}" for name, description in menu().items()))


def _list(*items: str) -> str:
    return "\n".join("- " + item.replace("\n", "\n  ") for item in items)
