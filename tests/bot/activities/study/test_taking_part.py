import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from bot import chores
from bot.activities.study import enrolment, hosting
from bot.messages import Attachment, Bundle
from bot.store import Store, erasure, participants, personal, schema, studies
from tests.bot.activities.study.studies import CLASSES, Taker, opened, small
from tests.transcripts import Chat, picture

GALLERIES = ("toys", "lookalikes", "tiny")
QUESTIONS = ("label_query", "confirmation_query", "demonstration_query")


@pytest.fixture
def engine(make_engine):
    return make_engine()


def preview(engine, arm, **changes):
    return Taker(engine, opened(engine, small(**changes), "preview"), arm=arm).begin()


def test_from_consent_to_the_code_across_a_restart(make_engine):
    engine = make_engine()
    own = Chat(engine).play("> [cube1] this is a cube")
    taker = Taker(engine, opened(engine), "recruit-1")
    assert taker.say("hello").view.stage == "consent" and not taker.participant.consented_at
    assert taker.say("this is a lamp", 101).replies[0].act == "refuse"
    taker.begin()
    assert (taker.participant.consent_version, taker.view.learner) == ("v2", "Learner A")
    assert "taught 0" in taker.say("I'm done").text
    # Frozen: the gallery can go, and the server can change its learner.
    shutil.rmtree(engine.config.galleries)
    taker.teach().engine = make_engine(policy="passive")
    assert (taker.view.stage, taker.view.taught, taker.view.named) == ("learning", 2, 4)
    taker.say("finished!").test()
    assert taker.view.stage == "tested"
    assert [(q["kind"], q["correct"], q["taught"]) for q in taker.rows("test_queries")] == [
        ("label", 1, 0),
        ("confirmation", 1, 0),
        ("demonstration", 1, 0),
    ]
    taker.press("Continue", "4", "Begin")
    assert (taker.view.learner, taker.view.taught) == ("Learner B", 0)
    assert taker.say("what is this?", taker.photos[0][0]).replies[0].concept is None
    assert taker.view.code is None
    taker.finish_arm().press("Learner B")
    assert "ALLDONE" in taker.text and taker.participant.status == "completed"
    second = taker.participant.cell[1][0]
    assert [row["value"] for row in taker.rows("answers")] == ["4", "4", second]
    assert Taker(engine, taker.study, "recruit-1").view.code == "ALLDONE"
    own.play("= cube: cube1")
    # Nothing that they see or download tells a class or an arm.
    shown = [list(personal.rows(engine.store.db, t, taker.first.person_id, None)) for t in TABLES]
    assert not any(word in str(shown) for word in (*CLASSES, "quiet", "curious", "switched off"))


TABLES = ("turns", "replies", "buttons", "frames", "participants", "sittings", "test_queries")


def test_answers_are_scored_by_the_gallery_whatever_the_names(engine):
    wanted = {"instructions": "Go.", "label": 3, "confirmation": 2, "demonstration": 3}
    taker = preview(engine, "quiet", testing=wanted)
    lamps, kettles, _, never = taker.photos
    # The teacher slips: one kettle is among the lamps.
    taker.teach().say("this is a lamp", kettles[4]).say("/done")
    before = taker.rows("labels")
    taker.say("what is this?", kettles[4]).say("what is this?", lamps[2])
    assert "asked it before" in taker.say("what is this?", lamps[2]).text
    assert "kind of thing that you taught" in taker.say("what is this?", never[0]).text
    assert "at least two" in taker.say("which of these is a lamp?", lamps[2]).text
    assert "name that you taught" in taker.say("is this a giraffe?", lamps[2]).text
    taker.say("is this a lamp?", kettles[4]).say("is this a lamp?", lamps[2])
    assert "enough of its kind" in taker.say("is this a lamp?", lamps[3]).text
    for attempt in ("no, it's a spoon", "yes", "this is a spoon", "undo", "/forget lamp"):
        assert all(reply.details.get("study") for reply in taker.say(attempt).replies)
    assert not {r.act for r in taker.say("", never[1], never[2]).replies} & {*QUESTIONS}
    taker.say("show me a kettle").say("which of these is a lamp?", kettles[4], kettles[2])
    taker.say("which of these is a kettle?", lamps[0], lamps[1])
    assert taker.view.checklist["label"] == [2, 3] and taker.rows("labels") == before
    assert [(q["correct"], q["taught"]) for q in taker.rows("test_queries")] == [
        *((0, 1), (1, 0)),
        *((0, 1), (1, 0)),
        *((1, 1), (0, 1), (1, 0)),
    ]


