import html
import io
import re
import threading
import time

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from sqlite_utils import Database

from bot.admin.annotate import deciding, preparing, queries
from bot.admin.language import examples
from bot.config import load_config
from bot.messages import Attachment
from bot.store import donations, erasure, wiping
from bot.store.examples import every
from bot.store.schema import migrations
from nlu.annotation import Decision, labels_of
from tests.bot.admin import annotating

HOURS = ["when do you open on sundays", "what time does the shop close", "are you open late today"]
CARDS = ["my card was stolen", "i lost my bank card", "someone took my credit card"]


class Desk:
    """One set's forms, as a browser would send them."""

    def __init__(self, client, path):
        self.client, self.path = client, path

    @classmethod
    def from_log(cls, client, source="typed"):
        return cls(client, client.post("/admin/annotate/log", data={"source": source}).url.path)

    @classmethod
    def from_file(cls, client, lines, trains=""):
        files = {"file": ("bank.txt", "\n".join(lines).encode())}
        made = client.post("/admin/annotate/file", files=files, data={"trains": trains})
        return cls(client, made.json()["page"])

    def get(self, rest=""):
        while "Reading the sentences" in (text := self.client.get(self.path + rest).text):
            pass
        return html.unescape(text)

    def post(self, what, revision=None, **fields):
        revision = revision or re.search(r'name="revision" value="(\d+)"', self.get())[1]
        return self.client.post(f"{self.path}/{what}", data={"revision": revision, **fields})

    def label(self, console, texts, label, **more):
        self.get()
        twins = [twin for twin, text in sentences(console) if text in texts]
        return self.post("decide", kind="cluster", shown=twins, yes=twins, label=label, **more)

    def exported(self):
        found = yaml.safe_load(self.get("/nlu.yml"))["nlu"]
        return {each["intent"]: set(re.findall("- (.*)", each["examples"])) for each in found}


def picture():
    Image.effect_noise((96, 96), 60).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def blank():
    db = Database(memory=True)
    migrations.apply(db)
    db.execute("PRAGMA foreign_keys = ON")
    return db


def write(console, change, *args):
    return console.run(console.engine.store.write(change, *args))


def sentences(console):
    return console.engine.store.db.execute("SELECT twin, text FROM annotation_sentences").fetchall()


def trained(console):
    return {example.text: example.intent for example in every(console.engine.store.db)}


def say(console, text, who, gives=False, channel="terminal"):
    turn = console.say(text, who, channel).turn
    query = "SELECT person_id, chat_id FROM turns WHERE id = ?"
    place = tuple(console.engine.store.db.execute(query, (turn,)).fetchone())
    if gives:
        write(console, donations.give, *place)
    return turn, place


def test_a_set_holds_typed_messages_once_and_takes_in_newer_ones(console, client):
    for text in ["what do you know?", "/list", "What do  you know?", "flurble the wozzit"]:
        say(console, text, "a")
    button = console.say("/privacy", "a", "terminal").replies[0].buttons[0]
    console.say(who="a", channel="terminal", press=button.id)
    say(console, "what do you know?", "b")
    album = [Attachment.of(picture(), caption=f"this is a {name}") for name in ("mug", "cup")]
    assert console.say(who="a", channel="terminal", photos=tuple(album)).intent == "description"
    for purpose in ("live", "preview"):
        console.enter(console.open(purpose))
    for (token,) in console.engine.store.db.execute(
        "SELECT address FROM people WHERE channel = 'study'"
    ).fetchall():
        console.say("an answer for the experimenter", token, "study")
    desk = Desk.from_log(client)
    assert "0 of 2 labelled" in desk.get()
    say(console, HOURS[0], "b")
    desk.post("newer")
    assert "0 of 3 labelled" in desk.get()

    write(console, deciding.delete, console.config, 1, False)
    Desk.from_log(client, "doubtful").get()
    doubtful = {text for _, text in sentences(console)}
    assert HOURS[0] in doubtful and "what do you know?" not in doubtful


def test_only_given_sentences_train_or_leave_and_only_while_they_are_given(console, client):
    _, giver = say(console, HOURS[0], "a", gives=True)
    _, late = say(console, HOURS[1], "b")
    say(console, HOURS[2], "1001", gives=True, channel="telegram")
    desk = Desk.from_log(client)
    desk.label(console, HOURS, "Opening hours")
    assert trained(console) == {HOURS[0]: "opening_hours"}
    assert desk.exported() == {"opening_hours": {HOURS[0]}}
    assert [text in desk.get("/guidelines.md") for text in HOURS] == [True, False, False]
    assert desk.get("/labels").count(">view only<") == 2
    assert 'href="/admin/language' in desk.get().split("<main")[1]

    write(console, donations.take_back, *giver)
    write(console, donations.give, *late)
    desk.get()
    assert desk.exported() == {"opening_hours": {HOURS[1]}}
    assert trained(console) == {HOURS[1]: "opening_hours"}


