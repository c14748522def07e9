import random
import re

from PIL import Image

import media
from bot import exports
from bot.messages import Address
from bot.store import concepts, identities, photos
from bot.store.events import Edit, Event
from tests.zips import listing, zipped

TOYS = zipped({"cube/1.jpg": "cube1", "cube/2.jpg": "cube2", "cone/1.jpg": "cone1"})


def test_parts_go_out_across_a_restart_and_come_back_in_any_order(bot, telegram, chat, monkeypatch):
    monkeypatch.setattr(exports, "PART_BYTES", 1)
    chat.send_file(TOYS, "Toys.ZIP", "these are my toys")
    assert "Added 3 photos: cone, cube." in chat.next().text
    telegram.inject("sendDocument", 502, times=10**6)
    assert "2 names and 3 photos" in chat.ask("/export").text
    telegram.wait_for(lambda: telegram.requests("sendDocument"))
    bot.stop()
    # The parts were fixed before the first was sent.
    monkeypatch.undo()
    telegram._faults.clear()
    bot.start()
    parts = [chat.next() for _ in range(3)]
    assert [part.text[:11] for part in parts] == [f"Part {n} of 3" for n in (1, 2, 3)]
    friend = telegram.private_chat()
    friend.send_file(parts[2].document, "3.zip")
    assert "Added 1 photo: cube." in friend.next().text
    with telegram.changed:
        for part in parts[1::-1]:
            friend.send_file(part.document, "part.zip", media_group_id="1")
    assert "Added 2 photos" in friend.next().text
    assert bot.knows(friend) == bot.knows(chat) == {"cube": 2, "cone": 1}


def test_a_large_export_comes_in_parts_that_a_bot_can_download(bot, chat):
    noise = Image.frombytes("RGB", (640, 640), random.Random(0).randbytes(3 * 640 * 640))
    jpeg = media.to_jpeg(noise)
    count = 25_000_000 // len(jpeg)
    with bot.engine.store.transaction() as db:
        ids = identities.ensure(db, Address("telegram", str(chat.id), str(chat.id)), "light")
        edit = Edit(db, ids, Event("named"))
        concept = edit.insert("concepts", knowledge_id=ids.knowledge, name="static", article="")
        for number in range(count):
            photo = photos.add(db, ids, str(number), jpeg)
            edit.insert("labels", photo_id=photo, concept_id=concept, truth=1)
        concepts.advance_revision(db, ids.knowledge)
    chat.ask("export")
    parts = [chat.next().document for _ in range(2)]
    assert 18_000_000 < len(parts[0]) < 20_000_000
    assert sum(len(listing(part)) - 1 for part in parts) == count


def test_a_deep_link_copies_once_the_friend_agrees(bot, telegram, chat):
    chat.send_file(TOYS, "toys.zip")
    chat.next()
    link = rf"https://t\.me/{telegram.username}\?start=([\w-]{{1,64}})\n"
    [code] = re.findall(link, chat.ask("/share").text)
    friend = telegram.private_chat()
    question = friend.ask(f"/start {code}")
    assert bot.knows(friend) == {}
    friend.press(question, question.buttons[0])
    assert "Added 3 photos" in friend.next().text
    assert bot.knows(friend) == {"cube": 2, "cone": 1}
    chat.ask("/unshare")
    assert "revoked" in telegram.private_chat().ask(f"/start {code}").text


def test_what_cannot_be_carried_is_explained(bot, telegram, chat):
    chat.send_file(bytes(21 * 2**20), "big.zip")
    assert "several smaller ones" in chat.next().text
    chat.send_file(zipped({"word/media/image1.jpg": "cube1"}), "letter.docx")
    assert "not a photo" in chat.next().text
    chat.send_file(TOYS, "toys.zip")
    chat.next()
    telegram.inject("sendDocument", 400, reason="not enough rights to send documents")
    chat.ask("/export")
    assert "would not take the zip" in chat.next().text