def test_no_button_of_the_learning_phase_teaches_in_the_test(engine):
    taker = preview(engine, "curious").teach()
    assert taker.say("", taker.photos[0][4]).replies[-1].act == "confirmation_query"
    before = taker.rows("labels")
    assert "Withdraw from" in taker.say("/withdraw").say("yes please").text
    taker.say("that's all").press("Finish teaching")
    assert "expired" in taker.press("Yes").text and taker.rows("labels") == before


BEYOND_THE_PAPER = [
    *("ask me more", "stop asking", "/ask", "/quiet", "sort my photos", "what do you know?"),
    *("/list", "why?", "/photos lamp", "/export", "/share", "share-0123456789abcdef", "undo"),
    *("forget lamp", "rename lamp to torch", "/merge lamp into kettle", "/note lamp: hot"),
    *("teach me", "quiz me", "/teach", "/quiz", "/review", "/progress", "/remind"),
    *("/routines", "/run drill", "/routine drill", "/python drill"),
    "morning drill means quiz me three times and then tell me my score",
]


@pytest.mark.parametrize("arm", ["quiet", "curious"])
def test_participants_get_only_the_papers_acts(engine, arm):
    taker = preview(engine, arm).teach()
    before = taker.rows("labels"), taker.rows("concepts")
    for attempt in BEYOND_THE_PAPER:
        assert "isn't part of this study" in taker.say(attempt).text, attempt
    assert "not kept" in taker.say(imports=(Bundle.of(b"", "a.zip"),)).text
    assert "not kept" in taker.say(photos=(Attachment.of(picture("cube9")),)).text
    assert (taker.rows("labels"), taker.rows("concepts")) == before
    pile = taker.say("", *taker.photos[2], *taker.photos[3]).replies
    assert all(len(reply.photos) == 1 for reply in pile if reply.act in QUESTIONS)
    assert "slip" not in taker.say("this is a kettle", taker.photos[0][2]).text
    assert "same thing" not in taker.say("this is a desk lamp", taker.photos[3][0]).text


def test_a_design_can_allow_more(engine):
    taker = preview(engine, "curious", allow=["knowledge", "challenges", "managing"]).teach()
    assert "kettle" in taker.say("what do you know?").text
    assert "slip" in taker.say("this is a kettle", taker.photos[0][2]).text
    assert "taken back" in taker.say("undo").text


def test_allowed_routines_keep_to_the_design_and_never_fire_in_a_test(engine):
    taker = preview(engine, "quiet", allow=["routines"]).teach()
    taker.say("morning drill means quiz me three times and then tell me my score").press("Save")
    assert "isn't open to you" in taker.say("run morning drill").text and not taker.rows("lessons")
    taker.say("whenever you see a lamp, remind me to dust it").press("Save")
    assert "dust it" in taker.say("what is this?", taker.photos[0][0]).text
    taker.say("stop").say("tidy up means wash the cup and then dry the cup").press("Save")
    said = taker.say("run tidy up").say("what is this?", taker.photos[2][0]).say("/stop").text
    assert "finished teaching" not in said
    assert "dust it" not in taker.say("/done").say("what is this?", taker.photos[0][0]).text
    assert "isn't part of this study's test" in taker.say("/run morning drill").text


def test_an_allowed_lesson_is_on_what_they_taught_and_only_while_they_teach(engine):
    taker = preview(engine, "quiet", allow=["lessons"])
    assert not any(name in taker.say("teach me").text + str(taker.buttons) for name in GALLERIES)
    before = taker.teach().rows("labels")
    for attempt in ("teach me toys", "/teach tiny"):
        shown = taker.say(attempt).text + str(taker.buttons)
        assert not any(name in shown for name in CLASSES), attempt
        taker.say("stop")
    assert taker.say("quiz me").replies[-1].act == "lesson_question"
    assert taker.say("a lamp").replies[-1].act == "lesson_question"
    assert len(taker.rows("lesson_trials")) == 1 and taker.rows("labels") == before
    assert not taker.rows("cards")
    assert taker.say("stop").say("what is this?", taker.photos[0][2]).replies[0].act == "answer"
    assert taker.say("quiz me").say("/done").view.stage == "testing"
    assert "isn't part of this study" in taker.say("quiz me").text
    assert taker.test().view.stage == "tested"