def test_fresh_examples_train_unless_they_copy_a_message(console, client):
    say(console, HOURS[0], "a")
    desk = Desk.from_log(client)
    for copy in ["When do you open on Sunday?!", f"hello there my friend, {HOURS[0]}, thanks"]:
        refused = desk.post("write", **{"for": "hours", "sentences": f"{HOURS[1]}\n{copy}"})
        assert refused.status_code == 400 and "your own words." in refused.text
        assert HOURS[1] in refused.text and trained(console) == {}
    desk.post("write", **{"for": "hours", "sentences": HOURS[1]})
    assert trained(console) == {HOURS[1]: "hours"}
    assert desk.exported() == {"hours": {HOURS[1]}}
    desk.post("undo")
    assert trained(console) == {} and len(sentences(console)) == 1


def test_the_other_forms_refuse_a_copy_too(console, client):
    say(console, HOURS[0], "a")
    turn, _ = say(console, "tell me a joke", "b")
    Desk.from_log(client)
    copy = f"{HOURS[0]} please"
    for path, form in [
        ("/admin/language/examples", {"label": "hours", "sentences": f"{HOURS[1]}\n{copy}"}),
        (f"/admin/turns/{turn}/example", {"intent": "hours", "text": copy}),
    ]:
        refused = client.post(path, data=form)
        assert refused.status_code == 400 and "too close to a message" in refused.text
    many = {"label": "hours", "sentences": f"{HOURS[1]}\n" * 201}
    assert "from 1 to 200 sentences" in client.post("/admin/language/examples", data=many).text
    assert trained(console) == {}
    client.post("/admin/language/examples", data={"label": "hours", "sentences": HOURS[1]})
    assert trained(console) == {HOURS[1]: "hours"}


def test_a_message_that_is_in_no_set_cannot_be_pasted_either(console, client):
    say(console, HOURS[0], "a")
    say(console, "tell me a joke", "a")

    def add(text):
        return client.post("/admin/language/examples", data={"label": "hours", "sentences": text})

    for copy in (HOURS[0].upper(), HOURS[0].replace("open", "opn"), f"{HOURS[0]} and at Easter"):
        assert "too close to a message" in add(copy).text
    add(f"{HOURS[1]}\ntell me a joke")
    assert trained(console) == {HOURS[1]: "hours", "tell me a joke": "hours"}


@pytest.mark.parametrize("others", [[], [HOURS[2], *CARDS[1:]]], ids=["export", "mixed"])
def test_a_logged_message_in_a_file_stays_its_senders(console, client, others):
    say(console, HOURS[0], "a")
    say(console, HOURS[1], "b", gives=True)
    say(console, CARDS[0], "a")  # Among other sentences, it is too short to be anyone's own.
    free = {CARDS[0], *others} if others else set()
    lines = [f"{HOURS[0].capitalize()}?", HOURS[1], CARDS[0], *others]
    desk = Desk.from_file(client, lines, trains="1")
    desk.label(console, lines, "hours")
    assert "view only" in desk.get("/labels")
    assert set(trained(console)) == desk.exported()["hours"] == {HOURS[1], *free}
    for who in "ab":
        write(console, erasure.erase, "terminal", who)
    assert set(trained(console)) == {text for _, text in sentences(console)} == free


def test_undo_puts_back_a_fix_from_the_transcript_and_a_screen_counts_once(console, client):
    turn, _ = say(console, HOURS[0], "a", gives=True)
    write(console, examples.keep_turn, console.config, turn, "help")
    desk = Desk.from_log(client)
    assert desk.label(console, HOURS, "hours", revision="0").status_code == 200
    assert desk.label(console, HOURS, "other", revision="0").status_code == 409
    assert desk.post("undo", revision="0").status_code == 409
    assert desk.label(console, HOURS, "a/b").status_code == 400
    assert trained(console) == {HOURS[0]: "hours"}
    desk.post("undo")
    assert trained(console) == {HOURS[0]: "help"}


@pytest.mark.parametrize("trains", ["", "1"])
def test_a_file_trains_only_if_asked_and_its_labels_merge(console, client, trains):
    odd = "block [my card](now)"
    desk = Desk.from_file(client, [*HOURS, *CARDS, odd, HOURS[0]], trains)
    desk.label(console, HOURS, "hours")
    desk.label(console, CARDS[:1], "stolen")
    desk.label(console, [*CARDS[1:], odd], "lost")
    desk.post("rename", old="stolen", new="lost")
    assert desk.exported() == {"hours": set(HOURS), "lost": set(CARDS)}
    assert "cannot hold 1 of" in desk.get("/labels")
    labelled = dict.fromkeys(HOURS, "hours") | dict.fromkeys([*CARDS, odd], "lost")
    assert trained(console) == (labelled if trains else {})
    desk.post("delete", untrain="1")
    assert trained(console) == {} and sentences(console) == []


@pytest.mark.parametrize("second", ["a", "b"])
def test_two_sets_share_an_example_until_both_let_go(second):
    db, config = blank(), load_config()
    for label in ("a", second):
        number = preparing.begin_from_file(db, label, True, 1)
        twin = queries.add_sentence(db, number, HOURS[0])
        deciding.decide(db, config, number, 0, Decision("single", label, (twin,)))
    deciding.undo(db, config, 1, 1)
    assert [example.intent for example in every(db)] == [second]
    deciding.undo(db, config, 2, 1)
    assert every(db) == []


