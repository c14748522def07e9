"""Many photos at once."""

import weakref

import numpy as np

import media
from bot import galleries
from bot.activities.lesson import choosing, library
from bot.messages import Bundle
from bot.store import collections, identities, photos
from learner import PRESETS, load_encoder
from learner.encoder import MANY
from tests.bot.activities.lesson.studying import Student
from tests.transcripts import Chat
from tests.zips import folder_of, zipped

TOYS = {f"{toy}/{n}.jpg": f"{toy}{n}" for toy in ("cube", "mibble") for n in range(1, 7)}


def test_the_encoder_for_pairs_agrees_is_shared_and_is_let_go():
    encoder = load_encoder(PRESETS["light"].encoder, threads=2)
    halved, images = encoder.for_pairs(MANY), [media.draw("mibble", 0)]
    assert encoder.for_pairs(MANY - 1) is encoder is not halved is encoder.for_pairs(MANY)
    assert halved.name == encoder.name
    assert np.allclose(halved.encode(images), encoder.encode(images), atol=1e-4)
    halved = weakref.ref(halved)
    assert halved() is None


def test_an_import_keeps_its_order_its_vectors_and_the_limit(make_engine, models):
    chat = Chat(make_engine(max_photos=10))
    chat.send(imports=(Bundle.of(zipped(TOYS | {"cube/3b.jpg": "broken1"}), "a.zip"),))
    problems = chat.replies[-1].details["imported"]["problems"]
    assert [each["file"] for each in problems] == ["cube/3b.jpg", "mibble/5.jpg", "mibble/6.jpg"]
    store = chat.engine.store
    items = collections.read(store, identities.find(store.db, chat.address).knowledge).items
    assert [item.name for item in items] == ["cube"] * 6 + ["mibble"] * 4
    alone = models.encoder.encode(media.read_photo(item.read()).image for item in items)
    stored = [photos.vector(store.db, item.id, models.encoder.name) for item in items]
    assert np.allclose(stored, alone, atol=1e-4)


def test_no_lesson_waits_for_an_installed_gallery(make_engine, tmp_path, monkeypatch):
    engine, source = make_engine(), folder_of(tmp_path / "in", TOYS)
    galleries.install(engine.config, "shelf", source, False, media.no_progress)
    monkeypatch.setattr(choosing, "READ_UNASKED", 0)
    monkeypatch.delattr(library, "see")
    student = Student(engine)
    student.send("/teach shelf")
    assert student.question.details["phase"] == "teaching"