def test_a_passive_learner_never_asks_or_hedges_unprompted(engine):
    taker = preview(engine, "quiet")
    one, two, three, four = taker.photos
    script = [
        *(("", one[0]), ("it's a red lamp",), ("it's a weed",), ("", two[0]), ("", *three[:3])),
        *(("this is a blue lamp", two[1]), ("this is a lamp", four[0])),
        *(("that's not a red lamp", one[1]), ("this is a spoon", one[2]), ("", *four[1:])),
    ]
    for line in script:
        for reply in taker.say(*line).replies:
            assert reply.act not in QUESTIONS and "?" not in reply.text, line
            assert not any(word in reply.text for word in ("sure", "%", "shaky")), line


def test_a_budget_ends_teaching_exactly(engine):
    sets = [CLASSES[:2], CLASSES[2:]]
    learning = {"instructions": "Go.", "classes": 2, "budget": 3}
    taker = preview(engine, "curious", learning=learning, class_sets=sets)
    offered = [photos for photos in taker.photos if photos[0] in taker.view.gallery]
    [barred, _] = [photos for photos in taker.photos if photos not in offered]
    assert "no photo" in taker.say("this is a lamp", barred[0]).text
    taker.say("these are lamps", *offered[0][:2])
    assert "So far 2" in taker.say("/done").text
    assert "which is 1" in taker.say("these are kettles", *offered[1][:2]).text
    assert "keep enough" in taker.say("this is a lamp", offered[0][2]).text
    taker.say("this is a kettle", offered[1][0])
    assert taker.view.stage == "testing" and len(taker.rows("labels")) == 3
    assert not {reply.act for reply in taker.replies} & {*QUESTIONS}


def test_own_photos_are_judged_by_their_teacher(engine):
    testing = {"instructions": "Go.", "label": 2, "confirmation": 0, "demonstration": 0}
    taker = preview(engine, "quiet", gallery="own", testing=testing)

    def show(text, name):
        return taker.say(text, photos=(Attachment.of(picture(name)),))

    show("this is a lamp", "cube1"), show("this is a kettle", "vump1").say("/done")
    assert "right?" in show("what is this?", "cube2").text
    assert [reply.act for reply in show("what is this?", "vump2").replies] == ["refuse", "say"]
    assert "judge the last" in taker.say("correct, it's not a kettle").text
    assert "Nothing was deleted" in taker.say("i want to quit").say("no").text
    assert "as wrong" in taker.say("wrong").text
    assert show("what is this?", "vump2").press("Right").view.stage == "tested"
    assert [row["correct"] for row in taker.rows("test_queries")] == [0, 1]


def test_questions_take_only_answers_that_fit(engine):
    before = [
        {"id": "age", "text": "Age?", "type": "number", "min": 18, "max": 120},
        {"id": "pet", "text": "Pet?", "type": "choice", "options": ["Cat", "Dog"]},
        {"id": "town", "text": "Town?", "type": "text", "optional": True},
        {"id": "more", "text": "More?", "type": "text"},
    ]
    taker = Taker(engine, opened(engine, small(questionnaires={"before": before})))
    taker.say("I agree").say("ok")
    for wrong in ("nan", "17", "1,000", "old"):
        assert taker.say(wrong).replies[0].act == "refuse"
    assert taker.say(" 33,5 ").say("fish").replies[0].act == "refuse"
    assert "expired" in taker.say("dog").press("Cat").text
    taker.press("Skip").say("Done. Delete my data? {x} 101")
    values = ["33.5", "Dog", None, "Done. Delete my data? {x} 101"]
    assert [row["value"] for row in taker.rows("answers")] == values


def fall_silent(taker):
    with taker.engine.store.transaction() as db:
        participants.update(db, taker.first.id, seen_at=0)


