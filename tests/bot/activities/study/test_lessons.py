import asyncio
import csv
import json
import re

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.activities.lesson import queries as lesson_queries
from bot.activities.study import monitoring
from bot.activities.study.assignment import cell_at
from bot.activities.study.checking import gallery_mistakes
from bot.activities.study.describing import describe
from bot.activities.study.design import Design
from bot.activities.study.mistakes import find_mistakes
from bot.activities.study.reading import read_design
from bot.activities.study.results import export, load, report
from bot.activities.study.simulation.pilot import run_pilot
from bot.activities.study.simulation.student import eyes_for
from bot.cli import app
from bot.config import load_config
from bot.errors import TuteeError
from bot.store import participants, personal, studies
from bot.yaml_files import spell
from media import read_photo
from tests.bot.activities.study.studies import (
    CLASSES,
    Taker,
    install_tiny,
    opened,
    small,
    small_lesson,
)

BEYOND_THE_LESSON = ["teach me", "quiz me", "stop", "what do you know?", "/teach", "/list", "/undo"]


class Student(Taker):
    @property
    def shown(self):
        question = next(r for r in reversed(self.replies) if r.act == "lesson_question")
        return lesson_queries.picture(self.engine.store.db, question.photos[0]).item

    def answer(self, right, typed=False):
        """A wrong answer names the next class."""
        name = CLASSES[(CLASSES.index(self.shown.key) + (not right)) % 3]
        return self.say(name) if typed else self.press(name)

    def complete(self, score):
        self.begin()
        for right in [False, False, True, True, True] + [True] * score + [False] * (6 - score):
            self.answer(right)
        return self.press("4")

    @property
    def download(self):
        db, person = self.engine.store.db, self.first.person_id
        return str([list(personal.rows(db, table, person, None)) for table in personal.OWNED])


def test_a_student_from_consent_to_the_code_across_a_restart(make_engine):
    engine = make_engine()
    student = Student(engine, opened(engine, small_lesson()), "recruit-1").begin()
    first = student.shown
    for attempt in BEYOND_THE_LESSON:
        assert student.say(attempt).view.lesson.done == 0, attempt
    assert "not kept" in student.say("this is a lamp", 101).text
    assert student.say("/start").shown == first
    assert first.key in student.answer(False).replies[0].text
    with engine.store.transaction() as db:
        participants.update(db, student.first.id, seen_at=0)
    student.engine = make_engine()
    for _ in range(4):
        student.answer(True, typed=True)
    assert vars(student.view.lesson) == {"phase": "testing", "done": 0, "photos": 6}
    [arm] = [each for each in monitoring.snapshot(db, student.study).arms if each.active]
    told = set()
    for right in (True, False) * 3:
        told.add(re.sub(r"\d+", "", student.answer(right).text))
        assert not any(name in student.text for name in CLASSES)
    assert not re.search(r"(?i)right|wrong|score", " ".join(told))
    assert "ALLDONE" in student.press("4").text
    assert arm.name not in student.download and "truth" not in student.download
    [sitting] = load(db, student.study).analysed[0].sittings
    assert len({trial.photo for trial in sitting.trials}) == 11
    assert [trial.input for trial in sitting.trials[:2]] == ["pressed", "typed"]
    assert sitting.began_at < sitting.taught_at < sitting.tested_at
    assert not student.rows("cards") and not student.rows("labels")
    assert student.press("Withdraw", "Yes, withdraw").outcome.erased
    assert not any(db[table].count for table in (*personal.OWNED, "lesson_pictures"))


