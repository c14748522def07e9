import html
import re
import time
from datetime import date

import pytest

from bot.admin.language import examples
from bot.admin.review import inbox, pages
from bot.messages import Address, Attachment
from bot.store import identities
from tests.bot.admin.logs import add_turn
from tests.transcripts import picture


def listed(answer):
    """The chat and the turn that each row leads to."""
    assert answer.status_code == 200
    found = re.findall(r'class="name" href="/admin/chats/(\d+)\?turn=(\d+)', answer.text)
    return [(int(chat), int(turn)) for chat, turn in found]


def follow(client, path, rel="next"):
    while path:
        answer = client.get(path)
        yield answer
        link = re.search(rf'rel="{rel}" href="(.*?)"', answer.text)
        path = link and answer.url.join(html.unescape(link[1]))


@pytest.fixture
def add(console):
    def add(*args, **fields):
        with console.engine.store.transaction() as db:
            return add_turn(db, *args, **fields)

    return add


def test_trouble_comes_first_until_reviewed_and_new_trouble_brings_it_back(console, client, add):
    left, _ = add("7001", "hm", waiting=True, age=3600)
    lost, trouble = add("7002", "blah", not_understood=True)
    busy, _ = add("7003", "hm", waiting=True)
    fine, _ = add("7004", "hello")

    def order():
        return [chat for chat, _ in listed(client.get("/admin"))]

    assert order() == [lost, left, fine, busy]
    page = client.get("/admin").text
    assert page.count(">abandoned<") == page.count(">not understood<") == 1
    assert not re.search(r"\b700\d\b(?!<)", page)
    client.post(f"/admin/chats/{lost}/review", data={"seen": trouble})
    assert order() == [left, fine, busy, lost]
    add("7002", "undo", undone=True)
    client.post(f"/admin/chats/{lost}/review", data={"seen": trouble})  # From a stale page.
    assert order()[0] == lost and ">not understood<" not in client.get("/admin").text

    client.post(f"/admin/chats/{fine}/flag", data={"flagged": 1})
    client.post(f"/admin/chats/{fine}/note", data={"note": "<b>odd</b>"})
    flagged = client.get("/admin?flagged=1")
    assert [chat for chat, _ in listed(flagged)] == [fine] and "&lt;b&gt;odd" in flagged.text
    audit = console.engine.store.db.execute("SELECT action, subject FROM audit").fetchall()
    assert {"flagged", "noted", "marked as reviewed"} <= {action for action, _ in audit}
    assert client.post("/admin/chats/99/flag", data={"flagged": 1}).status_code == 404


@pytest.mark.parametrize("page_size", [3, 25])
def test_filters_combine_and_pages_miss_nothing(client, add, monkeypatch, page_size):
    monkeypatch.setattr(inbox, "PAGE", page_size)
    monkeypatch.setattr(pages, "HITS", page_size)
    old = add("old", "a mug", intent="description", confidence=0.95, age=9 * 86400)
    unsure = add("unsure", "a mug", intent="description", confidence=0.42, undone=True)
    asking = add("asking", "mug?", intent="label_query", confidence=0.47, channel="terminal")
    joined = add("joined", "a mug", intent="description", confidence=0.9, study=("live", "active"))
    other = add("other", "a cup", intent="description", confidence=0.9, study=("live", "passive"))
    made_up = add("made up", "a mug", study=("simulated", "active"))
    day = date.fromtimestamp(time.time() - 5 * 86400)
    for query, wanted in {
        "": [old, unsure, asking, joined, other],
        "words=MUG": [old, unsure, asking, joined],
        f"until={day}": [old],
        f"since={day}&channel=telegram": [unsure, joined, other],
        "channel=terminal": [asking],
        "study=pilot": [joined, other],
        "study=pilot&arm=active&words=mug": [joined],
        "below=0.45": [unsure],
        "at_least=0.45&below=0.9": [asking],
        "intent=description&at_least=0.9&words=mug": [old, joined],
        "purpose=simulated": [made_up],
        "words=*": [],
    }.items():
        for path in ("/admin", "/admin/search"):
            found = [row for page in follow(client, f"{path}?{query}") for row in listed(page)]
            assert set(found) == set(wanted), (path, query)
            if path == "/admin" and unsure in wanted:
                assert found[0] == unsure
    assert "<mark>mug</mark>" in client.get("/admin/search?words=MUG").text
    for query in ("since=soon", "below=60", "below=nan", "from=x", "words=" + "a" * 201):
        assert client.get(f"/admin?{query}").status_code == 400


