import asyncio
import io
import json
import threading

import pytest

import media
from bot import exports
from bot.imports import Importer
from bot.knowledge import Knowledge
from bot.messages import Address, Bundle, Incoming
from bot.store import collections, events, identities
from tests.transcripts import Chat
from tests.zips import listing, zipped


def knowledge_of(chat):
    return identities.find(chat.engine.store.db, chat.address).knowledge


def held(chat):
    collection = collections.read(chat.engine.store, knowledge_of(chat))
    photos = {item.read(): (item.name, sorted(item.denied)) for item in collection.items}
    return collection.concepts, photos


def counts(chat):
    return {name: len(photos) for name, photos in chat.labels().items()}


def take(chat, *zips):
    chat.send(imports=tuple(Bundle.of(data, f"{n}.zip") for n, data in enumerate(zips, 1)))
    return chat.replies[-1].details.get("imported")


def exported(chat):
    file = io.BytesIO()
    media.write_zip(collections.read(chat.engine.store, knowledge_of(chat)), file)
    return file.getvalue()


def described(concepts, files):
    manifest = {"format": "tutee-collection", "version": 1, "concepts": concepts}
    return zipped(files | {"tutee-manifest.json": json.dumps(manifest).encode()})


def visible(chat):
    db = chat.engine.store.db
    return db["photos"].count_where("knowledge_id = ? AND NOT removed", [knowledge_of(chat)])


FACTS = [
    {"role": "alias", "text": "digitalis"},
    {"role": "kind", "text": "weed"},
    {"role": "note", "text": "Don't {eat} it"},
]


@pytest.fixture
def rich(chat):
    """A chat with awkward names, facts, counter-examples and a photo that has no name."""
    against = ["b/1.jpg", "_counter-examples/1.jpg"]
    concepts = [
        {"name": "a/b", "article": "an", "folder": "a", "facts": FACTS},
        {"name": "..", "folder": "b"},
        {"name": "unseen", "folder": "c", "facts": FACTS[1:]},
    ]
    concepts[0]["counter_examples"] = against
    files = {"a/1.jpg": "cube1", "a/2.jpg": "cube2", "b/1.jpg": "cone1", against[1]: "cone2"}
    take(chat, described(concepts, files))
    chat.send("this is a mibble", ["mibble1"])
    chat.send("", ["snerl1"])
    return chat


def test_a_round_trip_keeps_everything_and_a_second_import_adds_nothing(rich):
    assert rich.send("export what you know").replies[0].details == {"export": True}
    other, data = Chat(rich.engine, "b"), exported(rich)
    assert len(listing(data)) == 6
    summary = take(other, data)
    assert [summary[key] for key in ("added", "counter_examples", "facts")] == [4, 2, 5]
    assert held(other) == held(rich)
    assert [fact.dict() for fact in held(other)[0]["a/b"].facts] == FACTS
    assert other.send("what is this?", ["cube1"]).replies[0].concept == "a/b"
    assert take(other, data)["known"] == 4
    assert other.replies[0].text == "That added nothing.\nAlready known: 4 photos."
    assert held(other) == held(rich)


def test_parts_join_in_any_order(rich, monkeypatch):
    monkeypatch.setattr(exports, "PART_BYTES", 1)
    store, knowledge = rich.engine.store, knowledge_of(rich)
    planned = exports.plan(store, knowledge)
    parts = [exports.part(store, knowledge, planned, n) for n in range(1, len(planned) + 1)]
    assert len(parts) == 5
    backwards, together = Chat(rich.engine, "b"), Chat(rich.engine, "c")
    for part in reversed(parts):
        take(backwards, part)
    take(together, *parts)
    assert held(backwards) == held(together) == held(rich)


def test_names_join_and_nothing_is_renamed(taught):
    taught.send("this is not a cube", ["cone1"])
    files = {
        "Cubes/1.jpg": "cube1",
        "Cubes/2.jpg": "cube4",
        "Cubes/3.jpg": "cone1",
        "Cubes/cut.jpg": "broken1",
        "die/1.jpg": "cube2",
        "snerl/1.jpg": "snerl1",
        "snerls/1.jpg": "snerl2",
        "twin/1.jpg": "snerl1",
        "x" * 101 + "/1.jpg": "cone2",
    }
    summary = take(taught, zipped(files))
    assert counts(taught) == {"cube": 4, "mibble": 3, "snerl": 2}
    assert held(taught)[0].keys() == {"cube", "mibble", "snerl"}
    assert [summary[key] for key in ("added", "known", "conflicts", "skipped")] == [3, 1, 3, 2]
    [reply] = taught.replies
    assert "die/1.jpg: I have that photo as “cube”, not “die”." in reply.text
    assert "Cubes/cut.jpg: That file is not a photo" in reply.text


