import ast
import io
import zipfile

from bot import downloads, exports
from bot.admin.review.highlighting import colour_parts
from bot.messages import Bundle
from bot.store import identities
from tests.bot.activities.routine.routines import (
    call,
    give,
    held,
    manual,
    repeat,
    routine,
    say,
    texts,
)
from tests.traces import found_in
from tests.transcripts import Chat

DRILL = "morning drill means quiz me three times and then tell me my score"
WAVE = routine("big wave", manual("flap the zorblat"))


def test_a_routine_is_saved_only_once_it_is_fixed_and_confirmed(chat):
    chat.play(f"""
        > {DRILL}
        < say "Shall I save it?"
        > drop step 9
        < refuse
        < say "Shall I save it?"
        > [cone1] this is a cone
        > no, it's a funnel
        = funnel: cone1
        > drop step 1
        > call it breakfast
        < say "Routine “breakfast”"
        > no
        < say "saved nothing"
        > (Bring it back)
    """)
    assert not held(chat)
    chat.play('> yes\n< acknowledge "Saved"')
    assert held(chat) == {"breakfast": routine("breakfast", {"do": "progress"})}
    [(tags,)] = chat.engine.store.db.execute("SELECT tags FROM turns WHERE text = ?", (DRILL,))
    assert '<span class="part declaration"><small>declaration</small> morning' in colour_parts(
        DRILL, tags
    )
    assert "<b>" not in colour_parts("<b> x", "DECL SPEC")


def test_replacing_asks_first_and_can_be_undone(chat):
    old = routine("morning drill", say("hello"))
    give(chat, old).play(f'> {DRILL}\n< say "Shall I replace it?"')
    assert held(chat)["morning drill"] == old
    assert held(chat.play("> (Replace it)"))["morning drill"] != old
    assert held(chat.play("> undo"))["morning drill"] == old


def test_commands_are_carried_out_and_can_be_saved(taught):
    taught.play("""
        > show me a cube, then open the window and then say hello
        < say "I can't do"
        < answer cube
        < say "hello"
        < say "save those steps"
        > yes
        < say "What shall I call it?"
        > fresh air
        > (Save)
    """)
    assert [step["do"] for step in held(taught)["fresh air"]["steps"]] == ["show", "manual", "say"]


def test_listing_showing_exporting_and_forgetting(taught):
    give(taught, WAVE, routine("cube", call("big wave"))).play("""
        > what routines do you know?
        < say "big wave"
        > show me big wave
        < say "flap the zorblat"
        > run wave
        < say "Shall I run “big wave”?"
        > no
        > forget the big wave routine
        < say "called by “cube”"
        > no
        > export big wave as Python
    """)
    assert "flap the zorblat" in ast.dump(ast.parse(texts(taught)[0]))
    taught.play("""
        > forget cube
        > (The thing)
        > yes
        = mibble: mibble1 mibble2 mibble3
    """)
    assert len(held(taught)) == 2
    assert not held(taught.play('> forget everything\n< say "every routine"\n> yes'))


def test_callers_follow_a_new_name(chat):
    give(chat, WAVE, routine("greet", repeat(2, call("big wave"))))
    chat.play("> rename big wave to greet\n< refuse\n> rename big wave to go to town")
    assert held(chat).keys() == {"greet", "go to town"}
    assert held(chat)["greet"]["steps"] == [repeat(2, call("go to town"))]


def test_nothing_follows_an_erasure(chat):
    give(chat, WAVE).play('> big wave\n> /erase\n> (Yes, erase it all)\n< say "erased"')
    assert found_in(chat.engine.config.data, "zorblat") == []


def test_an_import_checks_each_routine(chat):
    circle = [routine("hen", call("egg")), routine("egg", call("hen"))]
    give(chat, WAVE, *circle, routine("bad", {"do": "forget"}), routine(None, say("hi")), 7)
    assert held(chat) == {"big wave": WAVE} and chat.replies[0].details["imported"]["skipped"] == 5
    give(chat, routine("big wave", say("hi")))
    assert held(chat) == {"big wave": WAVE} and "another routine" in texts(chat)[0]


def test_they_go_with_an_export_and_a_download_but_not_a_link(taught, tmp_path):
    engine = give(taught, WAVE).engine
    ids, file = identities.find(engine.store.db, taught.address), io.BytesIO()
    exports.save(engine.store, ids.knowledge, tmp_path / "all.zip")
    friend, stranger = Chat(engine, "friend"), Chat(engine, "stranger")
    friend.send(imports=(Bundle.of(tmp_path / "all.zip", "all.zip"),))
    stranger.send(taught.send("/share").replies[0].details["code"])
    assert held(friend) == held(taught) and not held(stranger.play("> yes\n< acknowledge"))
    downloads.write_personal(engine.store, file, ids.person)
    assert b"zorblat" in zipfile.ZipFile(file).read("routines.jsonl")


def test_in_a_group_a_routine_is_its_teachers(chat):
    async def no_admin():
        return False

    teacher, other = Chat(chat.engine, "group", "teacher"), Chat(chat.engine, "group", "other")
    give(teacher, WAVE)
    for attempt in ("forget big wave", "forget everything"):
        assert "someone else" in other.send(attempt, is_admin=no_admin).replies[0].text
    other.send("change big wave", is_admin=no_admin)
    assert "someone else" in other.send("yes", is_admin=no_admin).replies[0].text
    other.play('> stop\n> run big wave\n< say\n< say "zorblat"')
    teacher.play("> /erase\n> (Yes, erase it all)")
    assert found_in(chat.engine.config.data, "zorblat") == []
