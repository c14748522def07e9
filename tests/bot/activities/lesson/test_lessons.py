import asyncio
import json
from pathlib import Path

import pytest

import media
from bot.activities.lesson import choosing, queries
from bot.admin.language.examples import may_train
from bot.channels.terminal import answer_json
from learner import Encoder
from tests.bot.activities.lesson.studying import Student


@pytest.fixture
def engine(make_engine):
    return make_engine()


def test_a_lesson_teaches_then_tests_on_unseen_photos_and_changes_no_knowledge(engine):
    student = Student(engine).teach(each=4)
    known, events = student.labels(), engine.store.db["events"].count
    student.send("teach me oak, ash and elm")
    seen, asked = set(), []
    while student.question.details["phase"] == "teaching":
        asked.append(student.question)
        shown, truth, wrong = student.look(student.question.photos[0]), student.truth, student.wrong
        taught = [photo for photo in seen if student.truths[photo] == truth]
        assert shown not in seen or len(taught) == 2
        correction = student.press(wrong)[0]
        itself, beside = map(student.look, correction.photos)
        assert (correction.concept, itself, student.truths[beside]) == (truth, shown, wrong)
        seen |= {itself, beside}
    for number in range(6):
        asked.append(student.question)
        assert student.look(student.question.photos[0]) not in seen
        student.send(f"I think it's an {student.truth if number else student.wrong}")
        assert len(student.replies) == 1
    [result] = student.replies
    assert (result.act, result.details["right"], result.details["asked"]) == ("lesson_result", 5, 6)
    assert len(result.details["confused"]) == 1 and all(result.details["seconds"])
    assert media.read_photo(student.look(result.photos[0]))
    assert (student.labels(), engine.store.db["events"].count) == (known, events)
    for question in asked:
        assert [b.text for b in question.buttons] == ["ash", "elm", "oak", "No idea"]
        assert question.concept is None and question.photos[0] not in student.ids.values()
        rest = json.dumps(question.to_json() | {"buttons": []})
        assert not any(name in rest for name in known)
    ids = [question.photos[0] for question in asked]
    assert ids == sorted(set(ids))


def test_a_quiz_needs_one_photo_each_and_takes_names_that_are_also_requests(engine):
    student = Student(engine).teach(names={"cube": "stop sign", "cone": "help", "cylinder": "undo"})
    student.send("/donate")
    student.press(student.replies[0].buttons[0].text)
    student.send("quiz me")
    turns = [student.send("a banana, surely").turn]
    assert student.trials == []
    turns += [student.send(student.truth).turn for _ in range(3)]
    assert student.replies[-1].details["right"] == 3
    for turn in turns:
        row = engine.store.db["turns"].get(turn)
        assert (row["intent"], row["not_understood"]) == ("lesson_answer", 0)
        assert not may_train(engine.store.db, engine.config, turn)
    assert may_train(engine.store.db, engine.config, student.send("hello there").turn)


def test_a_quiz_across_many_classes_offers_four_and_the_same_four_again(engine):
    student = Student(engine)
    student.send("/quiz toys")
    places = set()
    for _ in range(10):
        names = [button.text for button in student.question.buttons]
        student.send("/help")
        assert [button.text for button in student.question.buttons] == names and len(names) == 5
        places.add(names.index(student.press("No idea")[0].concept))
    assert len(places) > 1


def test_earlier_messages_and_their_buttons_teach_nothing_during_a_lesson(engine):
    student = Student(engine).teach()
    known = student.labels()
    student.send("what is this?", ["cube7"])
    earlier = next(button.id for reply in student.replies for button in reply.buttons)
    student.send("/quiz")
    first = student.question.photos
    assert "Say “pause” first" in student.say("", press=earlier)
    assert "Say “pause” first" in student.say("this is an oak", about=(student.ids["cube7"],))
    student.send("undo")
    assert "Right" in student.say(student.truth, about=first)
    assert "isn't your open question" in student.say("oak", about=first)
    student.send("stop")
    student.send("it's an oak")
    assert len(student.trials) == 1 and student.labels() == known


def test_a_lesson_outlasts_a_photo_a_pause_and_a_restart_until_it_is_dropped(engine, make_engine):
    student = Student(engine).teach(each=2)
    student.send("/quiz oak, ash, elm")
    shown = student.look(student.question.photos[0])
    assert "paused" in student.say("this is a snerl", photos=["snerl1"])
    assert student.labels()["snerl"] == {"snerl1"}
    student.press("Resume")
    assert student.look(student.question.photos[0]) == shown
    student.engine = make_engine()
    student.send(student.truth)
    student.play('> stop\n< say "Paused"\n> /resume\n< lesson_question "Question 2"')
    student.send(student.truth)
    assert [trial.seconds is None for trial in student.trials] == [True, False]
    student.play('> drop the lesson\n< say "dropped"\n> /resume\n< say "no such"')