def test_a_transcript_is_paged_both_ways(client, add, monkeypatch):
    monkeypatch.setattr(pages, "TURNS", 12)
    turns = [add(who, "hi") for _ in range(30) for who in "ab"][::2]
    chat, ids = turns[0][0], [str(turn) for _, turn in turns]

    def shown(page):
        return re.findall(r'id="turn-(\d+)"', page.text)

    back = list(follow(client, f"/admin/chats/{chat}", "prev"))
    assert [turn for page in reversed(back) for turn in shown(page)] == ids
    forth = follow(client, f"/admin/chats/{chat}?turn={ids[0]}")
    assert [turn for page in forth for turn in shown(page)] == ids


def test_a_misreading_is_fixed_in_place_and_teaches_the_chat_nothing(console, page):
    console.say("this is a cube", photos=(Attachment.of(picture("cube1")),))
    code = console.say("/share").replies[0].details["code"]
    db = console.engine.store.db
    page.get_by_role("link", name="Inbox").click()
    page.get_by_label("Words in a message").fill("cube")
    page.get_by_role("button", name="Search").click()
    page.locator(".name").click()
    turn = page.locator("#turn-1")
    assert "1 photo: “cube”" in turn.inner_text() and code not in page.content()
    page.wait_for_function("() => document.querySelector('.thumbs img').naturalWidth > 0")

    turn.get_by_text("Fix the intent or names").click()
    turn.get_by_label("Intent").fill("confirmation query")
    turn.get_by_label("Names, one a line").fill("A Tube")
    turn.get_by_role("button", name="Save the fix").click()
    assert "“A Tube” is not in the sentence" in turn.get_by_role("alert").inner_text()
    assert turn.get_by_label("Names, one a line").input_value() == "A Tube"
    turn.get_by_label("Names, one a line").fill("A Cube")
    turn.get_by_role("button", name="Save the fix").click()
    turn.get_by_text("may not train").wait_for()
    turn.get_by_label("A fresh example").fill("would you call that a ladle")
    turn.get_by_role("button", name="Keep the example").click()
    turn.get_by_text("Your example is kept").wait_for()
    assert "#turn-" in page.url

    row = db["turns"].get(1)
    assert (row["corrected_intent"], row["corrected_names"]) == ("confirmation_query", '["a cube"]')
    assert not examples.of_turn(db, 1) and examples.labels(db)["confirmation_query"].examples == 1
    assert [concept["name"] for concept in db["concepts"].rows] == ["cube"]


def test_only_a_given_sentence_trains(console, client, add):
    _, kept = add("giver", "that be a mug", channel="terminal")
    _, private = add("other", "that be my mug", channel="terminal")
    with console.engine.store.transaction() as db:
        ids = identities.find(db, Address("terminal", "giver", "giver"))
        db["donations"].insert({"person_id": ids.person, "chat_id": ids.chat, "at": 0})
    fix = {"intent": "description", "names": "mug"}
    assert "will train the next" in client.post(f"/admin/turns/{kept}/fix", data=fix).text
    assert "may not train" in client.post(f"/admin/turns/{private}/fix", data=fix).text
    assert examples.of_turn(db, kept) and not examples.of_turn(db, private)
    for path, wrong in [
        ("fix", {"names": "cup"}),
        ("fix", {"intent": "a/b"}),
        ("example", {"text": "That be my mug!"}),
        ("example", {"text": "well, that be my mug please"}),
        ("example", {"text": "that bee my mug"}),
        ("example", {"text": "", "names": ""}),
    ]:
        assert client.post(f"/admin/turns/{private}/{path}", data=fix | wrong).status_code == 400
