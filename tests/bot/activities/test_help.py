"""Whatever help suggests is tried, in the place where it is suggested."""

import re

from bot.commands import COMMANDS, menu
from tests.bot.activities.routine.routines import give, held, manual, routine, texts
from tests.bot.activities.study.studies import Taker, opened

LOCK_UP = "lock up means shut the gate and then bolt the door"


def follow(chat, help_text, trials):
    """Each trial is a suggestion, its photos, and words of the answer. None may be left out."""
    suggested = {said.lower() for said in re.findall("“(.*?)”", help_text)}
    suggested |= set(re.findall(r"(?<!\w)/\w+", help_text))
    assert suggested <= {said for said, _, _ in trials}
    for said, photos, answer in trials:
        chat.send(said, photos.split())
        assert answer in " ".join(texts(chat)), (said, texts(chat))


def test_the_first_help_and_more_on_teaching(chat):
    first = texts(chat.play("> /help"))[0]
    assert len(first.splitlines()) <= 5
    more = texts(chat.play("> (More on teaching)"))[0]
    trials = [
        ("this is a cup", "mibble1 mibble2 mibble3", "a cup"),
        ("this is a mug", "cube1 cube2 cube3 cube6", "a mug"),
        ("what is this?", "cube4", "a mug"),
        ("why?", "", "Because"),
        ("is this a mug?", "", "Yes"),
        ("no, it's a cup", "", "a cup"),
        ("undo", "", "taken back"),
        ("what do you know?", "", "mug: 4 photos"),
        ("show me a mug", "", "Here's a mug"),
        ("which of these is a mug?", "mibble4 cube5", "umber 2"),
        ("show me all the photos of mugs", "", "mug: 4 photos"),
        ("rename mug to beaker", "", "is now “beaker”"),
        ("merge beaker and cup", "", "Merged"),
        ("sort my photos", "", "?"),
        ("stop", "", "stopped"),
        ("stop asking", "", "no more questions"),
        ("forget cup", "", "Forget “beaker”"),
        ("/privacy", "", "/erase"),
    ]
    follow(chat, first + more, trials)


def test_help_on_lessons_and_within_one(taught):
    about = texts(taught.play("> /help lessons"))[0]
    choosing = taught.play('> teach me\n> help\n< say "a subject"\n< say "to study"').replies[0]
    follow(taught, choosing.text, [("stop", "", "no lesson")])
    within = taught.play('> quiz me\n> /help\n< say "no idea"\n< lesson_question').replies[0]
    trials = [
        ("no idea", "", "Question 2"),
        ("pause", "", "Paused"),
        ("resume", "", "Question 2"),
        ("drop it", "", "dropped"),
        ("how am i doing?", "", "due"),
        ("/review", "", "Nothing is due"),
        ("/remind", "", "remind"),
        ("quiz me", "", "Question 1"),
        ("teach me", "", "to study"),
    ]
    follow(taught, about + within.text, trials)


def test_help_on_routines(taught):
    about = texts(taught.play("> how do I teach you a routine?"))[0]
    assert texts(taught.play("> /help routines")) == [about]
    trials = [
        ("warm up means quiz me twice and then tell me my score", "", "Shall I save it?"),
        ("save", "", "Saved"),
        ("show warm up", "", "Ask a quiz question"),
        ("/routines", "", "warm up"),
        ("whenever you see a mug, say drink up", "", "sure that I see: mug"),
        ("stop", "", "saved nothing"),
        ("forget warm up", "", "Forget the routine"),
        ("no", "", "All right"),
        ("run warm up", "", "Question 1 of 2"),
    ]
    follow(taught, about, trials)


def test_help_within_a_draft_and_a_run(chat):
    chat.play(f'> {LOCK_UP}\n> help\n< say "saved yet"\n< say "Shall I save it?"')
    trials = [
        ("drop step 2", "", "gate\n"),
        ("undo", "", "bolt the door"),
        ("change step 1 to say hello", "", "Say “hello”"),
        ("call it breakfast", "", "Routine “breakfast”"),
        ("save", "", "Saved"),
        (LOCK_UP, "", "Shall I save it?"),
        ("stop", "", "saved nothing"),
    ]
    follow(chat, texts(chat)[0], trials)
    assert list(held(chat)) == ["breakfast"]
    give(chat, routine("tidy", manual("sweep"))).play("""
        > run tidy
        > /help
        < say "is running"
        < say "sweep"
    """)
    trials = [("pause", "", "on hold"), ("continue", "", "sweep"), ("stop", "", "stopped “tidy”")]
    follow(chat, texts(chat)[0], trials)


def test_help_in_a_study(make_engine):
    engine = make_engine()
    taker = Taker(engine, opened(engine)).begin()
    answers = {"/start": "Teach it.", "/privacy": "May we keep", "/withdraw": "Withdraw from"}
    assert set(re.findall(r"/\w+", taker.say("help").text)) == set(answers)
    for command, answer in answers.items():
        assert answer in taker.say(command).text


def test_the_list_of_commands_is_telegrams_menu(chat):
    [listed] = texts(chat.play("> /help commands"))
    assert dict(line[1:].split(": ", 1) for line in listed.splitlines()) == menu()
    assert menu().keys() == COMMANDS.keys()
    chat.play('> /quizz\n< say "Did you mean /quiz?"\n> /cancel\n< say "stopped"')


def test_help_leaves_a_question_open(taught):
    taught.play("""
        > forget cube
        > help
        < say
        < say "Forget “cube”"
        > yes
        = mibble: mibble1 mibble2 mibble3
    """)
