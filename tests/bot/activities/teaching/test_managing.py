import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.store import events
from tests.transcripts import Chat

KNOWN = "cube: cube1 cube2 cube3; mibble: mibble1 mibble2 mibble3"


def test_the_list_says_how_well_each_is_known_and_what_it_is_confused_with(passive):
    passive.send("a cube", ["cube1", "cube2", "cube4"])
    passive.send("a mibble", ["mibble1", "mibble3"])
    passive.send("a gremlin", ["mibble2", "cone1"])
    lines = passive.send("what do you know?").replies[0].text.splitlines()
    assert lines[1] == "• cube: 3 photos, known well"
    assert lines[2].startswith("• gremlin: 2 photos, known poorly, confused with a")


@pytest.mark.parametrize(
    ("show", "remove"),
    [("show me all the photos of mibbles", "remove number 2"), ("/photos mibble", "/remove 2")],
)
def test_see_a_concepts_photos_and_remove_one(taught, show, remove):
    taught.play(f"""
        > {show}
        < answer mibble [mibble1 mibble2 mibble3]
        > delete it
        < say "Which photo"
        > {remove}
        = cube: cube1 cube2 cube3; mibble: mibble1 mibble3
        > /remove 3
        = cube: cube1 cube2 cube3; mibble: mibble1
        > undo
        > undo
        = {KNOWN}
    """)


def test_a_long_sheet_is_paged(chat):
    chat.send("a cube", [f"cube{n}" for n in range(26)])
    first = chat.send("/photos cube").replies[0]
    chat.play("> (More)")
    assert len({*first.photos, *chat.replies[0].photos}) == 26


@pytest.mark.parametrize("words", ["rename cube to toy block", "/rename cube to toy block"])
def test_rename(taught, words):
    taught.play(f"""
        > {words}
        < acknowledge toy block
        > [cube1] what is this?
        < answer toy block "a toy block"
        > (Undo)
        = {KNOWN}
    """)


def test_renaming_to_a_known_name_offers_to_merge(taught):
    taught.play(f"""
        > rename cube to mibble
        < say "merge them?"
        > no
        = {KNOWN}
    """)


@pytest.mark.parametrize("words", ["merge cube into mibble", "/merge cube into mibble"])
def test_merge(taught, words):
    taught.play(f"""
        > ^cube1 that's not a mibble
        > {words}
        = mibble: cube1 cube2 cube3 mibble1 mibble2 mibble3
        !
        > show me a cube
        < answer mibble
        > undo
        = {KNOWN}
        ! mibble: cube1
    """)


@pytest.mark.parametrize("words", ["forget the cube", "/forget cubes"])
def test_forgetting_is_confirmed_and_can_be_undone(taught, words):
    taught.play(f"""
        > {words}
        < say "3 photos"
        = {KNOWN}
        > yes
        = mibble: mibble1 mibble2 mibble3
        > [cube4] what is this?
        < answer nothing
        > undo
        = {KNOWN}
    """)


def test_forgetting_everything(taught):
    taught.play(f"""
        > forget everything
        > what do you know?
        > yes
        = {KNOWN}
        > forget everything
        > (Yes, forget)
        =
        > (Undo)
        = {KNOWN}
    """)


def test_forgotten_photos_are_really_deleted_once_undo_has_lapsed(taught, monkeypatch):
    taught.play("> /forget cube\n> yes")
    db = taught.engine.store.db
    assert db["photo_files"].count == 6
    monkeypatch.setattr(events, "UNDO_SECONDS", -1)
    events.lapse_all(db)
    assert db["photo_files"].count == db["embeddings"].count == 3
    taught.play("""
        > undo
        < say "nothing to undo"
    """)


def test_undo_does_not_pull_a_concept_from_under_someone_else(chat):
    chat.send("a cube", ["cube1"])
    Chat(chat.engine, "a", "another person").send("a cube", ["cube2"])
    assert chat.send("undo").replies[0].act == "refuse"
    assert len(chat.labels()["cube"]) == 2


def test_why_shows_the_photos_behind_the_last_answer(taught):
    taught.play("""
        > [mibble4]
        > why?
        < answer mibble [mibble1 mibble2 mibble3]
        > yes
        < acknowledge mibble [mibble4]
    """)


def test_stop_asking_and_ask_me_more(make_engine):
    Chat(make_engine()).play("""
        > stop asking
        > [mibble1]
        < answer nothing
        > [cube1] a cube
        < acknowledge cube
        > ask me more
        < say
        < label_query [mibble1]
    """)


CHANGES = [
    ("/rename cube to die", []),
    ("/merge cube into mibble", []),
    ("/alias mibble = gremlin", []),
    ("/kind cube = toy", []),
    ("/note cube: six sides", []),
    ("/remove", ["cube1"]),
    ("this is a cone", ["cube1", "cone1"]),
    ("that's not a mibble", ["mibble1"]),
    ("/forget mibble", []),
]


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(changes=st.lists(st.sampled_from(CHANGES), min_size=1, max_size=6), name=st.uuids())
def test_undo_takes_back_any_run_of_changes(make_engine, changes, name):
    chat = Chat(make_engine(policy="passive"), str(name))
    chat.play("> [cube1=a cube; mibble1=a mibble]")
    db = chat.engine.store.db

    def rows():
        return [list(db[table].rows) for table in ("concepts", "facts", "labels")]

    before, turn = rows(), chat.send("hello").turn
    for words, photos in changes:
        if "Forget" in chat.send(words, photos).replies[0].text:
            chat.send("yes")
    for _ in db.execute("SELECT DISTINCT turn_id FROM events WHERE turn_id > ?", [turn]).fetchall():
        assert chat.send("/undo").replies[0].act == "acknowledge"
    assert rows() == before


def test_undo_says_what_it_took_back_and_can_be_redone(taught):
    taught.play(f"""
        > undo
        < acknowledge "the name (“mibble”)"
        = cube: cube1 cube2 cube3
        > put it back
        = {KNOWN}
        > undo
        > (Redo)
        = {KNOWN}
        > undo
        > [cone1] this is a cone
        > redo
        < say "nothing to redo"
    """)


def test_an_old_button_cannot_clash_with_a_later_change(chat):
    for first, later, photos in [
        (["/undo"], "these are mibbles", ["mibble2"]),
        (["/rename mibble to gremlin"], "this is a mibble", ["mibble2"]),
        (["/forget mibble", "yes"], "/alias cube = Mibble", []),
        (["/undo"], "/remove", ["mibble1"]),
    ]:
        each = Chat(chat.engine, later).play("> [cube1] a cube\n> [mibble1] a mibble")
        for words in first:
            button = each.send(words).replies[0].buttons[0]
        each.send(later, photos)
        before = each.labels()
        assert "later change is in the way" in each.send(press=button.id).replies[0].text
        assert each.labels() == before


def test_undo_to_a_question_only_declines_it(taught):
    taught.play(f"""
        > forget the mibble
        > undo
        > yes
        = {KNOWN}
    """)


def test_no_after_a_change_offers_to_take_it_back(taught):
    taught.play(f"""
        > merge cube and mibble
        > no
        < say "take that change back?"
        > yes
        = {KNOWN}
    """)
