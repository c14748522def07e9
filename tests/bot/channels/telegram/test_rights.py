"""Downloading, withdrawing, erasing and restoring, from Telegram's side."""

import io
import zipfile

import pytest

from bot import backups
from bot.store import access, blocks
from tests.fake_telegram.chats import Chat
from tests.processes import tutee
from tests.traces import found_in, pieces_of
from tests.transcripts import picture

# Long enough not to occur in a file by chance.
PERSON = 555000111222


@pytest.fixture
def bot(guarded):
    return guarded


@pytest.fixture
def code(bot):
    return bot.write(access.invite, "")


@pytest.fixture
def person(bot, telegram, code):
    chat = telegram.chats[PERSON] = Chat(telegram, PERSON, "private", PERSON)
    press(chat, chat.ask(f"/start {code}"), "I agree")
    chat.send_photo(picture("cube1"), "this is a zorblat")
    assert "zorblat" in chat.next().text
    return chat


def press(chat, sent, label, **who):
    chat.press(sent, next(each for each in sent.buttons if each["text"] == label), **who)
    return chat.next()


def erase(chat):
    assert "erased everything" in press(chat, chat.ask("/erase"), "Yes, erase it all").text


def test_after_withdrawing_they_can_still_download_and_erase(bot, person):
    assert "withdrawn" in press(person, person.ask("/privacy"), "Withdraw consent").text
    assert "agree" in person.ask("held at Quarry Lane").text
    person.ask("/mydata")
    files = zipfile.ZipFile(io.BytesIO(person.next().document))
    assert b"zorblat" in files.read("turns.jsonl") and b"Quarry" in files.read("inbox.jsonl")
    assert "photos/1.jpg" in files.namelist()

    data, traces = bot.engine.config.data, [str(PERSON), "zorblat", "Quarry"]
    assert found_in(data, *traces) == traces
    updates = len(bot.rows("inbox"))
    erase(person)
    bot.stop()
    assert found_in(data, *traces, *pieces_of("cube1")) == []
    assert len(bot.rows("inbox")) == updates + 2, "a repeated update must still be recognised"


def test_erasing_in_a_group_reaches_their_other_chats_and_no_one_else(bot, telegram, person, code):
    group = telegram.group(privacy=False)
    hello = press(group, group.ask(f"/start {code}"), "I agree")
    group.send_photo(picture("cone1"), "this is a cone", reply_to=hello)
    group.next()
    press(group, group.ask("/start", by=PERSON), "I agree", by=PERSON)
    with telegram.changed:  # So that a slow machine does not split the album.
        for name, words in (("mibble1", "this is a wuzzle"), ("mibble2", "")):
            group.send_photo(picture(name), words, by=PERSON, reply_to=hello, media_group_id="1")
    assert "wuzzle" in group.next().text
    assert "wuzzle" in group.ask("/list").text
    asked = group.ask("/erase", by=PERSON)
    assert "person I asked" in press(group, asked, "Yes, erase it all").text
    assert "erased everything" in press(group, asked, "Yes, erase it all", by=PERSON).text
    assert found_in(bot.engine.config.data, str(PERSON), "zorblat", "wuzzle") == []
    assert bot.knows(group) == {"cone": 1}


def test_a_turn_under_way_does_not_bring_an_erased_person_back(bot, telegram, person):
    download = telegram.inject("file", hold=True)
    person.send_photo(picture("cone1"), "this is a wuzzle")
    assert download.met.wait(30)
    data = bot.engine.config.data
    assert tutee("erase", f"telegram:{PERSON}", "--yes", "--data", data).returncode == 0
    download.release()
    bot.stop()
    assert found_in(data, str(PERSON), "zorblat", "wuzzle") == []


def test_a_restore_resends_nothing_and_reruns_nothing(bot, telegram, person, code, make_engine):
    config = bot.engine.config
    sending = telegram.inject("sendMessage", hold=True)
    download = telegram.inject("file", hold=True)
    person.send("/help")
    person.send("/list")
    person.send_photo(picture("cone1"), "this is a cone")
    assert sending.met.wait(30) and download.met.wait(30)
    file = backups.make(config)
    sending.release(), download.release()
    assert "cone" in [person.next().text for _ in range(3)][-1]
    again = {"update_id": telegram.next_update_id, "message": person.send("/about zorblat")}
    person.next()
    bot.stop()
    with bot.engine.store.transaction() as db:
        access.revoke(db, code)
    bot.engine.close()

    backups.restore(config, file)
    bot.engine = make_engine()
    telegram.push(again)
    bot.start()
    listed = person.ask("/list").text
    assert "what I know" in listed and "zorblat" in listed and "cone" not in listed
    assert not access.is_valid(bot.engine.store.db, code)


def test_a_blocked_person_gets_one_notice_and_their_rights(bot, person, code):
    bot.write(blocks.add, 1, "a pseudonym")
    assert "blocked" in person.ask("hello from Quarry Lane").text
    person.send_photo(picture("cube2"), "this is Quarry Lane")
    assert "What I keep" in person.ask("/privacy Quarry").text
    person.ask("/mydata")
    assert person.next().document
    assert "Quarry" not in bot.dump() and len(bot.rows("photos")) == 1
    erase(person)
    person.send(f"/start {code}")
    assert "keyed hash" in person.ask("/mydata").text
    assert bot.rows("people") == [] and str(PERSON) not in bot.dump()
    bot.write(blocks.remove, 1)
    assert "agree" in person.ask(f"/start {code}").text