def test_an_alias_cannot_take_a_name_and_a_renamed_concept_stays_gone(taught):
    concepts = [
        {"name": "cone", "folder": "a", "facts": [{"role": "alias", "text": "Cubes"}]},
        {"name": "old name", "folder": "b", "facts": FACTS},
    ]
    summary = take(taught, described(concepts, {"a/1.jpg": "cone1", "b/1.jpg": "cube1"}))
    assert (summary["conflicts"], summary["facts"]) == (2, 0)
    assert held(taught)[0].keys() == {"cube", "mibble", "cone"}


def test_a_note_is_not_replaced(rich):
    other = [{"name": "A/B", "folder": "a", "facts": [{"role": "note", "text": "Another"}]}]
    before = held(rich)
    assert take(rich, described(other, {}))["conflicts"] == 1
    assert held(rich) == before


def test_one_undo_takes_back_an_import_and_its_photos(rich, models, monkeypatch):
    other, store = Chat(rich.engine, "b"), rich.engine.store
    other.send("this is a cone", ["cone5"])
    before = held(other)
    take(other, exported(rich))
    ids = identities.find(store.db, other.address)
    with store.transaction() as db:
        known = Knowledge(db, ids.knowledge, "light", models.encoder.name)
        known.undo(events.last_undoable(db, ids))
    assert (held(other), visible(other)) == (before, 1)
    monkeypatch.setattr(collections, "STAGED_SECONDS", -1)
    asyncio.run(store.write(collections.sweep))
    assert store.db["photo_files"].count == visible(rich) + 1


def test_a_bad_zip_is_refused_by_name_and_the_others_still_count(chat):
    take(chat, b"no zip", zipped({"cube/1.jpg": "cube1"}))
    assert [reply.act for reply in chat.replies] == ["refuse", "acknowledge"]
    assert "I can't import 1.zip. It is not a zip" in chat.replies[0].text
    take(chat, zipped({"cone/1.jpg": "broken1"}))
    assert [reply.act for reply in chat.replies] == ["refuse"]
    assert counts(chat) == {"cube": 1}


def test_other_chats_get_their_turns_during_an_import(chat, monkeypatch):
    data = zipped({f"cube/{n}.jpg": f"cube{n}" for n in range(20)})
    reached = []

    async def both():
        started = asyncio.Event()
        bundle = Bundle.of(data, "a.zip", lambda done, _: (reached.append(done), started.set()))
        slow = asyncio.create_task(chat.engine.handle(Incoming(chat.address, imports=(bundle,))))
        await started.wait()
        await chat.engine.handle(Incoming(Address("terminal", "b", "b"), "/list"))
        gate.set()
        await slow

    # The import cannot pass its first photo until the other chat has had its answer.
    gate, see = threading.Event(), Importer._see
    monkeypatch.setattr(Importer, "_see", lambda *given: gate.wait(30) and see(*given))
    asyncio.run(both())
    assert (counts(chat), reached) == ({"cube": 20}, list(range(1, 21)))


@pytest.mark.parametrize("pasted", ["{}", "/start {}", "look: https://t.me/a_bot?start={} !"])
def test_a_link_copies_the_collection_and_nothing_else(rich, pasted):
    [offer] = rich.send("share this with a friend").replies
    assert "every named photo and counter-example" in offer.text
    friend = Chat(rich.engine, "b")
    friend.play(f'> {pasted.format(offer.details["code"])}\n< say "4 names and 5 photos"\n=')
    assert visible(friend) == 0
    friend.play('> yes\n< acknowledge "Added 4 photos"')
    assert held(friend) == held(rich)
    assert (visible(friend), visible(rich)) == (5, 6)
    friend.send("this is a die", ["cube1"])
    assert counts(rich)["a/b"] == 2


def test_a_link_can_be_declined_and_revoked(taught):
    friend = Chat(taught.engine, "b")
    friend.play('> /share\n< say "been taught anything"\n> /export\n< say "been taught anything"')
    code = taught.send("/share").replies[0].details["code"]
    assert taught.send("/share").replies[0].details["code"] == code
    taught.play(f'> {code}\n< say "own share link"')
    friend.play(f"""
        > {code}
        > no
        < say "copied nothing"
        > {code[:-3]}
        < refuse "doesn't work"
        > /unshare
        < say "has no share link"
        > {code}
    """)
    taught.play('> revoke the link\n< say "no longer works"')
    friend.play('> (Copy them)\n< refuse "revoked"\n=')
    assert taught.send("/share").replies[0].details["code"] != code
