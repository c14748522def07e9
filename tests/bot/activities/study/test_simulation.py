import asyncio
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.activities.study.design import Question
from bot.activities.study.results import load
from bot.activities.study.results.scoring import scores
from bot.activities.study.simulation import line, pilot, speech
from bot.activities.study.simulation.protocol import any_number
from bot.cli.study import app
from bot.config import load_config
from bot.engine import Engine
from bot.store import Store, studies
from nlu.language import Language
from tests.bot.activities.study.studies import install_tiny, opened, small

BUDGETED = {"instructions": "Teach it.", "classes": 2, "budget": 5}


@pytest.fixture(scope="module")
def engine(models, tmp_path_factory):
    config = load_config(tmp_path_factory.mktemp("data"), preset="light")
    with closing(Engine(config, models)) as engine:
        yield engine


def simulate(engine, design, teachers=1, seed=1):
    study = opened(engine, pilot.for_piloting(design, teachers), "simulated")
    ran = asyncio.run(pilot.run_pilot(engine, study, teachers, seed))
    return ran, load(engine.store.db, study)


def sittings(results):
    return [sitting for person in results.people for sitting in person.sittings]


def data(results):
    """All but times, ids and the learner's choice between wordings."""
    return [
        (
            [[(t.text, t.photos, t.reply_acts) for t in s.turns] for s in person.sittings],
            [(s.arm, s.queries) for s in person.sittings],
            [answer.value for answer in person.answers],
        )
        for person in sorted(results.people, key=lambda person: person.consented_at)
    ]


def test_teachers_finish_the_protocol_teach_the_truth_and_repeat_with_the_seed(engine):
    before = [
        {"id": "age", "text": "Age?", "type": "number", "min": 18, "max": 99},
        {"id": "job", "text": "Job?", "type": "text"},
    ]
    design = small(questionnaires=small().questionnaires.dict() | {"before": before})
    ran, results = simulate(engine, design, teachers=2)

    assert (ran.completed, ran.stuck) == (2, [])
    assert {(p.channel, p.status, len(p.answers)) for p in results.people} == {
        ("simulated", "completed", 5)
    }
    for sitting in sittings(results):
        assert sorted(q.kind for q in sitting.queries) == ["confirmation", "demonstration", "label"]
        gained = [label for turn in sitting.turns for label in turn.gained]
        taught = {(concept, sitting.classes[photo]) for photo, concept, truth in gained if truth}
        assert len(taught) == len(dict(taught)) == len(set(dict(taught).values())) == 2
        assert not any(name in turn.text for turn in sitting.turns for _, name in taught)
    assert data(simulate(engine, design, teachers=2)[1]) == data(results)
    assert data(simulate(engine, design, seed=2)[1])[0] != data(results)[0]


def test_teachers_answer_every_question_and_stop_at_the_budget(engine):
    arms = [{"name": "curious", "policy": "entropy", "threshold": 0.01, "preset": "light"}]
    design = small(arms=[*arms, small().arms[0]], learning=BUDGETED | {"budget": 8})
    _, results = simulate(engine, design, teachers=2)

    assert [scores(sitting)["descriptions"] for sitting in sittings(results)] == [8] * 4
    after_questions = [
        following
        for sitting in sittings(results)
        for turn, following in zip(sitting.turns, sitting.turns[1:], strict=False)
        if any(act.endswith("_query") for act in turn.reply_acts)
    ]
    assert after_questions
    assert all(turn.gained for turn in after_questions)


def test_teachers_who_are_doubted_press_what_they_meant(engine, monkeypatch):
    read_all = Language.read_all

    def doubtfully(self, text, expecting):
        return [replace(r, confidence=0.2, rivals=()) for r in read_all(self, text, expecting)]

    monkeypatch.setattr(Language, "read_all", doubtfully)
    ran, results = simulate(engine, small(learning=BUDGETED))

    assert ran.completed == 1
    assert all(turn.pressed for s in sittings(results) for turn in s.turns if turn.gained)


def test_a_teacher_who_is_never_understood_gives_up(engine, monkeypatch):
    monkeypatch.setattr(speech.Meaning, "words", lambda self, rng: "what is the weather like?")
    monkeypatch.setattr(line, "PER_PHOTO", 0)
    monkeypatch.setattr(line, "MOST_MESSAGES", 10)
    ran, results = simulate(engine, small())

    assert ran.completed == 0
    assert "teacher 1 was stuck at step 3 (learning)" in ran.stuck[0]
    assert not results.analysed


def test_simulated_teachers_cannot_join_a_live_study(engine):
    with pytest.raises(ValueError, match="cannot join a live study"):
        asyncio.run(pilot.run_pilot(engine, opened(engine), 1, 1))


def test_the_command_pilots_own_photos_with_a_stand_in(models, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.models.load_models", lambda *_: models)
    monkeypatch.setattr(pilot, "STAND_IN", "tiny")
    config, file = load_config(tmp_path / "data"), tmp_path / "my study.yml"
    install_tiny(config)
    file.write_text(yaml.safe_dump(small(gallery="own").dict(exclude_defaults=True)))
    place = ["--data", str(config.data)]

    ran = CliRunner().invoke(app, ["simulate", str(file), "--participants", "1", *place])

    assert ran.exit_code == 0, ran.output
    assert "the gallery tiny stands in" in ran.stdout
    assert "1 of 1 simulated teachers completed small" in ran.stdout
    assert f"Next: tutee study report '{file}' --simulated" in ran.stdout
    with closing(Store(config.database)) as store:
        assert [study.purpose for study in studies.every(store.db)] == ["simulated"]
    assert CliRunner().invoke(app, ["simulate", str(file), "--participants", "0"]).exit_code == 2


@given(st.integers(1, 500), st.integers())
def test_invented_names_differ(count, seed):
    assert len(set(speech.invent_names(count, Random(seed)))) == count


_ENDS = st.none() | st.floats(-1e6, 1e6)


@given(_ENDS, _ENDS, st.integers())
def test_a_random_number_is_within_the_questions_range(low, high, seed):
    if low is not None and high is not None:
        low, high = sorted((low, high))
    number = any_number(Question(id="n", text="?", type="number", min=low, max=high), Random(seed))
    assert low is None or number >= low
    assert high is None or number <= high