def test_erasure_takes_the_bytes_and_expiry_spares_only_examples(console, client):
    secret = "my zanzibarian quokka bites"
    for text, who in [(secret, "a"), (HOURS[0], "a"), (HOURS[0], "b"), (HOURS[1], "c")]:
        say(console, text, who, gives=who != "c")
    desk = Desk.from_log(client)
    desk.label(console, [secret], "zanzibarian_pets")
    desk.label(console, HOURS, "hours")
    [(vector,)] = console.engine.store.db.execute("SELECT vector FROM annotation_vectors LIMIT 1")
    write(console, erasure.erase, "terminal", "a")
    assert console.run(console.engine.wipe())
    stored = b"".join(file.read_bytes() for file in console.config.data.glob("tutee.db*"))
    assert b"zanzibarian" not in stored and vector not in stored
    assert "2 of 2 labelled" in desk.get()

    write(console, wiping.expire_log, 1e-12)
    assert [text for _, text in sentences(console)] == [HOURS[0]]
    desk.post("rename", old="hours", new="opening")
    assert trained(console) == {HOURS[0]: "opening"}
    assert desk.exported() == {"opening": {HOURS[0]}}


def test_the_bot_answers_while_a_set_is_embedded_and_a_restart_goes_on(console, monkeypatch):
    calls, held, embed = [], threading.Event(), preparing.embed

    def stalling(texts, cache):
        calls.extend(texts)
        if len(calls) == 6:
            held.wait(30)
            raise OSError("cut off")
        return embed(texts, cache)

    monkeypatch.setattr(preparing, "BATCH", 3)
    monkeypatch.setattr(preparing, "embed", stalling)
    with console.visitor() as client:
        client.log_in("admin")
        desk = Desk.from_file(client, HOURS + CARDS)
        while len(calls) < 6:
            time.sleep(0.01)
        assert "3 of 6" in client.get(desk.path).text
        assert console.say("what do you know?").replies
        held.set()
        assert "could not prepare" in desk.get()
    console.stop()
    console.start()
    with console.visitor() as client:
        client.log_in("admin")
        assert "0 of 6 labelled" in Desk(client, desk.path).get()
    assert calls == HOURS + CARDS + CARDS


def test_a_table_is_annotated_by_keyboard(console, page):
    rows = [f"{one};{two}" for one, two in zip(HOURS + CARDS, CARDS + HOURS, strict=True)]
    table = "\n".join(["question;message", *rows]).encode()
    page.goto("/admin/annotate")
    file = {"name": "bank.csv", "mimeType": "text/csv", "buffer": table}
    page.get_by_label("or CSV").set_input_files(file)
    page.get_by_role("button", name="Start from the file").click()
    page.get_by_label("Column with the sentences").select_option("question")
    page.get_by_role("button", name="Start from the file").click()
    first = annotating.on_screen(annotating.settled(page))
    with page.expect_navigation():
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
    assert f"{len(first)} of 6 labelled" in annotating.settled(page).inner_text("aside")
    assert annotating.on_screen(annotating.press(page, "u")) == first
    [single] = annotating.on_screen(annotating.press(page, "m"))
    page.keyboard.type("sums")
    annotating.press(page, "Enter")
    page.reload()
    assert "1 of 6 labelled" in page.inner_text("aside")
    exported = page.evaluate("async () => (await fetch(`${location}/nlu.yml`)).text()")
    assert f"- {single}" in exported


def test_one_logged_message_is_labelled_in_the_browser(console, page):
    for text in HOURS:
        say(console, text, "a", gives=True)
    annotating.label_message(page, HOURS[1], "opening hours", every=True)
    assert trained(console) == {HOURS[1]: "opening_hours"}


_STEPS = st.lists(
    st.tuples(st.sampled_from("ab"), st.sets(st.integers(1, 4), min_size=1), st.booleans())
    | st.sampled_from(["undo", "merge"]),
    max_size=12,
)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(_STEPS)
def test_training_follows_the_decisions(steps):
    db, config, made = blank(), load_config(), []
    number = preparing.begin_from_file(db, "four", True, 4)
    texts = {queries.add_sentence(db, number, text): text for text in (HOURS + CARDS)[:4]}
    for step in steps:
        at = (db, config, number, queries.get_set(db, number).revision)
        if step == "undo":
            assert deciding.undo(*at) == bool(made)
            made = made[:-1]
        elif step != "merge":
            label, twins, agrees = step[0], tuple(step[1]), step[2]
            made.append(Decision("neighbours", label, *((twins, ()) if agrees else ((), twins))))
            deciding.decide(*at, made[-1])
        elif any(decision.label == "a" for decision in made):
            deciding.rename(*at, "a", "b")
            made = [Decision(each.kind, "b", each.yes, each.no) for each in made]
        expected = {texts[twin]: label for twin, label in labels_of(made).items()}
        assert {example.text: example.intent for example in every(db)} == expected
