from bot.activities.routine.walking import MOST_REPLIES
from tests.bot.activities.routine.routines import (
    call,
    give,
    held,
    if_it_is,
    manual,
    repeat,
    routine,
    say,
    texts,
)
from tests.transcripts import Chat

CHORES = routine("lock up", manual("shut the gate"), manual("bolt the door"), say("good night"))


def test_a_checklist_outlives_a_restart_and_its_routine(chat, make_engine):
    give(chat, CHORES).play("""
        > lock up
        < say "Running"
        < say "Your step: shut the gate"
        > forget lock up
        < say "Forget the routine"
        > yes
        < acknowledge "forgotten"
        < say "shut the gate"
        > (Done)
        < say "bolt the door"
    """)
    assert not held(chat)
    Chat(make_engine()).play("""
        > skip
        < say "good night"
        < say "you ticked off 1 and skipped 1"
    """)


def test_other_messages_in_the_middle_lose_nothing(taught):
    give(taught, CHORES).play("""
        > /run lock up
        > [cone1]
        < label_query
        > a cone
        < acknowledge cone
        < say "shut the gate"
        > /erase
        > (No, keep)
        < say
        < say "shut the gate"
        > what do you know?
        < answer
        < say "on hold"
        > show me a cube
        < answer cube
        > done
        < say "bolt the door"
        > stop
        < say "stopped “lock up”"
        > (Done)
        < refuse "expired"
    """)


def test_a_repeat_around_a_quiz_is_one_quiz_and_stop_pops_one_frame(taught):
    drill = routine("morning drill", repeat(2, {"do": "quiz", "subject": None}), {"do": "progress"})
    give(taught, drill).play("""
        > let's do the morning drill
        < say "Running"
        < say "A quiz of 2"
        < lesson_question "1 of 2"
        > (No idea)
        > stop
        < say "Paused"
        < say "isn't finished"
        > continue
        < lesson_question "2 of 2"
        > (No idea)
        < say "That was"
        < lesson_result
        < say "latest quiz: 0 of 2"
        < say "the end of"
    """)


def test_a_photo_condition_knows_kinds_and_asks_when_unsure(taught):
    taught.send("/kind cube = weed")
    give(taught, routine("weeding", if_it_is("weed", say("pull it"), say("keep it")))).play("""
        > run weeding
        < say "Running"
        < say "send me a photo"
        > [cube1]
        < answer cube
        < say "pull it"
        < say "the end of"
        > run weeding
        > [mibble4]
        < answer mibble
        < say "keep it"
        < say
        > run weeding
        > [cone1]
        < say [cone1] "won't guess"
        > yes
        < say "pull it"
        < say
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3
    """)


def test_each_round_asks_for_its_own_photo(taught):
    sorting = routine("sorting", repeat(2, if_it_is("cube", say("left"), say("right"))))
    give(taught, sorting).play("""
        > run sorting
        > [cube4] here you go
        < answer cube
        < say "left"
        < say "send me a photo"
        > pause
        < say "on hold"
        > continue
        > [cone1] this is a cone
        < acknowledge cone
        < answer cone
        < say "right"
        < say "the end of"
    """)


def test_loops_calls_and_steps_at_the_same_time(taught):
    steps = [
        {"do": "each", "kind": None, "steps": [call("peek")]},
        {"do": "together", "branches": [[manual("hum")], [manual("march")]]},
        {"do": "until", "ask": "it shines", "steps": [say("rub")]},
        {"do": "if", "ask": "it is late", "then": [say("sleep")], "else": [{"do": "list"}]},
    ]
    give(taught, routine("tour", *steps), routine("peek", {"do": "show", "thing": None})).play("""
        > run tour
        < say
        < answer cube
        < answer mibble
        < say "At the same time"
    """)
    assert "hum" in texts(taught)[-1] and "march" in texts(taught)[-1]
    taught.play("""
        > done
        < say "rub"
        < say "it shines"
        > not yet
        < say "rub"
        < say "it shines"
        > yes
        < say "it is late"
        > (No)
        < answer "cube"
        < say "the end of"
    """)


def test_one_turn_has_only_so_many_replies(chat):
    give(chat, routine("cheer", repeat(20, say("hip")))).send("run cheer")
    first = texts(chat)
    assert len(first) == MOST_REPLIES + 1 and "go on" in first[-1]
    assert (first + texts(chat.play("> (Continue)"))).count("hip") == 20


def test_only_a_sure_recognition_triggers_and_only_once(taught):
    look = routine("look", {"do": "ask_photo"}, {"do": "identify"}, trigger="mibble")
    give(taught, routine("dusting", say("dust it"), trigger="cubes"), look)
    assert texts(taught.play("> [cube1 cube2] what are these?")).count("dust it") == 1
    assert "dust it" in texts(taught.play("> [cube4]"))
    taught.play("""
        > yes
        < acknowledge cube
        > [cube5] this is a cube
        < acknowledge cube
        > [cone1] what is this?
        < answer nothing
        > show me a cube
        < answer cube
        > [mibble1] what is this?
        < answer mibble
        < say "running “look”"
        < say "send me a photo"
        > [cube1]
        < answer cube
        < say "the end of"
    """)


def test_a_caption_or_a_name_for_a_photo_runs_nothing(chat):
    give(chat, routine("cone", say("hello")), routine("snerl", say("hello"))).play("""
        > [cone1] cone
        < acknowledge cone
        > [snerl1] what is this?
        > snerl
        < acknowledge snerl
    """)
