import re

from bot.admin import pseudonyms
from bot.admin.people import pages
from bot.messages import Attachment
from bot.store import access, blocks, ledger, participants, personal
from tests.bot.web.hosting import Guest
from tests.traces import found_in, pieces_of
from tests.transcripts import picture

PERSON, RECRUITED = "555000111222", "id=5f3c9a0b7d2e4c6a8b1d3f50"


def test_people_are_paged_under_pseudonyms(console, client, monkeypatch):
    monkeypatch.setattr(pages, "PAGE", 2)
    for who in (PERSON, "555000111223", "555000111224"):
        console.say("hello", who)
    console.say("hello", PERSON, chat="-100200300400")
    db = console.engine.store.db
    names = [pseudonyms.person(db, person) for person in (1, 2, 3)]
    first = client.get("/admin/people").text
    second = client.get("/admin/people" + re.search(r'"(\?from=\d+)"', first)[1]).text
    assert [(name in first, name in second) for name in names] == [(0, 1), (1, 0), (1, 0)]
    own = client.get("/admin/people/1").text
    assert re.findall(r"/admin/chats/(\d+)", own) == ["4", "1"] and pseudonyms.chat(db, 4) in own
    assert not re.search("55500011122|100200300400", first + second + own)


def test_erasing_needs_the_pseudonym_and_leaves_only_the_block(console, client):
    console.say("this is a zorblat", PERSON, photos=(Attachment.of(picture("cube1")),))
    db, data = console.engine.store.db, console.config.data
    name = pseudonyms.person(db, 1)
    client.post("/admin/people/1/block")
    assert client.post("/admin/people/1/erase", data={"confirm": "yes"}).status_code == 400
    assert personal.find(db, "telegram", PERSON)
    listing = client.post("/admin/people/1/erase", data={"confirm": name}).text
    assert f"Erased {name}" in listing and f"Unblock {name}" in listing
    assert found_in(data, PERSON, "zorblat", *pieces_of("cube1")) == []
    assert "erased" in [entry.kind for entry in ledger.read(data)]
    assert client.get("/admin/people/1").status_code == 404
    assert blocks.find(db, "telegram", PERSON)
    client.post("/admin/blocks/1/lift")
    assert not blocks.find(db, "telegram", PERSON)
    assert re.search(f"(?s)>unblocked.*>erased.*>blocked.*{name}", client.get("/admin/audit").text)


def test_a_blocked_participant_can_only_see_to_their_data(console, client):
    study, db = console.open(), console.engine.store.db
    guest = Guest(console, study, RECRUITED).press("I agree")
    client.post("/admin/people/1/block")
    buttons = [row["id"] for row in db["buttons"].rows]
    for message in ({"text": "zorblat"}, {"text": "/privacy zorblat"}, {"press": buttons[-1]}):
        refusal = guest.post("/messages", json=message)
        assert refusal.status_code == 403 and "blocked" in refusal.text
    assert found_in(console.config.data, "zorblat") == []
    assert guest.get("/my-data").is_success
    guest.say("/privacy").press("Withdraw")
    guest.say(press=guest.chat["turns"][-1]["replies"][0]["buttons"][0]["id"])
    assert participants.of_study(db, study.id) == []
    assert "blocked" in console.enter(console.open(), RECRUITED).text


def test_erasing_a_participant_is_a_withdrawal(console, client):
    study, db = console.open(), console.engine.store.db
    Guest(console, study, RECRUITED).begin()
    name = pseudonyms.person(db, 1)
    assert RECRUITED[3:] not in client.get("/admin/people/1").text
    client.post("/admin/people/1/erase", data={"confirm": name})
    assert participants.departures(db, study.id) == {"withdrew": 1}
    assert found_in(console.config.data, name, RECRUITED[3:]) == []


def test_invites_are_made_and_revoked(console, client):
    console.say("hello", PERSON)
    listing = client.post("/admin/invites", data={"note": "<b>class 4</b>"}).text
    code, store = access.CODE.search(listing)[0], console.engine.store
    assert "&lt;b&gt;class 4" in listing and access.is_valid(store.db, code)
    with store.transaction() as db:
        access.admit(db, 1, code)
    done = client.post("/admin/invites/revoke", data={"code": code, "shut_out": "yes"})
    assert "Chats shut out: 1" in done.text
    assert not access.is_valid(store.db, code) and not access.is_admitted(store.db, 1)
    assert client.post("/admin/invites/revoke", data={"code": "none"}).status_code == 400
    log = client.get("/admin/audit").text
    assert log.count("revoked an invite") == 1 and code not in log and "class 4" not in log