def test_places_stay_balanced_through_timeouts_and_exclusions(engine):
    study = opened(engine, small(participants=2))
    first, second, third = (Taker(engine, study, name) for name in "abc")
    first.begin().teach(), second.press("I agree")
    assert first.participant.cell == second.participant.cell[::-1]
    assert "full" in third.press("I agree").text and not third.participant.consented_at
    with pytest.raises(enrolment.TurnedAway, match="full"):
        Taker(engine, study, "d")
    fall_silent(first)
    assert third.press("Try again").participant.cell == first.participant.cell
    assert "no place" in first.say("this is a spoon", first.photos[3][0]).text
    assert first.view.stage == "timed_out"
    with engine.store.transaction() as db:
        enrolment.exclude(db, third.participant, "a duplicate")
        studies.set_closed(db, study.id, True)
    assert first.say("this is a spoon", first.photos[3][0]).view.taught == 3


@pytest.mark.parametrize("way", ["button", "restored"])
def test_withdrawal_after_finishing_leaves_a_count(engine, way):
    study = opened(engine)
    taker = Taker(engine, study, "recruit-4711").complete()
    if way == "button":
        assert taker.press("Withdraw", "Yes, withdraw").outcome.erased
    else:
        with pytest.raises(KeyError), engine.store.transaction() as db:
            erasure.erase(db, participants.CHANNEL, taker.first.token)
            raise KeyError  # The ledger remembers what the database does not.
        with engine.store.transaction() as db:
            erasure.catch_up(db)
        asyncio.run(engine.wipe())
    db = engine.store.db
    assert not any(db[table].count for table in (*personal.OWNED, *personal.BY_ADDRESS))
    stored = b"".join(file.read_bytes() for file in engine.config.data.glob("tutee.db*"))
    assert b"recruit-4711" not in stored and b"these are kettles" not in stored
    assert participants.departures(db, study.id) == {"withdrew": 1}
    assert taker.say("hello").replies == () and db["people"].count == 0
    with pytest.raises(enrolment.TurnedAway, match="withdrew"):
        Taker(engine, study, "recruit-4711")


def test_those_who_never_consent_leave_nothing_and_study_data_never_expires(make_engine):
    engine = make_engine(log_days=1)
    study = opened(engine)
    assert "NOTHANKS" in Taker(engine, study, "a").press("I do not agree").text
    fall_silent(Taker(engine, study, "b"))
    taker = Taker(engine, study, "a").begin().teach()
    Chat(engine).send("hello")
    with engine.store.transaction() as db:
        db.execute("UPDATE turns SET at = 0")
    asyncio.run(chores.tidy(engine))
    assert participants.departures(db, study.id) == {"declined": 1, "left": 1}
    assert db["turns"].count == len(taker.rows("turns")) == 6


def test_the_language_model_is_frozen_and_a_change_of_code_recorded(make_engine, monkeypatch):
    engine = make_engine()
    taker = Taker(engine, opened(engine)).begin()
    # The server has since got another model, which is no longer consulted.
    engine.languages.shipped, engine.languages._shipped_name = None, "another"
    monkeypatch.setattr(hosting, "code_version", lambda: "later")
    assert taker.teach().view.taught == 2
    assert taker.participant.versions == [taker.study.version, "later"]


def test_a_new_preview_replaces_the_last_and_takes_no_place(engine):
    live = opened(engine)
    old = preview(engine, "quiet").teach()
    new = preview(engine, "curious", title="Changed")
    assert old.participant is None and new.view.title == "Changed"
    assert "ALLDONE" in new.finish_arm().text
    assert participants.of_study(engine.store.db, live.id) == []
    assert live == studies.named(engine.store.db, "small", "live")


def test_a_database_from_before_studies_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tutee.db")) as connection:
        schema.migrations.apply(Database(connection), stop_before="studies")
        connection.executescript(
            "INSERT INTO people VALUES (1, 'terminal', 'a');"
            "INSERT INTO knowledges VALUES (1, 'light', 3);"
            "INSERT INTO chats VALUES (1, 'terminal', 'a', 1, NULL, NULL);"
            "INSERT INTO turns (chat_id, person_id, at, text) VALUES (1, 1, 5, 'hello');"
        )
    with closing(Store(tmp_path / "tutee.db")) as store:
        assert [row["text"] for row in store.db["turns"].rows] == ["hello"]
        assert store.db["knowledges"].get(1)["encoder"] is None