def test_a_group_has_a_lesson_each_and_copes_with_a_forgotten_photo(engine):
    teacher = Student(engine, "group", "one").teach()
    student = Student(engine, "group", "two")
    student.truths = teacher.truths
    student.send("/quiz")
    truth, [photo] = student.truth, student.question.photos
    assert "person I asked" in teacher.say("", press=student.buttons[truth])
    teacher.send(f"/forget {truth}")
    teacher.press(teacher.replies[0].buttons[0].text)
    assert student.look(photo) is None
    student.press(truth)
    assert "didn't count" in student.replies[0].text and student.truth != truth


@pytest.mark.parametrize("taking_away", ["/unshare", "/erase"])
def test_a_shared_collection_is_studied_in_place_until_it_is_taken_away(engine, taking_away):
    friend, student = Student(engine, "friend").teach(each=2), Student(engine)
    student.truths = friend.truths
    code = friend.send("/share").replies[0].details["code"]
    student.send(code)
    student.press("Teach me from it")
    student.send(f"teach me {code}")
    student.send(student.truth)
    [photo] = student.question.photos
    assert student.labels() == {} and engine.store.db["photos"].count == 6
    assert student.look(photo) and friend.look(photo) is None
    friend.send(taking_away)
    if taking_away == "/erase":
        friend.press(friend.replies[0].buttons[0].text)
        assert engine.library.nbytes == 0
    assert student.look(photo) is None
    assert "no longer shared" in student.say("oak")


def test_a_student_can_erase_themselves_in_mid_lesson(engine):
    student = Student(engine).teach()
    student.send("/quiz")
    student.send(student.wrong)
    student.send("/erase")
    student.press(student.replies[-1].buttons[0].text)
    for table in ("lessons", "lesson_trials", "lesson_pictures", "people"):
        assert engine.store.db[table].count == 0


def test_a_gallery_is_read_once_after_a_warning_and_shared(engine, make_engine, monkeypatch):
    monkeypatch.setattr(choosing, "READ_UNASKED", 10)
    read, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *given: read.append(1) or encode(*given))
    one, two, later = Student(engine), Student(engine, "b"), Student(make_engine(), "c")
    assert "16 photos" in one.say("/teach mibbles and snerl") and not read
    one.press("Go ahead")
    held = engine.library.nbytes
    for student in (two, later):
        student.send("/teach snerl, mibble")
        assert student.question
    assert len(read) == 16 and engine.library.nbytes == held > 0
    engine.library._room = held
    one.send("/teach snerl, norp")
    assert one.question and engine.library.nbytes == held
    assert engine.store.db["photos"].count == 0


def test_classes_are_suggested_picked_or_named_by_their_kind(engine):
    more = {"mibble": "wren", "snerl": "robin", "norp": "finch"}
    student = Student(engine).teach().teach(names=more)
    student.send("teach me")
    assert "look alike" in student.press("What I taught you")[0].text
    assert "look alike" in student.say("suggest others")
    student.send("yes")
    assert len(student.question.buttons) == 5
    assert "“birch”" in student.say("/teach oak and birch")
    student.press("wren")
    assert "oak and wren" in student.press("Start")[0].text
    for name in ("wren", "robin"):
        student.send(f"/kind {name} = bird")
    student.send("quiz me on birds")
    assert [button.text for button in student.question.buttons] == ["robin", "wren", "No idea"]


def test_a_review_asks_about_what_is_due(engine):
    student = Student(engine).teach()
    student.send("/quiz")
    for _ in range(3):
        student.send(student.truth)
    assert "Nothing is due" in student.say("/review")
    with engine.store.transaction() as db:
        db.execute(
            "UPDATE cards SET due = 0 WHERE concept_id IN"
            " (SELECT id FROM concepts WHERE name = 'ash')"
        )
    student.send("/review")
    assert (student.truth, student.question.details["of"]) == ("ash", 1)
    assert len(student.question.buttons) == 4


def test_the_terminal_names_a_file_that_tells_nothing_and_then_removes_it(engine):
    def say(text):
        line = json.dumps({"text": text}).encode()
        return json.loads(asyncio.run(answer_json(engine, line, "a")))["replies"][-1]

    question = say("/quiz toys")
    [file] = map(Path, question["files"])
    shown = queries.picture(engine.store.db, question["photos"][0]).item
    assert file.stem.isdecimal() and file.read_bytes() == media.to_jpeg(media.draw(*shown))
    say("stop")
    assert not file.exists()