def test_the_report_and_the_export_agree_with_sums_by_hand(make_engine, tmp_path):
    engine = make_engine()
    study = opened(engine, small_lesson())
    assert "Nobody has completed" in report.build(load(engine.store.db, study)).html
    scores = {"chance": [1, 2], "typical": [3, 4], "adaptive": [5, 6]}
    for place in range(6):
        [(arm, _)] = cell_at(small_lesson(), place)
        Student(engine, study).complete(scores[arm].pop())
    results = load(engine.store.db, study)
    latex = report.build(results).latex
    for row in (
        # 1.5 of 6, with a deviation of √0.5.
        r"chance & 2 & 25.0 $\pm$ 11.8\%",
        # Each mean weighs 2 / 0.5, so F = 16 / (1 + 1/3), and p = 1 / (1 + F).
        "Test score & Welch F(2, 2) = 12.00 & 6 & 0.077",
        # Everyone missed the second teaching photo, and nobody the third.
        "2 & 0.0 & 0.0 & 0.0",
        "3 & 100.0 & 100.0 & 100.0",
    ):
        assert row in latex
    # With 2 degrees of freedom, p = 1 - t / √(t² + 2). Holm triples the least and doubles the next.
    assert re.search(r"adaptive \$-\$ chance\) & Welch t\(2\) = 5.66 .* 0.030 & 0.090", latex)
    assert re.search(r"typical \$-\$ chance\) & Welch t\(2\) = 2.83 .* 0.106 & 0.211", latex)
    confused = [
        [int(count) for count in re.findall(r"\((\d+)\)", line)]
        for line in latex.splitlines()
        if re.match(rf"({'|'.join(CLASSES)}) & chance", line)
    ]
    assert [sum(row) for row in confused] == [4, 4, 4]
    assert sum(row[index] for index, row in enumerate(confused)) == 3
    assert sum(row[(index + 1) % 3] for index, row in enumerate(confused)) == 9

    export.write(results, tmp_path / "out")
    files = {
        file.stem: list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
        for file in (tmp_path / "out").iterdir()
    }
    book = {(row["file"], row["column"]) for row in files.pop("codebook")}
    assert {name: len(rows) for name, rows in files.items()} == {
        **dict.fromkeys(("participants", "sittings", "answers"), 6),
        **{"turns": 66, "trials": 66, "test_queries": 36},
    }
    assert all((f"{name}.csv", column) in book for name in files for column in files[name][0])
    assert sum(int(row["correct"]) for row in files["test_queries"]) == 21
    assert all(results.classes[int(row["photo"])] == row["truth"] for row in files["trials"])


def test_simulated_students_take_a_lesson_in_each_arm(make_engine):
    engine, design = make_engine(), small_lesson()
    toys = [["mibble", "norp", "quib"], ["snerl", "tolo", "vump"]]
    changes = {"design": "within", "arms": design.arms[::2], "gallery": "six", "class_sets": toys}
    install_tiny(engine.config, "six", toys[0] + toys[1])
    study = opened(engine, small_lesson(**changes), "simulated")
    db = engine.store.db
    # A second encoder would be a second download, so these students see a few pixels.
    sight = {
        number: np.asarray(read_photo(studies.jpeg(db, study.id, number)).image.resize((4, 4)))
        for number in studies.classes(db, study.id)
    }
    sight = {number: pixels.ravel() for number, pixels in sight.items()}
    pilot = asyncio.run(run_pilot(engine, study, 2, seed=1, sight=sight))
    assert (pilot.completed, pilot.stuck) == (2, [])
    results = load(db, study)
    for person in results.analysed:
        taught = [sorted({trial.truth for trial in each.trials}) for each in person.sittings]
        assert sorted(taught) == toys
    page = report.build(results).html
    assert "Seconds to answer in the test (simulated, so meaningless)" in page
    assert "Order effects" in page and eyes_for(design) != "light"


def test_the_new_file_is_sound_and_can_be_described(tmp_path):
    file, config = tmp_path / "mine.yml", load_config(tmp_path)
    assert CliRunner().invoke(app, ["study", "new", str(file), "--kind", "lesson"]).exit_code == 0
    design = read_design(file, lambda design: gallery_mistakes(config, design))
    assert (design.design, len(design.arms)) == ("between", 5)
    text = describe(config, design)
    assert "Arm eer: strategy eer" in text and "What a lesson can say" in text
    file.write_text(file.read_text().replace("strategy: eer", "strategy: eerr"))
    with pytest.raises(TuteeError, match=r"arms\[5\].strategy: .* Did you mean eer"):
        read_design(file)


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ({}, []),
        ({"design": "within"}, ["class_sets"]),
        ({"class_sets": []}, ["class_sets"]),
        ({"class_sets": [CLASSES[:2]]}, ["class_sets[1]", "learning.photos"]),
        ({"gallery": "own", "allow": ["lessons"]}, ["allow", "gallery"]),
        ({"arms": [{"name": "a", "policy": "passive"}]}, ["arms[1].policy", "arms[1].strategy"]),
        ({"testing": {"instructions": "Go.", "photos": 4}}, ["testing.photos"]),
        ({"testing": {"instructions": "Go.", "photos": 15}}, ["testing.photos"]),
        ({"learning": {"instructions": "Go.", "photos": 10}}, ["learning.photos"]),
        ({"primary_outcome": "descriptions"}, ["primary_outcome"]),
    ],
)
def test_mistakes_of_a_lesson_study_are_named(tmp_path, changes, places):
    config, design = load_config(tmp_path), small_lesson(**changes)
    install_tiny(config)
    found = [*find_mistakes(design), *gallery_mistakes(config, design)]
    assert [spell(mistake.place) for mistake in found] == places


def test_a_design_frozen_before_there_were_kinds_is_a_teaching_study():
    old = json.loads(small().json())
    del old["kind"], old["learning"]["photos"], old["testing"]["photos"]
    for arm in old["arms"]:
        del arm["strategy"]
    assert Design.parse_obj(old) == small() and not small().is_lesson
