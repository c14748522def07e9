"""Tidy, pseudonymous CSV files, and the list of whom to pay, which is kept apart from them."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from pathlib import Path

from sqlite_utils import Database

from bot import spreadsheets
from bot.activities.study.enrolment import status_of
from bot.activities.study.opening import design_of
from bot.activities.study.results import codebook, lessons
from bot.activities.study.results.paper import paper_intent
from bot.activities.study.results.records import Person, Results, Sitting
from bot.activities.study.results.scoring import scores
from bot.spreadsheets import Cell
from bot.store import participants
from bot.store.studies import Study

Row = dict[str, Cell]


def rows(results: Results) -> dict[str, list[Row]]:
    """By file. Everyone who consented is there, whether or not they are analysed."""
    files: dict[str, list[Row]] = {file: [] for file in codebook.columns(results.design)}
    for person in results.people:
        if person.status == "arrived":
            continue
        who: Row = {
            "simulated": results.simulated,
            "participant": person.pseudonym,
            "analysed": person.analysed,
        }
        files["participants.csv"].append(who | _person(person))
        files["answers.csv"] += [who | row for row in _answers(person)]
        for sitting in person.sittings:
            where: Row = {**who, "arm": sitting.arm, "position": sitting.position + 1}
            arm = results.design.arm(sitting.arm)
            is_lesson = results.design.is_lesson
            setting = {"strategy": arm.strategy} if is_lesson else {"policy": arm.policy_name}
            measured = (lessons.scores if is_lesson else scores)(sitting)
            files["sittings.csv"].append({**where, **setting, **_sitting(sitting), **measured})
            for trial in sitting.trials:
                files["trials.csv"].append(where | vars(trial))
                if trial.phase == "testing":
                    files["test_queries.csv"].append(where | vars(trial))
            files["turns.csv"] += [where | row for row in _turns(sitting)]
            files["test_queries.csv"] += [
                where | vars(query) | {"photos": _listed(query.photos)} for query in sitting.queries
            ]
    return files


def write(results: Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in _files(results):
        with spreadsheets.create(folder / name) as file:
            spreadsheets.write_rows(file, table)


def zipped(results: Results) -> bytes:
    """The files that `write` makes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in _files(results):
            with io.TextIOWrapper(archive.open(name, "w"), "utf-8-sig", newline="") as file:
                spreadsheets.write_rows(file, table)
    return content.getvalue()


def _files(results: Results) -> Iterator[tuple[str, list[Sequence[Cell]]]]:
    files = rows(results)
    for name, columns in codebook.columns(results.design).items():
        cells = [[_rounded(row[column]) for column in columns] for row in files[name]]
        yield name, [list(columns), *cells]
    entries = [(results.simulated, *entry) for entry in codebook.entries(results.design)]
    yield "codebook.csv", [("simulated", "file", "column", "meaning"), *entries]


def payments(db: Database, study: Study) -> list[tuple[Cell, ...]]:
    """With no pseudonym, time or order of arrival, any of which would join it to the export."""
    design, simulated = design_of(study), study.purpose == "simulated"
    owed = sorted(
        (each.channel, each.outside_id, status_of(each, design))
        for each in participants.of_study(db, study.id)
        if each.outside_id and each.status != "arrived"
    )
    return [("simulated", "channel", "id", "status"), *((simulated, *row) for row in owed)]


def _person(person: Person) -> Row:
    checks = [answer.passed for answer in person.answers if answer.passed is not None]
    seconds = _between(person.consented_at, person.finished_at)
    return {
        "channel": person.channel,
        "status": person.status,
        "stage": person.stage,
        "arms": " > ".join(person.arms),
        "excluded": person.excluded,
        "consent_version": person.consent_version,
        "consented_at": _time(person.consented_at),
        "finished_at": _time(person.finished_at),
        "minutes": seconds and seconds / 60,
        "attention_checks": len(checks),
        "attention_checks_failed": checks.count(False),
        "versions": " ".join(person.versions),
    }


def _sitting(sitting: Sitting) -> Row:
    return {
        "preset": sitting.preset,
        "class_set": None if sitting.class_set is None else sitting.class_set + 1,
        "learning_seconds": _between(sitting.began_at, sitting.taught_at),
        "testing_seconds": _between(sitting.taught_at, sitting.tested_at),
    }


def _turns(sitting: Sitting) -> Iterator[Row]:
    for number, turn in enumerate(sitting.turns, 1):
        wordless = turn.photos and not turn.text
        yield {
            "turn": number,
            "phase": turn.phase,
            "time": _time(turn.at),
            "seconds_since_previous": turn.seconds,
            "tutee_milliseconds": turn.milliseconds,
            "input": "pressed" if turn.pressed else "photos" if wordless else "typed",
            "text": turn.text,
            "photos": _listed(turn.photos),
            "predicted_intent": turn.predicted,
            "confidence": turn.confidence,
            "corrected_intent": turn.corrected,
            "paper_intent": paper_intent(turn.intent),
            "labels_gained": len(turn.gained),
            "labels_lost": len(turn.lost),
            "reply_acts": " ".join(turn.reply_acts),
            "reply_text": turn.reply_text,
            "reply_photos": _listed(turn.reply_photos),
        }


def _answers(person: Person) -> Iterator[Row]:
    for answer in person.answers:
        yield {
            "arm": answer.arm,
            "position": None if answer.position is None else answer.position + 1,
            "moment": answer.moment,
            "question": answer.question.id,
            "type": answer.question.type,
            "value": answer.value,
            "passed": answer.passed,
            "time": _time(answer.at),
            "seconds": answer.seconds,
        }


def _rounded(cell: Cell) -> Cell:
    if not isinstance(cell, float):
        return cell
    return int(cell) if cell.is_integer() else round(cell, 6)


def _listed(photos: list[int]) -> str:
    return " ".join(map(str, photos))


def _between(start: float | None, end: float | None) -> float | None:
    return None if start is None or end is None else end - start


def _time(at: float | None) -> str | None:
    if at is None:
        return None
    return datetime.fromtimestamp(at, timezone.utc).isoformat(timespec="milliseconds")
